"""Names that come too early, and names that come from nowhere."""

from dataclasses import replace

import pytest

from tests.gates.lock_kit import action, found, lock, said, script
from translation.gates.names import GATE

MINH = lock("name", "MINH", "민수")
KEY = lock("term", "brass key", "놋쇠 열쇠")


def before(term, source, target, pair="en-ko"):
    """The findings on a line that comes before the term's own entrance."""
    return found(GATE, script(pair, action(source, target) + action(term.source, None), term))


@pytest.mark.parametrize(
    ("pair", "term", "source", "target", "quote"),
    [
        ("en-ko", MINH, "A stranger enters.", "민수가 들어온다.", "민수"),
        ("vi-ko", MINH, "Một mình anh ta.", "민수 혼자다.", "민수"),
        ("vi-ko", lock("name", "BẢO", "바오"), "Mẹ bảo về.", "바오가 온다.", "바오"),
        ("en-ko", KEY, "He hides something.", "놋쇠 열쇠를 숨긴다.", "놋쇠 열쇠"),
        ("ko-en", lock("name", "민수", "Minsu"), "그가 온다.", "Minsu comes.", "Minsu"),
        ("en-vi", lock("name", "AN", "An"), "She has an idea.", "Cô nhìn An.", "An"),
    ],
)
def test_what_the_source_has_not_introduced_blocks(pair, term, source, target, quote):
    assert before(term, source, target, pair) == [("block", quote)]
    assert before(replace(term, pending=True), source, target, pair) == [("warn", quote)]
    assert before(replace(term, exceptions=(1,)), source, target, pair) == []


@pytest.mark.parametrize(
    ("pair", "term", "source", "target"),
    [
        ("en-ko", replace(MINH, binding=False), "A stranger enters.", "민수가 들어온다."),
        ("en-ko", lock("name", "HANA", "하나"), "One is left.", "하나가 남았다."),
        ("en-ko", lock("name", "DOCTOR", "의사"), "Call a medic.", "의사를 불러."),
        ("en-ko", lock("name", "EDWARD BLOOM", "에드워드 블룸"), "Edward.", "에드워드 블룸."),
        ("ko-en", lock("name", "김민수", "Minsu"), "민수가 온다.", "Minsu comes."),
        ("ko-en", lock("name", "민수", "Minsu"), "민수형이 온다.", "Minsu comes."),
        ("ko-en", lock("name", "윌", "Will"), "올래?", "Will he come? He will."),
        ("en-vi", lock("name", "LAN", "Lan"), "It spreads.", "Lan ra khắp nơi, lan mãi."),
    ],
)
def test_words_that_give_nobody_away_pass(pair, term, source, target):
    assert before(term, source, target, pair) == []


@pytest.mark.parametrize(
    ("term", "source", "target", "quote"),
    [
        (lock("term", "lantern", "등불"), "A lamp.", "등불.", "등불"),
        (lock("name", "China", "중국"), "A Chinese farmer.", "중국 농부.", "중국"),
        (KEY, "A key.", "놋쇠 열쇠.", "놋쇠 열쇠"),
        (lock("name", "BANKER", "은행원"), "A teller.", "은행원.", "은행원"),
    ],
)
def test_words_that_could_translate_something_else_warn(term, source, target, quote):
    assert before(term, source, target) == [("warn", quote)]


def test_once_introduced_a_name_may_stand_for_a_pronoun():
    items = said("MINH", "Hello.", None) + action("He leaves.", "민수가 떠난다.")
    outcome = GATE.check(script("en-ko", items, MINH, keys=frozenset({3})))
    assert (outcome.examined, outcome.findings) == (1, [])


def test_a_name_may_move_forward_within_its_speech():
    items = [*said("ANA", "Listen.", "민수야, 들어 봐."), ("dialogue", "Minh.", "응?")]
    assert found(GATE, script("en-ko", items, MINH)) == []


@pytest.mark.parametrize(
    ("pair", "source", "target", "names"),
    [
        ("vi-en", "Cô gọi anh trai.", "She calls Tom Baxter. Then Tom Baxter.", ["Tom Baxter"]),
        ("ko-vi", "그를 부른다.", "Cô gọi Hùng.", ["Hùng"]),
        ("vi-en", "Cô gọi Đức.", "On Monday I call Duc, Mom.", []),
        ("ko-en", "부산에서 지훈을 만난다.", "She meets Jihoon in Busan.", []),
        ("en-vi", "She calls the director.", "Cô gọi Giám đốc.", []),
        ("en-vi", "She flies to Germany.", "Cô bay sang Đức.", []),
    ],
)
def test_a_name_from_nowhere_warns_once(pair, source, target, names):
    assert found(GATE, script(pair, action(source, target))) == [("warn", name) for name in names]
