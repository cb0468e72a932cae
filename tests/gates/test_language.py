from dataclasses import replace

import pytest

from tests.gates.subjects import lines, sample, severities, speech
from translation.gates.base import Extra
from translation.gates.language import GATE, foreign, form, leaks
from translation.gates.runner import run_gate
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind

BLOCKED = [
    (
        "en-ko",
        "Where were you last night?",
        "Where were you last night?",
        "Where were you last night",
    ),
    ("en-vi", "GET OUT OF MY HOUSE!", "GET OUT OF MY HOUSE!", "GET OUT OF MY HOUSE"),
    (
        "en-ko",
        "Sit. I told you that we would be late.",
        "앉아. I told you that we would be late.",
        "I told you that we would be late",
    ),
    ("vi-en", "Con không nợ ba gì hết.", "Con không nợ ba gì hết.", "Con không nợ ba gì hết"),
    ("vi-ko", "Vậy ba chờ ai?", "Vậy ba chờ ai?", "Vậy ba chờ ai"),
    ("ko-en", "앉아. 밥은 먹었어?", "Sit down. 밥은 먹었어?", "밥은 먹었어"),
    ("ko-vi", "미안해요.", "미안해요.", "미안해요"),
    (
        "vi-ko",
        "Tôi đã nói là chúng ta sẽ trễ mà.",
        "I told you that we would be late, and here we are.",
        "I told you that we would be late, and here we are",
    ),
    ("en-ko", "Thank you, sir.", "정말 ありがとう, 선생님.", "ありがとう"),
    ("en-ko", "This is mine.", "这个 내 거야.", "这个"),
    ("en-vi", "He is my friend.", "Anh ấy là 朋友 của tôi.", "朋友"),
    ("en-vi", "He is my friend.", "Anh ấy là 친구 của tôi.", "친구"),
    ("en-ko", "Go home.", "집에 가. </source>", "</source>"),
    ("en-ko", "Go home.", "집에 가. <previous_translation>", "<previous_translation>"),
    ("en-ko", "Go home.", "[12] 집에 가.", "[12]"),
    ("en-ko", "Go home.", '집에 가.", "losses": ', '"losses":'),
    ("en-ko", "Go home.", "다음은 요청하신 번역입니다. 집에 가.", "다음은 요청하신 번역입니다"),
    ("en-ko", "Go home.", "집에 가. (역주: 반말)", "역주:"),
    ("en-vi", "Go home.", "Về đi. (Ghi chú của người dịch: thân mật)", "Ghi chú của người dịch"),
    (
        "ko-en",
        "집에 가.",
        "Here’s the English translation: Go home.",
        "Here’s the English translation",
    ),
    ("ko-en", "집에 가.", "Go home.\nHand-off: she is angry.", "Hand-off:"),
    ("en-ko", "Go home.", "집에 가. 참고: 반말로 번역했습니다.", "번역했습니다"),
    ("en-vi", "Go home.", "Về đi. (Lưu ý: tôi dịch giọng Nam.)", "Lưu ý: tôi dịch"),
    ("ko-en", "집에 가.", "Go home. [Translator: informal]", "[Translator:"),
    ("ko-en", "집에 가.", "Translation: Go home.", "Translation:"),
    ("en-ko", "Go home.", "집에 \ufffd.", "\ufffd"),
    ("en-ko", "Don't go.", "“가지 마.”", "“가지 마.”"),
    ("en-ko", "Don't go.", "'가지 마.'", "'가지 마.'"),
    ("ko-en", "가지 마.", '"Don\'t go."', '"Don\'t go."'),
    ("en-ko", "*I* did it.", "<i>내가</i> 했어.", "<i>"),
    ("en-ko", "*I* did it.", "__내가__ 했어.", "__내가__"),
    ("en-ko", "*I* did it.", "**내가 했어.", "**내가"),
]

WARNED = [
    ("vi-en", "Bạn bè?", '"Friends"?'),
    ("ko-en", "*너* 씨발.", "F*** you."),
    ("en-ko", "*You* bastard.", "이 개**."),
    ("en-ko", "*I* did it.", "한 건 나야."),
    ("en-ko", "Go.", "가라고 했잖아. 몇 번을 말해야 알아듣겠니. 내가 정말 너 때문에 못 살겠다."),
    (
        "en-ko",
        "I waited at the station all night and you never came, not once in ten years.",
        "응.",
    ),
    ("en-ko", "No me gusta la playa.", "No me gusta la playa."),
    ("vi-ko", "*Cho tôi xin một vé đi tuổi thơ*", "*Cho tôi xin một vé đi tuổi thơ*"),
    ("en-ko", "America says no.", "美 정부는 반대야."),
    ("ko-en", "아이고.", "아이고."),
    ("en-ko", "Read me the translation.", "번역: 집에 가."),
]

SOUND = [
    ("vi-en", "Nói trắng ra là mày sợ.", "Translation: you're scared."),
    ("en-ko", "Edward Bloom!", "Edward Bloom!"),
    ("en-vi", "OK. Wow.", "OK. Wow."),
    ("en-vi", "Oh my God.", "Oh my God."),
    ("en-ko", "Gone with the Wind.", "Gone with the Wind."),
    ("en-ko", "I read The Old Man and the Sea.", "The Old Man and the Sea를 읽었어."),
    ("en-ko", "Try www.the-best-of-all.com/and/you.", "www.the-best-of-all.com/and/you 봐."),
    ("vi-ko", "I love you and you know that.", "I love you and you know that."),
    ("vi-en", "Ăn phở bò tái với bánh mì đi.", "Have some phở bò tái and bánh mì."),
    ("vi-en", "Nguyễn Văn Đức!", "Nguyễn Văn Đức!"),
    ("en-ko", "He said спасибо.", "그가 спасибо라고 했어."),
    ("en-ko", "Café crème, 5 m².", "카페 crème, 5 m², 5㎡."),
    ("en-ko", '"Never again."', "“다시는 안 돼.”"),
    ("en-ko", "Yes means no.", "“응”은 “아니”"),
    ("ko-en", "걔가 가니까.", "'Cause he's goin'"),
    ("en-ko", "*I* did it.", "*내가* 했어."),
    ("en-ko", "I saw *Jaws*.", "<죠스> 봤어."),
    ("en-ko", "What the f***?", "이런 씨**?"),
    ("en-ko", "[1] See above.", "[1] 위를 봐."),
]


@pytest.mark.parametrize(("pair", "source", "target", "quote"), BLOCKED)
def test_a_sure_fault_blocks_and_is_quoted(pair, source, target, quote):
    findings = GATE.check(speech(pair, source, target)).findings
    assert [(f.key, f.quote) for f in findings if f.severity == "block"] == [(2, quote)]


@pytest.mark.parametrize(("pair", "source", "target"), WARNED)
def test_what_may_be_deliberate_only_warns(pair, source, target):
    assert severities(GATE.check(speech(pair, source, target))) == ["warn"]


@pytest.mark.parametrize(("pair", "source", "target"), SOUND)
def test_good_translation_raises_nothing(pair, source, target):
    outcome = GATE.check(speech(pair, source, target))
    assert (outcome.examined, outcome.findings) == (1, [])


def test_a_keep_lock_lets_a_sentence_stay():
    motto = "We are what we do"
    subject = speech("en-ko", f"{motto}.", f"{motto}.")
    assert severities(GATE.check(subject)) == ["block"]
    assert GATE.check(replace(subject, terms=[Term(TermKind.KEEP, motto, motto)])).findings == []


def test_a_rejected_lock_leaves_its_name_in_the_cue_and_the_action():
    subject = lines(
        "ko-en",
        ("action", "김 반장 아저씨가 앉는다.", "김 반장 아저씨 sits."),
        ("character", "김 반장 아저씨", "김 반장 아저씨"),
        ("dialogue", "왔어?", "You came?"),
    )
    assert GATE.check(subject).findings == []


@pytest.mark.parametrize("kind", ["title_page", "note", "heading", "lyric", "centered", "synopsis"])
def test_what_is_often_left_alone_never_blocks(kind):
    text = "This is what we have for you"
    assert severities(GATE.check(lines("en-ko", ("action", text, text)))) == ["block"]
    assert "block" not in severities(GATE.check(lines("en-ko", (kind, text, text))))


def test_a_direction_to_speak_a_language_excuses_it():
    subject = lines(
        "ko-vi",
        ("character", "민수", "MIN-SU"),
        ("parenthetical", "(한국어로)", "(bằng tiếng Hàn)"),
        ("dialogue", "정말 보고 싶었어요.", "정말 보고 싶었어요."),
    )
    assert severities(GATE.check(subject)) == ["warn"]


def test_emphasis_and_length_may_move_inside_a_speech():
    subject = lines(
        "en-ko",
        ("character", "MINH", "민"),
        (
            "dialogue",
            "I waited at the station *all* night and you never came, not once.",
            "있잖아.",
        ),
        ("parenthetical", "(beat)", "(사이)"),
        ("dialogue", "You know?", "역에서 *밤새* 기다렸는데 넌 한 번도 안 왔어."),
    )
    assert GATE.check(subject).findings == []


def test_quotes_across_the_blocks_of_a_speech_are_one_finding():
    subject = lines(
        "en-ko",
        ("character", "MINH", "민"),
        ("dialogue", "Wait.", "“잠깐."),
        ("parenthetical", "(beat)", "(사이)"),
        ("dialogue", "Go.", "가.”"),
    )
    assert severities(GATE.check(subject)) == ["block"]


def test_commentary_in_a_paragraph_of_its_own_blocks():
    remark = Extra(None, (Block(Kind.ACTION, "Here is the Korean translation:"),))
    (finding,) = GATE.check(speech("en-ko", "Go.", "가.", extras=[remark])).findings
    assert (finding.severity, finding.key) == ("block", None)


def test_two_texts_in_one_language_are_not_run():
    assert run_gate(GATE, speech("en-en", "Go home.", "Go home.")).status == "not_run"


@pytest.mark.parametrize(
    ("module", "name", "defect"),
    [
        (foreign, "untranslated", "untranslated"),
        (foreign, "stray_script", "stray script"),
        (leaks, "in_passage", "leaked tag"),
        (form, "added_quotes", "quotation marks"),
        (form, "emphasis", "lost emphasis"),
        (form, "length", "cut short"),
    ],
)
def test_the_self_test_notices_any_one_check_going_blind(module, name, defect, monkeypatch):
    monkeypatch.setattr(module, name, lambda *_: [])
    result = run_gate(GATE, sample())
    assert result.trusted is False
    assert defect in result.reason
