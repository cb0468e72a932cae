"""All gates together: false blocks on good translations, speed, and locating a deletion.

    python -m benchmarks.gates [--news FOLDER] [--talk FOLDER] [--trials N]

The news is en.txt, ko.txt and vi.txt, and the talk en.txt, polite.ko.txt and plain.ko.txt, each
aligned by line. Exits with 1 if a target is missed.
"""

import argparse
import random
import sys
import time
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path
from statistics import median

from translation.formats.readers import read_screenplay
from translation.gates import structure
from translation.gates.base import Result
from translation.gates.outside import subject_of
from translation.gates.rules import parse_rules
from translation.gates.runner import run_gates
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind, Screenplay, passages, scenes
from translation.screenplay.sections import pages

ROOT = Path(__file__).resolve().parent.parent
PAIRS = (("en", "ko"), ("en", "vi"), ("vi", "ko"), ("ko", "vi"))
MOST_BLOCKED = 0.005
PAGES, MOST_SECONDS = 120, 2.0
TIMES_LONGER, MOST_GROWTH = 4, 5.0
CAST = 40
SYLLABLES = {"ba": "바", "do": "도", "ki": "키", "mu": "무", "ne": "네", "so": "소"}
RULES = [
    {"type": "forbidden", "text": "오빠"},
    {"type": "speech_level", "speaker": "BABABA", "level": "plain"},
    {"type": "max_length", "kind": "dialogue", "characters": 400},
]

News = dict[str, list[str]]
Chooser = Callable[[list[Block]], list[list[Block]]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--news", type=Path, default=ROOT.parent / "shared/corpus/parallel-news")
    parser.add_argument("--talk", type=Path, default=ROOT.parent / "shared/corpus/speech-levels")
    parser.add_argument("--trials", type=int, default=100, help="deletions of each kind")
    arguments = parser.parse_args()
    if not (arguments.news / "en.txt").is_file():
        parser.error(f"{arguments.news} has no en.txt. Name a folder of aligned lines.")
    news = {
        code: (arguments.news / f"{code}.txt").read_text("utf-8").splitlines()
        for code in ("en", "ko", "vi")
    }
    met = [false_blocks(news, *pair) for pair in PAIRS]
    if (arguments.talk / "en.txt").is_file():
        met += [conversation(arguments.talk, level) for level in ("polite", "plain")]
    else:
        print(f"conversation: not measured, since {arguments.talk} has no en.txt")
    met += [sample(), speed(news)]
    deletions(news, arguments.trials)
    return 0 if all(met) else 1


def report(line: str, met: bool) -> bool:
    print(f"{line}: {'met' if met else 'MISSED'}", flush=True)
    return met


def flagged(results: Sequence[Result], severity: str) -> list[tuple[str, int | None]]:
    return list({(r.name, f.key) for r in results for f in r.findings if f.severity == severity})


def is_trusted(results: Sequence[Result]) -> bool:
    return all(result.trusted is not False for result in results)


def prose(news: News, code: str) -> Screenplay:
    return read_screenplay("\n\n".join(news[code]).encode(), "news.txt", language=code, prose=True)


def false_blocks(news: News, source: str, target: str, label: str = "") -> bool:
    results = run_gates(subject_of(prose(news, source), prose(news, target)))
    blocked, warned = flagged(results, "block"), flagged(results, "warn")
    share = len({key for _, key in blocked}) / len(news[source])
    blocks, warnings = (dict(Counter(name for name, _ in found)) for found in (blocked, warned))
    line = f"{source} to {target}{label}: {share:.1%} of lines blocked {blocks}, warned {warnings}"
    return report(line, share <= MOST_BLOCKED and is_trusted(results))


def conversation(folder: Path, level: str) -> bool:
    """Talk is translated more freely than news."""
    names = {"en": "en.txt", "ko": f"{level}.ko.txt"}
    talk = {code: (folder / name).read_text("utf-8").splitlines() for code, name in names.items()}
    return false_blocks(talk, "en", "ko", f" ({level} conversation)")


def sample() -> bool:
    folder = ROOT / "studio/sample"
    source, target = (
        read_screenplay((folder / name).read_bytes(), name)
        for name in ("vi.fountain", "ko.fountain")
    )
    locks = tomllib.loads((folder / "review.toml").read_text("utf-8"))["locks"]
    terms = [Term(TermKind(kind), one, other) for kind, one, other, *_ in locks]
    results = run_gates(replace(subject_of(source, target), terms=terms))
    blocked, warned = flagged(results, "block"), flagged(results, "warn")
    line = f"sample: {len(blocked)} blocked, {len(warned)} warned"
    return report(line, not blocked and is_trusted(results))


def locks() -> list[Term]:
    """200 made-up words: the cast's names, then terms."""
    words = [
        ("".join(parts).title(), "".join(SYLLABLES[part] for part in parts))
        for parts in product(SYLLABLES, repeat=3)
    ]
    return [
        Term(TermKind.NAME if number < CAST else TermKind.TERM, *word)
        for number, word in enumerate(words[:200])
    ]


def screenplays(news: News, length: int) -> tuple[Screenplay, Screenplay]:
    """The English and Korean lines laid out as a screenplay, with a lock in every third one."""
    chance, terms = random.Random(1), locks()
    lines = cycle(zip(news["en"], news["ko"], strict=True))
    english, korean = Screenplay(language="en"), Screenplay(language="ko")

    def add(kind: Kind, source: str, target: str) -> None:
        english.blocks.append(Block(kind, source))
        korean.blocks.append(Block(kind, target))

    written = 0.0
    while written < length:
        start, place = len(english.blocks), chance.choice(terms[CAST:])
        add(Kind.HEADING, f"INT. {place.source.upper()} - DAY", f"실내. {place.target} - 낮")
        present = chance.sample(terms[:CAST], 3)
        for _ in range(chance.randint(2, 14)):
            source, target = next(lines)
            if chance.random() < 1 / 3:
                term = chance.choice(terms)
                source, target = f"{term.source}. {source}", f"{term.target}. {target}"
            if chance.random() < 0.4:
                add(Kind.ACTION, source, target)
            else:
                speaker = chance.choice(present)
                add(Kind.CHARACTER, speaker.source.upper(), speaker.target)
                add(Kind.DIALOGUE, source, target)
        written += pages(english.blocks[start:])
    english.assign_keys()
    korean.assign_keys()
    return english, korean


def processor_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def speed(news: News) -> bool:
    """The first run pays for compiling patterns, so it is the one held to the limit."""

    def measure(length: int) -> tuple[float, float, float]:
        scripts = screenplays(news, length)
        subject = replace(subject_of(*scripts), terms=locks(), rules=parse_rules(RULES))
        runs = [processor_seconds(lambda: run_gates(subject)) for _ in range(4)]
        return runs[0], median(runs[1:]), processor_seconds(lambda: subject_of(*scripts))

    first, usual, aligning = measure(PAGES)
    _, longer, aligning_longer = measure(PAGES * TIMES_LONGER)
    print(
        f"aligning {PAGES} pages: {aligning:.2f} s; {TIMES_LONGER} times: {aligning_longer:.2f} s"
    )
    line = (
        f"gates and self-tests on {PAGES} pages: {first:.2f} s, then {usual:.2f} s; "
        f"{TIMES_LONGER} times the pages: {longer / usual:.1f} times as long"
    )
    return report(line, first < MOST_SECONDS and longer / usual <= MOST_GROWTH)


def deletions(news: News, trials: int) -> None:
    def of_kind(kind: Kind) -> Chooser:
        return lambda blocks: [group for group in passages(blocks) if group[0].kind is kind]

    scripts = screenplays(news, PAGES)
    cases: dict[str, tuple[Screenplay, Screenplay, Chooser]] = {
        "scene": (*scripts, scenes),
        "speech": (*scripts, of_kind(Kind.CHARACTER)),
        "action paragraph": (*scripts, of_kind(Kind.ACTION)),
        "prose paragraph": (prose(news, "en"), prose(news, "ko"), of_kind(Kind.ACTION)),
    }
    for name, (source, target, choose) in cases.items():
        groups = choose(target.blocks)
        chosen = random.Random(2).sample(groups, min(trials, len(groups)))
        outcomes = Counter(locate(source, target, group) for group in chosen)
        print(f"a deleted {name}, {len(chosen)} trials: {dict(outcomes.most_common())}", flush=True)


def locate(source: Screenplay, target: Screenplay, deleted: Sequence[Block]) -> str:
    """The two scripts have the same keys, so a finding's key can be held to the deletion's."""
    gone = {block.key for block in deleted}
    damaged = replace(target, blocks=[b for b in target.blocks if b.key not in gone])
    findings = structure.GATE.check(subject_of(source, damaged)).findings
    if len(findings) != 1:
        return f"{len(findings)} findings"
    where = "exact" if findings[0].key == deleted[0].key else "elsewhere"
    return f"{where}, {findings[0].severity}s"


if __name__ == "__main__":
    sys.exit(main())
