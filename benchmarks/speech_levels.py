"""How often the locks gate flags Korean at the wrong speech level, and at the right one.

    python -m benchmarks.speech_levels [FOLDER] [--show] [--raw]

The folder holds en.txt, polite.ko.txt and plain.ko.txt, aligned by line: CoCoA-MT (IWSLT 2023,
Amazon, CDLA-Sharing-1.0). The even lines are held out: `--show` never lists them, and the targets
must hold on them too. Exits with 1 if a target is missed.
"""

import argparse
import csv
import re
import sys
from collections.abc import Mapping, Sequence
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
REPORTED = {"polite": "“{}” 하고 말했어요.", "plain": "“{}” 하고 말했어."}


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


def forms(korean: Mapping[str, Sequence[str]]) -> dict[str, Mapping[str, Sequence[str]]]:
    """Each level's lines as they are, broken off, and as a quotation of the other level's."""
    return {
        "whole": korean,
        "fragments": {level: list(map(_broken_off, texts)) for level, texts in korean.items()},
        "quoting": {
            level: [REPORTED[level].format(re.sub('[“”"]', "", line)) for line in korean[other]]
            for level, other in OTHER_LEVEL.items()
        },
    }


def _broken_off(line: str) -> str:
    """The first half of the first sentence, ended with a stop as if that were all of it."""
    words = re.split(r"[.?!]", line)[0].split()
    return " ".join(words[: max(len(words) // 2, 1)]).rstrip(",") + "."


def parts(count: int) -> dict[str, range]:
    numbers = range(1, count + 1)
    return {"odd": numbers[::2], "even": numbers[1::2], "all": numbers}


def shares(
    english: Sequence[str], korean: Mapping[str, Sequence[str]], numbers: range
) -> tuple[float, float]:
    """How many of these lines are flagged under the wrong lock, and how many under the right."""
    wrong = right = 0
    for level, texts in korean.items():
        wrong += len(flagged(english, texts, OTHER_LEVEL[level]).intersection(numbers))
        right += len(flagged(english, texts, level).intersection(numbers))
    total = len(korean) * len(numbers)
    return wrong / total, right / total


def show(english: Sequence[str], korean: Mapping[str, Sequence[str]]) -> None:
    for name, texts in forms(korean).items():
        for level, other in OTHER_LEVEL.items():
            caught, alarms = (flagged(english, texts[level], lock) for lock in (other, level))
            for number in parts(len(english))["odd"]:
                if number in alarms or (number not in caught and name != "fragments"):
                    fault = "alarm" if number in alarms else "missed"
                    print(f"{name} {level} {number} {fault}: {texts[level][number - 1]}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--show", action="store_true", help="list the odd lines that it gets wrong")
    parser.add_argument("--raw", action="store_true", help="leave CSV escapes in the lines")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not there. Name the corpus's folder.")

    english = lines(arguments.folder / "en.txt")
    korean = {
        level: lines(arguments.folder / f"{level}.ko.txt", raw=arguments.raw)
        for level in OTHER_LEVEL
    }
    if arguments.show:
        show(english, korean)
    met = []
    for name, texts in forms(korean).items():
        for label, numbers in parts(len(english)).items():
            wrong, right = shares(english, texts, numbers)
            print(
                f"{name:9} {label:4} {len(texts) * len(numbers)} lines: "
                f"wrong level flagged {wrong:.1%}, right level {right:.1%}"
            )
            # A fragment has lost the ending that shows its level.
            met.append(name == "fragments" or wrong >= LEAST_WRONG_FLAGGED)
            met.append(right <= MOST_RIGHT_FLAGGED)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
