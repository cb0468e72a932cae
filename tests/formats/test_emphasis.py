import pytest
from hypothesis import given

from tests.formats.generated import many_lines, seeded, styled
from translation.screenplay import emphasis
from translation.screenplay.emphasis import Span


def shown(text, spans):
    return text, [(text[span.start : span.end], span.style) for span in spans]


@pytest.mark.parametrize(
    ("marked", "text", "styles"),
    [
        ("a *b* c", "a b c", [("b", "italic")]),
        ("**Hường**", "Hường", [("Hường", "bold")]),
        ("_지우_가", "지우가", [("지우", "underline")]),
        ("***all***", "all", [("all", "bold"), ("all", "italic")]),
        ("_a *b* c_", "a b c", [("a b c", "underline"), ("b", "italic")]),
        ("**a *b***", "a b", [("a b", "bold"), ("b", "italic")]),
        (r"**\*71\***", "*71*", [("*71*", "bold")]),
        ("dial *12 and then *34", "dial *12 and then *34", []),
        ("dial *12 and then 34*", "dial 12 and then 34", [("12 and then 34", "italic")]),
        ("2 * 3 * 4", "2 * 3 * 4", []),
        ("*one\ntwo*", "*one\ntwo*", []),
        ("sign ____ here ****", "sign ____ here ****", []),
        (r"C:\films", r"C:\films", []),
    ],
)
def test_marks_are_read_as_the_specification_says(marked, text, styles):
    assert shown(*emphasis.parse(marked)) == (text, styles)


@pytest.mark.parametrize("text", ["2 * 3", "my_file", "f*** it", r"C:\films", "sign ____ here"])
def test_a_mark_that_cannot_be_misread_gets_no_backslash(text):
    assert emphasis.mark(text, ()) == text


def test_only_the_kind_of_mark_that_would_pair_is_escaped():
    assert emphasis.mark("*a* my_file", ()) == r"\*a\* my_file"


@seeded
@given(styled(many_lines))
def test_marking_then_parsing_changes_nothing(original):
    assert emphasis.parse(emphasis.mark(*original)) == original


def test_tidy_merges_touching_spans_and_keeps_them_within_lines():
    text = " one two \nthree"
    spans = emphasis.tidy(text, [Span(0, 4, "bold"), Span(4, len(text), "bold")])
    assert shown(text, spans)[1] == [("one two", "bold"), ("three", "bold")]


def test_runs_change_at_every_edge():
    runs = emphasis.runs("abcd", (Span(0, 2, "bold"), Span(1, 3, "italic")))
    assert list(runs) == [
        ("a", {"bold"}),
        ("b", {"bold", "italic"}),
        ("c", {"italic"}),
        ("d", set()),
    ]


def test_cut_keeps_the_emphasis_inside():
    assert emphasis.mark(*emphasis.cut(*emphasis.parse("a **bc de** *f*"), 3, 7)) == "**c de**"


def test_join_moves_each_span_along():
    joined = emphasis.join("\n", [emphasis.parse("*a*"), emphasis.parse("b **c**")])
    assert emphasis.mark(*joined) == "*a*\nb **c**"
