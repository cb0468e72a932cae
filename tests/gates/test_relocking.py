"""Carrying a changed lock through a translation."""

from itertools import permutations

import pytest

from tests.gates.lock_kit import action, heading, lock, said, script
from translation.screenplay.relocking import relock


def renamed(source, old, new, kind="name", **fields):
    return lock(kind, source, new, rivals=(old,), **fields)


def carried(pair, items, *terms, **options):
    subject = script(pair, items)
    return relock(subject.rows, terms, subject.source, subject.target, **options)


def line(pair, source, target, *terms, **options):
    """A spoken line afterwards, with its emphasis, and the quotes that are left to a person."""
    lines = carried(pair, said("ANA", source, target), *terms, **options)
    if not lines:
        return target, []
    return lines[0].after.marked, [unfixed.quote for unfixed in lines[0].unfixed]


FORMS = [
    ("민수가", "민준이", "민철이"),
    ("민수는", "민준은", "민철은"),
    ("민수를", "민준을", "민철을"),
    ("민수와는", "민준과는", "민철과는"),
    ("민수랑", "민준이랑", "민철이랑"),
    ("민수로", "민준으로", "민철로"),
    ("민수로부터", "민준으로부터", "민철로부터"),
    ("민수예요", "민준이에요", "민철이에요"),
    ("민수였어", "민준이었어", "민철이었어"),
    ("민수여서", "민준이어서", "민철이어서"),
    ("민수는커녕", "민준은커녕", "민철은커녕"),
    ("민수에겐", "민준에겐", "민철에겐"),
    ("민수라고", "민준이라고", "민철이라고"),
    ("민수네", "민준이네", "민철이네"),
    ("민수입니다", "민준입니다", "민철입니다"),
    ("민수한테도", "민준한테도", "민철한테도"),
    ("민수(30)가", "민준(30)이", "민철(30)이"),
]


@pytest.mark.parametrize("forms", FORMS, ids=lambda forms: forms[0])
def test_particles_follow_the_new_name_in_every_direction(forms):
    for old in forms:
        for new in set(forms) - {old}:
            term = renamed("MINH", old[:2], new[:2])
            assert line("en-ko", "It is Minh.", f"{old} 그래", term) == (f"{new} 그래", [])


@pytest.mark.parametrize(
    ("old", "new", "source", "before", "after"),
    [
        ("민수", "민준", "Minh, wait!", "민수야, 기다려!", "민준아, 기다려!"),
        ("민수", "민준", "Thanks, Minh.", "고마워 민수야.", "고마워 민준아."),
        ("민수", "민준", "It's Minh.", "나 민수야.", "나 민준이야."),
        ("민수", "민준", "Is that Minh?", "민수야?", "민준이야?"),
        ("민준", "민수", "Minh!", "민준아!", "민수야!"),
        ("민준", "민수", "Minh did.", "민준이가 그랬어.", "민수가 그랬어."),
        ("민준", "민수", "Ask Minh.", "민준이한테 물어.", "민수한테 물어."),
        ("민준", "민수", "My Minh.", "우리 민준이.", "우리 민수."),
        ("민준", "민수", "Minh--", "민준이-- 너", "민수-- 너"),
        ("민수", "Minh", "Minh came.", "민수가 왔어.", "Minh이 왔어."),
        ("Minh", "Anna", "Minh came.", "Minh은 왔어.", "Anna는 왔어."),
        ("민수", "요원 7", "To Minh.", "민수로 해.", "요원 7로 해."),
        ("민수", "Mark", "Minh's.", "민수의 것.", "Mark의 것."),
        ("민수", "김민준", "Minh came.", "*민수*가 **왔어**.", "*김민준*이 **왔어**."),
        ("민수", "민준", "With Minh.", "_민수랑_ 가.", "_민준이랑_ 가."),
        ("민수", "김민수", "Minh, Minh.", "김민수, 민수가.", "김민수, 김민수가."),
        ("하나", "한솔", "Minh eats one.", "하나가 사과 하나 먹어.", "한솔이 사과 하나 먹어."),
        ("안", "아니", "Minh won't.", "안이 안 온대.", "아니가 안 온대."),
    ],
)
def test_korean_is_repaired(old, new, source, before, after):
    assert line("en-ko", source, before, renamed("MINH", old, new)) == (after, [])


@pytest.mark.parametrize(
    ("term", "before", "after"),
    [
        (renamed("민", "Min", "Jun"), "MIN waves. Min's hat.", "JUN waves. Jun's hat."),
        (renamed("민", "MIN", "JUN HO"), "MIN sees Min.", "JUN HO sees Jun Ho."),
        (renamed("민", "James", "Otto"), "James' hat.", "Otto's hat."),
        (renamed("민", "James", "Otto"), "Say 'James' now.", "Say 'Otto' now."),
        (
            renamed("민", "lamp", "oil lamp", "term"),
            "A lamp, a *lamp*.",
            "An oil lamp, an *oil lamp*.",
        ),
        (renamed("민", "urn", "used jar", "term"), "Urn? An urn.", "Used jar? A used jar."),
        (renamed("민", "clock", "hourglass", "term"), "A CLOCK.", "AN HOURGLASS."),
        (renamed("민", "cop", "FBI man", "term"), "He is a cop.", "He is an FBI man."),
    ],
)
def test_english_keeps_its_capitals_articles_and_possessives(term, before, after):
    assert line("ko-en", "민이, 민이.", before, term) == (after, [])


def test_a_change_of_spacing_alone_is_carried_through():
    for old, new in permutations(("놋쇠열쇠", "놋쇠 열쇠")):
        term = renamed("brass key", old, new, "term")
        assert line("en-ko", "The brass key.", f"{old}다.", term) == (f"{new}다.", [])


def test_vietnamese_is_matched_whatever_its_tone_placement():
    term = renamed("HOA", "Bà Hòa", "Bà Huệ")
    assert line("en-vi", "Ask Hoa.", "Hỏi bà Hoà đi.", term) == ("Hỏi bà Huệ đi.", [])


@pytest.mark.parametrize(
    ("term", "source", "target", "quotes"),
    [
        (renamed("MINH", "민수", "Mark"), "Minh came.", "민수가 왔어.", ["민수가"]),
        (renamed("MINH", "민준", "민수"), "Minh's mom.", "민준이 엄마야.", ["민준이"]),
        (renamed("HANA", "하나", "한솔"), "Hana has one.", "하나가 하나를 가져.", ["하나", "하나"]),
        (renamed("MINH", "민수", "민준"), "Minh came.", "민수형이 왔어.", ["민수형이"]),
        (renamed("MINH", "민수", "민준"), "He came.", "김민수가 왔어.", ["김민수가"]),
        (renamed("HANA", "하나", "한솔"), "Just one.", "하나만.", []),
        (renamed("MINH", "민수", "민준", exceptions=(2,)), "Minh.", "민수.", []),
        (renamed("MINH", "민수", "민준", binding=False), "Minh.", "민수.", []),
        (renamed("MINH", "민수", "민준"), "Minh came.", "걔 왔어.", []),
        (lock("forbidden", "", "오빠"), "Hey.", "저기, 오빠.", ["오빠"]),
        (
            lock("refrain", "Not yet.", "아직이야."),
            "Go. Not yet.",
            "가. 아직 아냐.",
            ["아직 아냐."],
        ),
        (lock("keep", "NASA"), "NASA called.", "나사에서 전화했어.", ["나사에서 전화했어."]),
        (lock("term", "lantern", "등불"), "The lantern.", "그 램프.", ["그 램프."]),
        (lock("address", "ANA", "plain"), "Thanks.", "정말 고마워요.", ["고마워요"]),
    ],
)
def test_what_is_not_sure_is_left_as_it_is(term, source, target, quotes):
    assert line("en-ko", source, target, term) == (target, quotes)


def test_what_is_left_is_placed_in_the_new_text():
    terms = renamed("MINH", "민수", "김민준", pending=True), lock("forbidden", "", "오빠", id=7)
    [relocked] = carried("en-ko", action("Minh waves.", "민수가 오빠를 본다."), *terms)
    [left] = relocked.unfixed
    assert (relocked.before.text, relocked.after.text) == (
        "민수가 오빠를 본다.",
        "김민준이 오빠를 본다.",
    )
    assert (left.lock_id, left.quote, left.start) == (7, "오빠", 5)


def test_two_locks_can_swap_spellings():
    swap = renamed("MINH", "민수", "민준"), renamed("NAM", "민준", "민수")
    assert line("en-ko", "Minh hits Nam.", "민수가 민준을 쳐.", *swap) == ("민준이 민수를 쳐.", [])
    assert line("en-ko", "Nam runs.", "민준은 뛰어.", *swap) == ("민수는 뛰어.", [])
    assert line("en-ko", "He runs.", "민준은 뛰어.", *swap) == ("민준은 뛰어.", ["민준"])


def test_an_unchanged_lock_keeps_its_own_spelling():
    changed, other = renamed("MINH", "민수", "민준"), lock("name", "NAM", "민수")
    assert (
        line("en-ko", "Nam runs.", "민수가 뛰어.", changed, unchanged=[other])[0] == "민수가 뛰어."
    )


def test_an_earlier_wording_of_a_refrain_is_replaced():
    term = renamed("Not yet.", "아직 아냐.", "아직이야.", "refrain")
    assert line("en-ko", "Not yet!", "아직, 아냐!", term) == ("아직이야!", [])


def test_rows_that_the_studio_spells_are_not_touched():
    items = [*heading("INT. MINH'S - DAY", "실내. 민수네 - 낮"), ("character", "MINH", "민수")]
    items += action("Minh.", "민수.") + action("Minh.", None)
    assert [row.key for row in carried("en-ko", items, renamed("MINH", "민수", "민준"))] == [3]
