"""Measure the numbers gate on good translations, on changed ones, and for speed.

    python benchmarks/number_gate.py [--corpus FOLDER] [--seed N]

The folder holds en.txt, ko.txt and vi.txt, aligned by line. Exits with 1 if a target is missed.
"""

import argparse
import random
import re
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from translation.gates.base import Finding, Subject  # noqa: E402
from translation.gates.numbers import GATE  # noqa: E402
from translation.languages import LANGUAGES  # noqa: E402
from translation.screenplay.model import Block, Kind  # noqa: E402
from translation.screenplay.rows import Row  # noqa: E402
from translation.screenplay.text import clean  # noqa: E402

PAIRS = (("en", "ko"), ("en", "vi"), ("vi", "ko"), ("ko", "vi"))
MOST_BLOCKED = 0.005
MOST_GOOD_BLOCKED = 0.003
LEAST_DIGITS_BLOCKED = 0.9
LEAST_WORDS_FLAGGED = 0.8
MOST_SECONDS = 0.5
MOST_FOR_TEN_TIMES = 13
FEATURE_WORDS = 27_000
SLIPS = {
    "ko": {83, 214, 231, 405},
    "vi": {144, 166, 349, 978, 982},
}
"""Lines whose translation has a wrong number or weekday, as labelled by a model that read them."""
ROUNDS = 20
"""How many times each line is changed, so that a figure does not hang on one draw."""

# The changes have their own word lists, and use nothing of the gate's.
WORDS = {
    "vi": [
        ["một", "hai", "ba", "bốn", "năm", "sáu", "bảy", "tám", "chín", "mười"],
        ["trăm", "nghìn", "triệu", "tỷ"],
    ],
    "ko": [
        ["한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"],
        ["하나", "둘", "셋", "넷"],
        ["백", "천", "만", "억"],
    ],
}
WORD_PATTERNS = {
    # Năm is nearly always "year" in news, so it is changed into but not from.
    "vi": r"(?i)\b(?:một|hai|ba|bốn|sáu|bảy|tám|chín|mười|trăm|nghìn|triệu|tỷ)\b",
    "ko": (
        r"\b(?:[한두세네열](?= |번)|다섯|여섯|일곱|여덟|아홉"
        r"|(?:하나|둘|셋|넷)(?=[은는이가을를의째]?\b))"
        r"|(?<=\d)[백천만억]"
    ),
}

Lines = Mapping[int, tuple[str, str]]
Change = Callable[[str, str, random.Random], str | None]


def change_digits(line: str, language: str, chance: random.Random) -> str | None:
    """Any one string of digits: a digit replaced, off by one, swapped, tenfold or doubled."""
    if not (numbers := list(re.finditer("[0-9]+", line))):
        return None
    found = chance.choice(numbers)
    old, place = found[0], chance.randrange(len(found[0]))
    ways = [
        old[:place] + str(chance.randrange(10)) + old[place + 1 :],
        str(abs(int(old) + chance.choice((-1, 1)))).zfill(len(old)),
        old[:-2] + old[-2:][::-1],
        old + "0",
        str(int(old) * 2).zfill(len(old)),
    ]
    if len(old) != 3 and re.search("[0-9][.,]$", line[: found.start()]):
        ways.remove(old + "0")  # 7.50 is still 7.5.
    new = chance.choice([way for way in ways if int(way) != int(old)])
    return line[: found.start()] + new + line[found.end() :]


def change_word(line: str, language: str, chance: random.Random) -> str | None:
    """Any one number word, to another of its series."""
    if not (words := list(re.finditer(WORD_PATTERNS[language], line))):
        return None
    found = chance.choice(words)
    series = next(series for series in WORDS[language] if found[0].lower() in series)
    new = chance.choice([word for word in series if word != found[0].lower()])
    new = new.capitalize() if found[0].istitle() else new
    return line[: found.start()] + new + line[found.end() :]


def read_corpus(folder: Path) -> dict[str, list[str]]:
    return {
        code: clean((folder / f"{code}.txt").read_text("utf-8")).splitlines()
        for code in ("en", "ko", "vi")
    }


def numbered(texts: Mapping[str, Sequence[str]], pair: tuple[str, str]) -> Lines:
    return dict(enumerate(zip(texts[pair[0]], texts[pair[1]], strict=True), 1))


def slips_in(pair: tuple[str, str]) -> set[int]:
    return {number for code in pair for number in SLIPS.get(code, ())}


def subject_of(pair: tuple[str, str], lines: Lines) -> Subject:
    rows = [
        Row(Block(Kind.ACTION, source, key=key), 1, Block(Kind.ACTION, target, key=key))
        for key, (source, target) in lines.items()
    ]
    return Subject(LANGUAGES[pair[0]], LANGUAGES[pair[1]], rows)


def findings_in(pair: tuple[str, str], lines: Lines) -> set[Finding]:
    return set(GATE.check(subject_of(pair, lines)).findings)


def caught(
    pair: tuple[str, str], lines: Lines, change: Change, seed: int, *, must_block: bool
) -> list[tuple[int, bool]]:
    """For each changed line, whether it has a finding that the good line did not have."""
    before = findings_in(pair, lines)
    chance = random.Random(f"{seed} {pair} {change.__name__}")
    results = []
    for _ in range(ROUNDS):
        changed = {
            number: (source, wrong)
            for number, (source, target) in lines.items()
            if (wrong := change(target, pair[1], chance))
        }
        new = findings_in(pair, changed) - before
        keys = {finding.key for finding in new if finding.severity == "block" or not must_block}
        results += [(number, number in keys) for number in changed]
    return results


def report(label: str, results: Sequence[tuple[int, bool]]) -> float:
    """Print the share of hits in the odd lines, the even lines and all, and return the last."""
    shares = []
    for remainders in ((1,), (0,), (0, 1)):
        hits = [hit for number, hit in results if number % 2 in remainders]
        shares.append(sum(hits) / max(1, len(hits)))
    print(f"  {label:24}", *(f"{share:7.1%}" for share in shares), f"  of {len(results)}")
    return shares[-1]


def measure(pair: tuple[str, str], lines: Lines, seed: int) -> bool:
    print(f"{pair[0]} to {pair[1]:20}     odd    even     all")
    findings = findings_in(pair, lines)
    blocked = {finding.key for finding in findings if finding.severity == "block"}
    flagged = {finding.key for finding in findings}
    slips = slips_in(pair)
    every = report("lines blocked", [(number, number in blocked) for number in lines])
    good = report("good lines blocked", [(n, n in blocked) for n in lines if n not in slips])
    report("lines flagged", [(number, number in flagged) for number in lines])
    digits = report(
        "changed digits blocked", caught(pair, lines, change_digits, seed, must_block=True)
    )
    words = report(
        "changed words flagged", caught(pair, lines, change_word, seed, must_block=False)
    )
    print("  blocked lines:", *(number for number in lines if number in blocked))
    return (
        every <= MOST_BLOCKED
        and good <= MOST_GOOD_BLOCKED
        and digits >= LEAST_DIGITS_BLOCKED
        and words >= LEAST_WORDS_FLAGGED
    )


def seconds_for(pair: tuple[str, str], lines: Sequence[tuple[str, str]]) -> float:
    """The best of three, in processor time, for the check and its self-test."""
    subject = subject_of(pair, dict(enumerate(lines, 1)))
    times = []
    for _ in range(3):
        start = time.process_time()
        GATE.check(subject)
        for plant in GATE.plant(subject):
            GATE.check(plant.subject)
        times.append(time.process_time() - start)
    return min(times)


def measure_speed(texts: Mapping[str, Sequence[str]]) -> bool:
    """News as long as a feature, which has far more numbers than a feature has."""
    length = FEATURE_WORDS * len(texts["en"]) // sum(len(line.split()) for line in texts["en"])
    met = True
    for pair in PAIRS:
        lines = list(islice(cycle(numbered(texts, pair).values()), length))
        once, tenfold = seconds_for(pair, lines), seconds_for(pair, lines * 10)
        print(f"{pair[0]} to {pair[1]}: {once:.2f} s, and {tenfold:.2f} s at ten times the length")
        met = met and once <= MOST_SECONDS and tenfold <= MOST_FOR_TEN_TIMES * once
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--corpus", type=Path, default=ROOT.parent / "shared/corpus/parallel-news")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not arguments.corpus.is_dir():
        parser.error(f"{arguments.corpus} is not there. Name the folder with --corpus.")
    texts = read_corpus(arguments.corpus)
    met = [measure(pair, numbered(texts, pair), arguments.seed) for pair in PAIRS]
    met.append(measure_speed(texts))
    print("All targets met." if all(met) else "A target is MISSED.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
