"""Speech levels and pronoun pairs, and the locks gate's use of them. Lines are model-written."""

import pytest

from benchmarks import speech_levels
from tests.gates.lock_kit import found, heading, lock, said, script
from tests.needs import corpus
from translation.gates.locks import GATE
from translation.languages import ENGLISH, KOREAN, VIETNAMESE
from translation.languages.register import address_problem, speech_level

POLITE = "어디 가세요?|알겠습니다.|그렇죠.|갑니까?|앉으십시오.|네.|저도요|춥네. 들어가시죠."
PLAIN = "어디 가?|밥 먹어.|알았다니까!|같이 가자.|내가 할게.|뭐 하니?|응.|빨리 해.|그건 내 거야"
UNDECIDED = (
    "아버지.|내 모자!|영어?|바다.|민지.|사라!|물이 필요.|담요.|저 다리 아래.|너를 위해."
    "|그러니까 내 말은…|그리고 그 다음 해.|어…|OK|12|"
)


@pytest.mark.parametrize(
    ("text", "level"),
    [
        *((text, "polite") for text in POLITE.split("|")),
        *((text, "plain") for text in PLAIN.split("|")),
        *((text, None) for text in UNDECIDED.split("|")),
        ("걔가 “어디 가세요?” 하고 묻더라.", "plain"),
        ("아버지가 '밥 먹어라.' 하셨어요.", "polite"),
        ("어서 오세요, 라고 말했어.", "plain"),
        ('"안녕히 가세요."', None),
        ("안녕히 가세요 하고 인사했어.", "plain"),
        ("죄송합니다 해 봐.", "plain"),
        ("그가 말했어. “어서 오세요", "plain"),
        ("제가 아까 말씀드렸는데…", None),
        ("내가 아까 말했는데…?", "plain"),
        ("벌써 갔어…", "plain"),
        ("아, 네.", "polite"),
        ("고맙심더.", "polite"),
        ("내가 할께.", "plain"),
        ("싫다니깐!", "plain"),
    ],
)
def test_a_lines_level_is_its_speakers_own(text, level):
    assert speech_level(text, KOREAN) == level


def test_a_language_with_no_levels_has_none():
    assert speech_level("알겠습니다.", ENGLISH) is None


@pytest.mark.parametrize(
    ("language", "good", "bad", "hint"),
    [
        (KOREAN, "Polite", "em/anh", "“polite” or “plain”"),
        (VIETNAMESE, "con / ông ngoại", "polite", "pronoun pair"),
        (VIETNAMESE, "em/anh", "em/", "pronoun pair"),
        (ENGLISH, "first names", " ", "Say how"),
    ],
)
def test_an_address_target_is_what_the_language_has(language, good, bad, hint):
    assert address_problem(good, language) == ""
    assert hint in address_problem(bad, language)


def scene(line, *others):
    speeches = [item for other in others or ("BO",) for item in said(other, "Yes.", "…")]
    return heading() + said("ANA", "Words.", line) + speeches


def address(form, **fields):
    return lock("address", "ANA", form, addressee="BO", **fields)


@pytest.mark.parametrize(
    ("pair", "form", "line", "quotes"),
    [
        ("en-ko", "polite", "아빠, 밥 먹었어?", ["먹었어"]),
        ("en-ko", "plain", "고마워요.", ["고마워요"]),
        ("en-ko", "plain", "고마워.", []),
        ("en-vi", "em/anh", "Tao không biết.", ["Tao"]),
        ("en-vi", "em/anh", "Em ơi, về thôi.", ["Em"]),
        ("en-vi", "con/mẹ", "Chị không biết.", ["Chị"]),
        ("en-vi", "em/anh", "Cháu chào chú ạ.", ["chú"]),
        ("en-vi", "con/mẹ", "Má ơi, con về rồi.", ["Má"]),
        ("en-vi", "anh/em", "Em gặp chị à?", []),
        ("en-vi", "em/anh", "Nó nói: tao ghét mày. Em sợ quá.", []),
        ("en-vi", "em/anh", "Chị đã về, em thấy mà.", []),
        ("en-vi", "em/anh", "Chúng tôi thấy anh nhíu mày.", []),
        ("en-vi", "em/anh", "Nó bảo em: “Tao ghét mày.”", []),
    ],
)
def test_a_wrong_form_of_address_warns(pair, form, line, quotes):
    subject = script(pair, scene(line), address(form))
    assert found(GATE, subject) == [("warn", quote) for quote in quotes]
    assert GATE.check(subject).examined == 1


def test_a_speech_is_judged_whole_and_its_fault_is_placed():
    speech = [("parenthetical", "(low)", "(속삭인다)"), ("dialogue", "Go.", "어서 가세요.")]
    items = said("ANA", "Bo.", "저기, 보.") + speech + said("BO", "No.", "싫어.")
    [finding] = GATE.check(script("en-ko", items, address("plain"))).findings
    assert (finding.key, finding.quote) == (4, "가세요")


def test_an_unknown_addressee_or_level_is_not_examined():
    crowd = scene("고마워요.", "BO", "CY")
    for items in (crowd, scene("아버지.")):
        outcome = GATE.check(script("en-ko", items, address("plain")))
        assert (outcome.examined, outcome.not_examined, outcome.findings) == (0, 1, [])
    recorded = script("en-ko", crowd, address("plain"), addressees={2: "Bo"})
    assert found(GATE, recorded) == [("warn", "고마워요")]


@pytest.mark.parametrize("line", ["Vâng.", "Anh ấy đi rồi.", "Tiếng Anh khó quá.", "Bà con ơi!"])
def test_a_line_with_no_pronoun_of_its_own_is_not_examined(line):
    outcome = GATE.check(script("en-vi", scene(line), address("em/anh")))
    assert (outcome.examined, outcome.not_examined, outcome.findings) == (0, 1, [])


def test_a_scoped_lock_beats_a_general_one_only_in_its_scope():
    locks = address("plain"), address("polite", scope=(3,))
    subject = script("en-ko", scene("고마워요.") * 2, *locks)
    assert [finding.key for finding in GATE.check(subject).findings] == [8]


def test_a_refrain_keeps_its_own_level():
    refrain = lock("refrain", "Words.", "아직 안 건넜다.")
    assert found(GATE, script("en-ko", scene("아직 안 건넜다."), address("polite"), refrain)) == []


def test_professional_translations_are_told_apart_by_level():
    folder = corpus("speech-levels")
    english = speech_levels.lines(folder / "en.txt")
    wrong = right = 0
    for level, other in speech_levels.OTHER_LEVEL.items():
        korean = speech_levels.lines(folder / f"{level}.ko.txt")
        wrong += len(speech_levels.flagged(english, korean, other))
        right += len(speech_levels.flagged(english, korean, level))
    assert wrong >= 0.97 * 2 * len(english)
    assert right <= 0.03 * 2 * len(english)
