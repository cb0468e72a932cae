"""Headers, footers and page numbers in plain text, as it is saved from a printed script."""

import pytest

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, outline, read_text, removed

PAGES = [
    [*ENGLISH, ("action", ending)] for ending in ("Gulls cry.", "The tide turns.", "Fog lifts.")
]
SCRIPT = [block for page in PAGES for block in page]


def stack(blocks):
    return typed.as_text(typed.stacked(blocks))


def printed(template, turn, pages=PAGES, body=stack):
    return turn.join(template.format(n=n, body=body(page)) for n, page in enumerate(pages, 1))


def listed(script):
    assert typed.check(script, "words").status == "passed"
    return removed(script)


@pytest.fixture(params=["\f", "\n"], ids=["form feeds", "no form feeds"])
def turn(request):
    return request.param


def test_a_header_that_ends_in_the_page_number(turn):
    script = read_text(printed("Low Tide - blue pages{n:>35}.\n\n{body}", turn))
    assert outline(script) == SCRIPT
    assert listed(script) == {("header", "Low Tide - blue pages 1."): 3}


def test_a_header_with_no_number_on_the_first_page(turn):
    text = printed("Low Tide{n:>45}.\n\n{body}", turn, [*PAGES, ENGLISH]).replace(" 1.\n", "\n")
    script = read_text(text)
    assert outline(script) == SCRIPT + ENGLISH
    assert listed(script) == {("header", "Low Tide"): 1, ("header", "Low Tide 2."): 3}


def test_a_header_and_a_footer_beside_a_page_number_of_its_own(turn):
    page = "Low Tide - blue pages\n\n{body}\nProperty of the production\n\n- {n} -\n"
    script = read_text(printed(page, turn))
    assert outline(script) == SCRIPT
    assert listed(script) == {
        ("header", "Low Tide - blue pages"): 3,
        ("footer", "Property of the production"): 3,
        ("page number", "- 1 -"): 3,
    }


def test_a_korean_header(turn):
    def body(blocks):
        return "\n\n".join(typed.run_in(blocks))

    pages = [[*KOREAN, ("action", x)] for x in ("비가 그친다.", "해가 뜬다.", "배가 떠난다.")]
    script = read_text(printed("우산 두 개 (3고)\n\n{body}\n\n- {n} -\n", turn, pages, body))
    assert outline(script) == [block for page in pages for block in page]
    assert listed(script) == {("header", "우산 두 개 (3고)"): 3, ("page number", "- 1 -"): 3}


def test_a_speech_goes_on_past_a_header():
    def page(number, *rows):
        return typed.as_text([(0, f"Low Tide{number:>45}."), None, *rows])

    first = page(1, *typed.stacked(ENGLISH), None, (20, "ANA"), (10, "I waited."), (20, "(MORE)"))
    second = page(2, (20, "ANA (CONT'D)"), (10, "Nobody came."), None, *typed.stacked(ENGLISH))
    speech = [("character", "ANA"), ("dialogue", "I waited. Nobody came.")]
    assert outline(read_text(f"{first}\f{second}")) == ENGLISH + speech + ENGLISH


def test_a_refrain_that_also_ends_each_page_stays(turn):
    page = "INT. HALL - DAY\n\nThe bell rings.\n\n{body}\nThe bell rings.\n\n- {n} -\n"
    script = read_text(printed(page, turn))
    assert outline(script).count(("action", "The bell rings.")) == 6
    assert listed(script) == {("page number", "- 1 -"): 3}


def test_headings_and_transitions_at_every_turn_stay(turn):
    script = read_text(printed("{body}\nCUT TO:\n\n- {n} -\n", turn))
    assert outline(script) == [x for page in PAGES for x in (*page, ("transition", "CUT TO:"))]


def test_a_numbered_line_in_text_with_no_pages_stays():
    script = read_text(printed("{body}\nDay {n}\n", "\n"))
    assert ("action", "Day 3") in outline(script)
    assert not script.removed


def test_a_form_feed_ends_the_title_page_and_does_not_end_a_sentence():
    first, rest = "Rain falls on the roof and runs down to the gutter, where it", "spills."
    script = read_text(f"LOW TIDE\n\nAna Reyes\n\f{stack(ENGLISH)}\n{first}\n\f{rest}\n")
    assert [field.text for field in script.title_page] == ["LOW TIDE", "Ana Reyes"]
    assert outline(script) == [*ENGLISH, ("action", f"{first} {rest}")]
