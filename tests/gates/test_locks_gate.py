"""What the locks gate blocks, what it only warns of, and what it lets be."""

from dataclasses import replace

import pytest

from tests.gates.lock_kit import action, found, heading, lock, said, script
from translation.gates.locks import GATE

MINH = lock("name", "MINH", "민수", rivals=("민호",), variants=("김민수",))
DUC = lock("name", "DUKE", "Đức")
HANA = lock("name", "HANA", "한나", rivals=("하나",))
AN = lock("name", "AN", "얀", rivals=("안",))
LANTERN = lock("term", "lantern", "등불", rivals=("램프",))
REFRAIN = lock("refrain", "Not yet.", "아직은 아니야.")
OPPA = lock("forbidden", "", "오빠")


@pytest.mark.parametrize(
    ("pair", "term", "source", "target", "quote"),
    [
        ("en-ko", MINH, "Minh waits.", "민호가 기다린다.", "민호"),
        ("en-ko", MINH, "He waits.", "민호가 기다린다.", "민호"),
        ("en-ko", MINH, "Minh waits.", "민서가 기다린다.", "민서"),
        ("en-ko", MINH, "Minh! Minh!", "민수야! 민서야!", "민서"),
        ("en-vi", DUC, "Duke waits.", "Duc đang đợi.", "Duc"),
        ("en-vi", DUC, "She calls Duke.", "Cô gọi Đúc.", "Đúc"),
        ("ko-en", lock("name", "민수", "Minsu"), "민수가 온다.", "Min-soo comes.", "Min-soo"),
        ("ko-en", lock("name", "민수", "Minsu"), "민수가 온다.", "It is Min Su.", "Min Su"),
        ("vi-ko", lock("term", "Minh", "민수"), "Cô gọi Minh.", "민서를 부른다.", "민서"),
        ("en-ko", HANA, "Hana laughs.", "하나가 웃는다.", "하나"),
        ("en-ko", LANTERN, "Two lanterns, one lantern.", "램프가 있다.", "램프"),
        ("en-ko", OPPA, "Tell him.", "오빠한테는 말해.", "오빠"),
        ("ko-en", lock("forbidden", "", "Oh my God"), "세상에.", "oh my god!", "oh my god"),
        ("en-ko", REFRAIN, "Go home. Not yet!", "집에 가. 아직은 안 돼!", "아직은 안 돼!"),
        ("en-ko", lock("keep", "Blue Note"), "At the Blue Note.", "블루 노트에서.", ""),
    ],
)
def test_a_sure_fault_blocks_unless_its_lock_is_pending_or_rejected(
    pair, term, source, target, quote
):
    def under(**changes):
        return found(GATE, script(pair, action(source, target), replace(term, **changes)))

    assert under() == [("block", quote)]
    assert under(pending=True) == [("warn", quote)]
    assert under(binding=False) == []
    assert under(exceptions=(1,)) == []


@pytest.mark.parametrize(
    ("pair", "term", "source", "target", "quote"),
    [
        ("en-ko", MINH, "Minh waits.", "민순 기다린다.", "민순"),
        ("ko-en", lock("name", "마라", "Marta"), "마라가 온다.", "It is Marka.", "Marka"),
        ("en-ko", MINH, "Minh waits.", "민호형이 기다린다.", "민호형이"),
        ("en-ko", HANA, "Hana wants one.", "사과 하나 달래.", "하나"),
        ("en-ko", LANTERN, "A lantern.", "불빛.", ""),
        ("en-ko", LANTERN, "A lantern and a lamp.", "등불과 램프.", "램프"),
        ("en-ko", REFRAIN, "He is not yet here.", "그는 오지 않았다.", "그는 오지 않았다."),
        ("en-ko", lock("place", "HALL", "복도", rivals=("홀",)), "The hall.", "홀이다.", "홀"),
    ],
)
def test_a_doubtful_fault_warns(pair, term, source, target, quote):
    assert found(GATE, script(pair, action(source, target), term)) == [("warn", quote)]


@pytest.mark.parametrize(
    ("pair", "term", "source", "target"),
    [
        ("en-ko", MINH, "Minh waits.", "그가 기다린다."),
        ("en-ko", MINH, "Minh, wait!", "선배님, 잠깐만요!"),
        ("en-ko", MINH, "Minh waits.", "김민수가 기다린다."),
        ("en-ko", MINH, "Minh loves democracy.", "민주를 사랑한다."),
        ("en-ko", MINH, "She waits.", "민서가 기다린다."),
        ("en-ko", HANA, "Give me one.", "하나만 줘."),
        ("en-ko", HANA, "Hana takes one.", "한나가 하나를 집는다."),
        ("en-ko", AN, "An isn't coming.", "그는 안 온다."),
        ("en-ko", AN, "An owl is inside.", "부엉이는 집 안이다."),
        ("en-ko", LANTERN, "A lamp.", "램프."),
        ("en-ko", LANTERN, "Lantern light.", "등불빛."),
        ("en-ko", lock("name", "DOCTOR", "의사", rivals=("박사",)), "A scholar.", "박사다."),
        ("en-ko", OPPA, "Fans.", "오빠부대."),
        ("en-ko", REFRAIN, "Not yet.", "아직은… 아니야!"),
        ("en-ko", lock("keep", "Blue Note"), "At the Blue Note.", "Blue Note에서."),
        ("en-vi", lock("name", "MINH", "Minh"), "Let's go, Minh.", "Mình đi thôi."),
        ("ko-vi", lock("name", "안", "Ân", rivals=("An",)), "안은 무사하다.", "Anh ấy bình an."),
        ("ko-en", lock("name", "윌", "Bill", rivals=("Will",)), "윌, 올래?", "Will you come?"),
    ],
)
def test_good_translation_is_let_be(pair, term, source, target):
    assert found(GATE, script(pair, action(source, target), term)) == []


def test_another_persons_name_is_neither_a_rival_nor_a_misspelling():
    others = lock("name", "HO", "민호"), lock("name", "SEO", "민서")
    items = action("Minh waits for Ho and Seo.", "그가 민호와 민서를 기다린다.")
    assert "block" not in dict(found(GATE, script("en-ko", items, MINH, *others)))


def test_a_rival_that_is_another_persons_name_may_stand_for_a_pronoun():
    items = action("He waits.", "민호가 기다린다.")
    assert found(GATE, script("en-ko", items, MINH, lock("name", "HO", "민호"))) == []


def test_a_speaker_is_not_mentioned_by_their_own_cue():
    assert found(GATE, script("en-ko", said("HANA", "Just one.", "하나만."), HANA)) == []


def test_words_may_move_within_a_speech():
    rest = [("parenthetical", "(low)", "(낮게)"), ("dialogue", "Go home.", "아직은 아니야.")]
    subject = script("en-ko", said("ANA", "Not yet.", "집에 가.") + rest, REFRAIN)
    outcome = GATE.check(subject)
    assert (outcome.examined, outcome.findings) == (1, [])


def test_cues_and_headings_answer_to_their_locks():
    place = lock("place", "MINH'S ROOM", "민호의 방")
    items = heading("INT. MINH'S ROOM - DAY", "실내. 민호의 방 - 낮")
    items += heading("INT. MINH'S ROOM - DAY", "실내. 침실 - 낮")
    items += [("character", "MINH", "김민수"), ("character", "MINH", "철수")]
    expected = [("block", "실내. 침실 - 낮"), ("block", "철수")]
    assert found(GATE, script("en-ko", items, MINH, place)) == expected


def test_only_the_subjects_keys_and_translated_rows_are_examined():
    items = action("Minh.", "민호.") * 2 + action("Not yet.", None)
    outcome = GATE.check(script("en-ko", items, MINH, REFRAIN, keys=frozenset({2, 3})))
    assert (outcome.examined, [finding.key for finding in outcome.findings]) == (1, [2])


def test_a_message_says_what_to_write():
    [finding] = GATE.check(script("en-ko", action("Minh.", "민호."), MINH)).findings
    assert finding.message == "“MINH” is locked as “민수”. Write that in place of “민호”."
