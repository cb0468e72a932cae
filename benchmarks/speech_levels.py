"""How often the locks gate flags Korean at the wrong speech level, and at the right one.

    python -m benchmarks.speech_levels [FOLDER] [--show] [--raw]

The folder holds en.txt, polite.ko.txt and plain.ko.txt, aligned by line: CoCoA-MT (IWSLT 2023,
Amazon, CDLA-Sharing-1.0). Exits with 1 if a target is missed.
"""

import argparse
import csv
import sys
from collections.abc import Sequence
from pathlib import Path

from translation.gates.base import Subject
from translation.gates.locks import GATE
from translation.languages import ENGLISH, KOREAN
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.text import clean

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/speech-levels"
LEAST_WRONG_FLAGGED, MOST_RIGHT_FLAGGED = 0.97, 0.03
OTHER_LEVEL = {"polite": "plain", "plain": "polite"}


def flagged(english: Sequence[str], korean: Sequence[str], level: str) -> set[int]:
    """The numbers of the lines that the gate flags, when A says each to B under this lock."""
    rows = []
    for number, (source, target) in enumerate(zip(english, korean, strict=True), 1):
        cue = Block(Kind.CHARACTER, "A", key=-number)
        line = Block(Kind.DIALOGUE, source, key=number)
        rows += [Row(cue, 1, cue), Row(line, 1, Block(Kind.DIALOGUE, target, key=number))]
    lock = Term(TermKind.ADDRESS, "A", level, addressee="B")
    addressees = {row.key: "B" for row in rows if row.source.kind is Kind.CHARACTER}
    outcome = GATE.check(Subject(ENGLISH, KOREAN, rows, terms=[lock], addressees=addressees))
    return {finding.key for finding in outcome.findings if finding.key}


def lines(path: Path, *, raw: bool = False) -> list[str]:
    """A few lines are saved as CSV fields, and would read as one long quotation."""
    text = clean(path.read_text("utf-8")).splitlines()
    return [line if raw or '""' not in line else _unescaped(line) for line in text]


def _unescaped(field: str) -> str:
    return next(csv.reader([field], delimiter="\t"))[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--show", action="store_true", help="list the odd lines that it gets wrong")
    parser.add_argument("--raw", action="store_true", help="leave CSV escapes in the lines")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not there. Name the corpus's folder.")

    english = lines(arguments.folder / "en.txt")
    wrong: list[int] = []
    right: list[int] = []
    for level, other in OTHER_LEVEL.items():
        korean = lines(arguments.folder / f"{level}.ko.txt", raw=arguments.raw)
        caught, alarms = flagged(english, korean, other), flagged(english, korean, level)
        wrong += caught
        right += alarms
        for number in range(1, len(korean) + 1, 2) if arguments.show else ():
            if number not in caught or number in alarms:
                print(f"{level} {number}{' alarm' * (number in alarms)}: {korean[number - 1]}")

    met = True
    everything = range(1, len(english) + 1)
    for label, part in (("odd", everything[::2]), ("even", everything[1::2]), ("all", everything)):
        total = len(OTHER_LEVEL) * len(part)
        found, false = (sum(n in part for n in numbers) / total for numbers in (wrong, right))
        print(f"{label:4} {total} lines: wrong level flagged {found:.1%}, right level {false:.1%}")
        met = found >= LEAST_WRONG_FLAGGED and false <= MOST_RIGHT_FLAGGED
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
