"""Our own parsers, each as a function of any text, and the pieces that their syntax is made of.

A parser may refuse a text with BadInput. Any other exception is a crash.
"""

import argparse
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from translation.errors import BadInput
from translation.formats.readers import read_screenplay
from translation.gates.base import Subject
from translation.gates.numbers import GATE
from translation.languages import LANGUAGES
from translation.languages.numerals import NUMERALS
from translation.screenplay.headings import parse_heading
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.text import clean

MARKS = (*"\n\t\f *_\\/[]()!@~><#=.^:：-–—,;'\"“”?…&%$|+", "\n\n", "  ", " " * 10, "\r\n")
SCRIPT_PIECES = (
    *MARKS,
    *("/*", "*/", "/**/", "[[", "]]", "**", "***", "===", " - ", " / ", "...", "--", "\u0301"),
    *(
        "a",
        "A",
        "rain ",
        "Rain.",
        "ANA",
        "ANA\n",
        "Lan: ",
        "지우",
        "지우\t",
        "가",
        "ệ",
        "Đ",
        "İ",
        "ß",
    ),
    *(
        "0",
        "1",
        "12",
        "12A",
        "1. ",
        "#1#",
        "²",
        "①",
        "٣",
        "７",
        "IV",
        "VIII- ",
        "S#",
        "S#1. ",
        "씬 ",
    ),
    *("INT. ", "EXT. PIER - DAY", "NỘI. ", "CẢNH 1. ", "NGÀY", "낮", "OMITTED", "CUT TO:", "암전"),
    *("(V.O.)", "(CONT'D)", "(MORE)", "(CONTINUED)", "CONTINUED:", "(beat)", "(E)", "Page 2"),
    *("Title: ", "Author: ", "Written by", "등장인물", "\n\nINT. PIER - DAY\n\n", "\n\nANA\nHi.\n"),
)
_LINKS = (
    " kém ",
    " rưỡi",
    " to ",
    " past ",
    " point ",
    " and ",
    "분의 ",
    " phần ",
    " phẩy ",
    " 반",
)
_DIGITS = ("0", "00", "1", "7", "12", "30", "000", "1984", "9" * 18, "٣", "７", "²", "½", "İ")


def number_pieces(code: str) -> tuple[str, ...]:
    table = NUMERALS[code]
    units = "|".join([*table.after.values(), *table.before.values()]).split("|")
    words = (*table.words, *table.scales, *table.ordinals, *table.fixed, *units)
    spaced = words if table.glued else tuple(f"{word} " for word in words)
    # There are hundreds of words, and the rest should come up as often as they do.
    return (*spaced, *(*" .,:/-~'%$", *_LINKS, *_DIGITS) * (len(words) // 30))


def read_file(text: str, name: str, *, prose: bool = False) -> None:
    with suppress(BadInput):
        script = read_screenplay(text.encode(errors="replace"), name, prose=prose)
        # The parts of a heading are read only when it is translated.
        for heading in (block for block in script.blocks if block.kind is Kind.HEADING):
            parse_heading(heading.text, LANGUAGES[script.language])


def compare_numbers(text: str, source: str, target: str) -> None:
    """Against the same text in another language, with some of its digits changed."""
    ours, theirs = (
        Block(Kind.ACTION, clean(each), key=1) for each in (text, text.replace("1", "2"))
    )
    GATE.check(Subject(LANGUAGES[source], LANGUAGES[target], [Row(ours, 1, theirs)]))


PARSERS: dict[str, tuple[Callable[[str], None], tuple[str, ...]]] = {
    "fountain": (partial(read_file, name="a.fountain"), SCRIPT_PIECES),
    "text": (partial(read_file, name="a.txt"), SCRIPT_PIECES),
    "prose": (partial(read_file, name="a.txt", prose=True), SCRIPT_PIECES),
    **{
        f"numbers-{ours}": (
            partial(compare_numbers, source=ours, target=other),
            number_pieces(ours),
        )
        for ours, other in (("en", "ko"), ("ko", "vi"), ("vi", "en"))
    },
}


def search_each(search: Callable[[str, float, int], bool], about: str) -> int:
    """A search's command line. `search` takes a parser's name, seconds and a seed."""
    command = argparse.ArgumentParser(description=about.splitlines()[0])
    command.add_argument("parsers", nargs="*", metavar="PARSER", help=", ".join(PARSERS))
    command.add_argument("--seconds", type=float, default=30, help="for each parser")
    command.add_argument("--seed", type=int, default=1)
    given = command.parse_args()
    if unknown := [name for name in given.parsers if name not in PARSERS]:
        command.error(f"{unknown[0]} is not one of {', '.join(PARSERS)}")
    if given.seconds <= 0:
        command.error("--seconds must be more than 0")
    stood = [search(name, given.seconds, given.seed) for name in given.parsers or PARSERS]
    return int(not all(stood))
