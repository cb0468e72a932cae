"""The names and locks gates on good translations: false blocks, misspellings caught, and speed.

    python -m benchmarks.lock_gates [--news FOLDER] [--show]

The folder holds en.txt, ko.txt and vi.txt, aligned by line: NTREX-128 (Microsoft, CC BY-SA 4.0).
The glossary is derived from it on each run. Exits with 1 if a target is missed.
"""

import argparse
import re
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice, permutations
from pathlib import Path

from translation.gates import locks, names
from translation.gates.base import Result, Subject
from translation.gates.runner import run_gate
from translation.languages import LANGUAGES
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.sections import pages
from translation.screenplay.text import clean

NEWS = Path(__file__).resolve().parents[2] / "shared/corpus/parallel-news"
MOST_BLOCKED = 0.005
LEAST_LINES = 3
PAGES, LOCKS, MOST_SECONDS = 120, 200, 0.7
TIMES_LONGER, MOST_GROWTH = 4, 5.0
NEXT_VOWEL = dict(zip("aeiouᅡᅥᅩᅮᅳᅵᅢᅦ", "eieuoᅥᅡᅮᅩᅮᅦᅦᅢ", strict=True))

News = dict[str, list[str]]


def frequent_names(news: News) -> list[dict[str, str]]:
    """Each name that recurs in the English, with the word that best keeps to its lines elsewhere.

    This knows nothing of the gates' own matching: it only counts which words go together.
    """
    lower = set(re.findall(r"\b[a-z]+\b", " ".join(news["en"])))
    english = _lines_by_word(news["en"], r"\b[A-Z][a-z]{2,}\b")
    spellings = {
        "vi": _lines_by_word(news["vi"], r"\b[A-ZĐ]\w+(?: [A-ZĐ]\w+)?\b|\b[A-ZĐ]\w+\b"),
        "ko": _lines_by_word(news["ko"], r"[가-힣]{2,}", prefixes=True),
    }
    spellings["vi"] |= _lines_by_word(news["vi"], r"\b[A-ZĐ]\w+\b")
    found = []
    for name, lines in english.items():
        if len(lines) >= LEAST_LINES and name.lower() not in lower:
            partners = {code: _partner(lines, words) for code, words in spellings.items()}
            if _partner(lines, {name: spellings["vi"].get(name, set())}):
                partners["vi"] = name
            if all(partners.values()):
                found.append({"en": name, **partners})
    # A given name and a surname keep to the same lines, so counting cannot tell them apart.
    claims = Counter(spelling for name in found for spelling in name.items())
    return [name for name in found if all(claims[spelling] == 1 for spelling in name.items())]


def _lines_by_word(
    lines: Sequence[str], pattern: str, *, prefixes: bool = False
) -> dict[str, set[int]]:
    index: dict[str, set[int]] = {}
    for number, line in enumerate(lines):
        for word in re.findall(pattern, line):
            for length in range(2 if prefixes else len(word), len(word) + 1):
                index.setdefault(word[:length], set()).add(number)
    return index


def _partner(lines: set[int], words: dict[str, set[int]]) -> str:
    overlap, _, word = max(
        (len(lines & theirs) / len(lines | theirs), len(word), word)
        for word, theirs in words.items()
    )
    return word if overlap >= 0.7 else ""


def subject_of(news: News, glossary: Sequence[dict[str, str]], source: str, target: str) -> Subject:
    rows = [
        Row(Block(Kind.ACTION, one, key=key), 1, Block(Kind.ACTION, other, key=key))
        for key, (one, other) in enumerate(zip(news[source], news[target], strict=True), 1)
    ]
    terms = [Term(TermKind.NAME, name[source], name[target]) for name in glossary]
    return Subject(LANGUAGES[source], LANGUAGES[target], rows, terms=terms)


def run(subject: Subject) -> list[Result]:
    return [run_gate(gate, subject) for gate in (names.GATE, locks.GATE)]


def false_blocks(subject: Subject, *, show: bool) -> bool:
    results = run(subject)
    findings = [finding for result in results for finding in result.findings]
    blocked, warned = (
        len({finding.key for finding in findings if finding.severity == severity})
        for severity in ("block", "warn")
    )
    pair = f"{subject.source.code} to {subject.target.code}"
    print(f"{pair}: of {len(subject.rows)} lines, {blocked} blocked and {warned} warned")
    for finding in findings if show else ():
        print(f"  {finding.severity} {finding.key}: {finding.message}")
    trusted = all(result.trusted for result in results)
    return trusted and blocked <= MOST_BLOCKED * len(subject.rows)


def misspellings_caught(subject: Subject) -> None:
    """Change a vowel of one locked name in each line that has one, under locks with no rivals."""
    rows, altered = list(subject.rows), set()
    for at, row in enumerate(rows):
        text = row.target.text if row.target else ""
        named = (t for t in subject.terms if t.source in row.source.text and t.target in text)
        if (term := next(named, None)) and (wrong := _misspelled(term.target)) != term.target:
            block = Block(Kind.ACTION, text.replace(term.target, wrong), key=row.key)
            rows[at] = replace(row, target=block)
            altered.add(row.key)
    findings = locks.GATE.check(replace(subject, rows=rows)).findings
    flagged = altered & {finding.key for finding in findings}
    blocked = altered & {finding.key for finding in findings if finding.severity == "block"}
    print(
        f"  with a name misspelled in {len(altered)} lines, "
        f"{len(flagged) / len(altered):.0%} flagged and {len(blocked) / len(altered):.0%} blocked"
    )


def _misspelled(name: str) -> str:
    letters = unicodedata.normalize("NFD", name)
    changed = re.sub(f"[{''.join(NEXT_VOWEL)}]", lambda v: NEXT_VOWEL[v[0]], letters, count=1)
    return unicodedata.normalize("NFC", changed)


def as_screenplay(subject: Subject, length: int) -> Subject:
    """The lines as two-person scenes, with the glossary filled up to `LOCKS` locks of all kinds."""
    cast = subject.terms[:12]
    words = Counter(re.findall(r"\b[a-z]{6,}\b", " ".join(row.source.text for row in subject.rows)))
    terms = [replace(term, rivals=(f"{term.target}스키",)) for term in subject.terms[: LOCKS // 2]]
    terms += [
        Term(TermKind.ADDRESS, a.source, "plain", addressee=b.source) for a, b in _pairs(cast)
    ]
    terms += [Term(TermKind.FORBIDDEN, "", "오빠"), Term(TermKind.KEEP, "NASA", "NASA")]
    terms += [Term(TermKind.REFRAIN, "at the same time", "동시에")]
    terms += [
        Term(TermKind.TERM, word, "등불") for word, _ in words.most_common(LOCKS - len(terms))
    ]

    rows: list[Row] = []

    def add(kind: Kind, source: str, target: str) -> Block:
        key = len(rows) + 1
        rows.append(Row(Block(kind, source, key=key), 1, Block(kind, target, key=key)))
        return rows[-1].source

    lines = cycle((row.source.text, row.target.text) for row in subject.rows if row.target)
    couples, written = cycle(_pairs(cast)), 0.0
    while written < length:
        scene = [add(Kind.HEADING, "INT. HALL - DAY", "실내. 복도 - 낮")]
        scene += [add(Kind.ACTION, *line) for line in islice(lines, 3)]
        for speaker in next(couples) * 3:
            scene.append(add(Kind.CHARACTER, speaker.source.upper(), speaker.target))
            scene.append(add(Kind.DIALOGUE, *next(lines)))
        written += pages(scene)
    return replace(subject, rows=rows, terms=terms)


def _pairs(cast: Sequence[Term]) -> list[tuple[Term, Term]]:
    return list(zip(cast, reversed(cast), strict=True))


def speed(subject: Subject) -> bool:
    seconds = []
    for length in (PAGES, PAGES * TIMES_LONGER):
        script = as_screenplay(subject, length)
        start = time.process_time()
        run(script)
        seconds.append(time.process_time() - start)
        pair = f"{subject.source.code} to {subject.target.code}"
        print(f"{pair}: {length} pages and {len(script.terms)} locks in {seconds[-1]:.2f} s")
    return seconds[0] < MOST_SECONDS and seconds[1] / seconds[0] <= MOST_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--news", type=Path, default=NEWS)
    parser.add_argument("--show", action="store_true", help="list the findings")
    arguments = parser.parse_args()
    if not (arguments.news / "en.txt").is_file():
        parser.error(f"{arguments.news} has no en.txt. Name a folder of aligned lines.")
    news = {
        code: clean((arguments.news / f"{code}.txt").read_text("utf-8")).splitlines()
        for code in ("en", "ko", "vi")
    }
    glossary = frequent_names(news)
    print(f"{len(glossary)} names locked")
    met = [speed(subject_of(news, glossary, "en", target)) for target in ("ko", "vi")]
    for source, target in permutations(news, 2):
        subject = subject_of(news, glossary, source, target)
        met.append(false_blocks(subject, show=arguments.show))
        misspellings_caught(subject)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
