"""Splitting a cue into its name and extensions."""

from time import process_time

import pytest

from translation.screenplay.cues import split_cue


@pytest.mark.parametrize(
    ("line", "name", "extensions"),
    [
        ("LAN  (V.O.) ( tiếp )", "LAN", ("V.O.", "tiếp")),
        ("지우(E)(계속)", "지우", ("E", "계속")),
        ("ANA ()", "ANA", ()),
        ("ANA (OLD) REYES", "ANA (OLD) REYES", ()),
        ("ANA (a (b))", "ANA (a (b))", ()),
        ("(ANA) (V.O.)", "(ANA)", ("V.O.",)),
        ("ANA)", "ANA)", ()),
    ],
)
def test_only_closed_brackets_at_the_end_are_extensions(line, name, extensions):
    assert split_cue(line) == (name, extensions)


def test_a_line_of_endless_brackets_takes_linear_time():
    count, start = 500_000, process_time()
    assert split_cue("지우" + " (E)" * count) == ("지우", ("E",) * count)
    # Copying the rest of the line for each bracket takes tens of seconds.
    assert process_time() - start < 3
