"""How well "unsure" finds the wrong pairs of an imported translation, and how quick a fix is.

    python -m benchmarks.pairing [--news FOLDER] [--talk FOLDER] [--seed N] [--terms]

Real translations are damaged in seeded ways that keep track of what translates what. The folders
are those of benchmarks/gates.py. Exits with 1 if a target is missed.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.gates import PAGES, PAIRS, ROOT, News, processor_seconds, prose, report, screenplays
from translation.formats.readers import read_screenplay
from translation.languages import get_language
from translation.screenplay.importing import fixes
from translation.screenplay.importing.aligner import aligned
from translation.screenplay.importing.pairs import Pair, Pairing
from translation.screenplay.importing.recurring import recurring_terms
from translation.screenplay.model import Block, Kind, Screenplay, passages, scenes

LEAST_CAUGHT, MOST_NEEDLESS, MOST_FIX_SECONDS = 0.8, 0.1, 0.5
PASSAGES_A_FAULT = 50
NEAR = 6
"""How many pairs the page shows on each side of a question, at the least."""

Units = list[list[Block]]


@dataclass
class Damage:
    """A translation that is being damaged. At first its keys are those of its source."""

    blocks: list[Block]
    chance: random.Random

    def __post_init__(self) -> None:
        self.truth = {block.key: {block.key} for block in self.blocks}
        self.spare = list(self.blocks)

    def new(self, block: Block, translates: set[int]) -> Block:
        key = max(self.truth) + 1
        self.truth[key] = translates
        return replace(block, key=key)

    def units(self, unit: str, blocks: Sequence[Block]) -> tuple[Units, list[int]]:
        groups = scenes(blocks) if unit == "scene" else passages(blocks)
        kind = {"scene": Kind.HEADING, "speech": Kind.CHARACTER, "paragraph": Kind.ACTION}[unit]
        return groups, [n for n, group in enumerate(groups) if group[0].kind is kind]

    def apply(self, way: str, unit: str) -> None:
        groups, fitting = self.units(unit, self.blocks)
        if way == "merged":
            fitting = [n for n in fitting if n + 1 in fitting]
        if fitting:
            getattr(self, way)(groups, self.chance.choice(fitting), unit)
            self.blocks = [block for group in groups for block in group]

    def dropped(self, groups: Units, n: int, unit: str) -> None:
        del groups[n]

    def added(self, groups: Units, n: int, unit: str) -> None:
        """The new text has the cast and style of the rest, and words from all over it."""
        models, fitting = self.units(unit, self.spare)

        def invented(block: Block) -> Block:
            if block.kind is not Kind.CHARACTER:
                block = self.chance.choice([b for b in self.spare if b.kind is block.kind])
            return self.new(replace(block, number=""), set())

        groups.insert(n, [invented(block) for block in models[self.chance.choice(fitting)]])

    def moved(self, groups: Units, n: int, unit: str) -> None:
        distance = self.chance.choice((-8, -3, -1, 1, 3, 8))
        groups.insert(max(n + distance, 0), groups.pop(n))

    def merged(self, groups: Units, n: int, unit: str) -> None:
        if unit == "scene":
            del groups[n + 1][0]
            return
        one, other = groups[n][-1], groups.pop(n + 1)[-1]
        both = replace(one, text=f"{one.text} {other.text}", spans=())
        groups[n][-1] = self.new(both, self.truth[one.key] | self.truth[other.key])

    def split(self, groups: Units, n: int, unit: str) -> None:
        if unit == "scene":
            inner = passages(groups[n])
            inner.insert(len(inner) // 2 + 1, [self.new(replace(inner[0][0], number=""), set())])
            groups[n] = [block for passage in inner for block in passage]
            return
        *before, whole = groups[n]
        if len(words := whole.text.split()) > 1:
            cut = self.chance.randrange(1, len(words))
            first, second = (
                self.new(replace(whole, text=" ".join(part), spans=()), self.truth[whole.key])
                for part in (words[:cut], words[cut:])
            )
            cue = [self.new(block, self.truth[block.key]) for block in before[:1]]
            groups[n] = [*before, first, *cue, second]


FAULTS = [
    (way, unit)
    for way in ("dropped", "added", "merged", "split", "moved")
    for unit in ("speech", "paragraph", "scene")
]


def tally(source: Screenplay, file: Screenplay, truth: dict[int, set[int]]) -> Counter[str]:
    """A cue is left out of the count, since it goes with its speech."""
    pairing = aligned(Pairing(source, file))

    def is_right(pair: Pair) -> bool:
        translated = [truth[key] & set(pair.source) for key in pair.target]
        return all(translated) and set().union(*translated) == set(pair.source)

    counts = Counter(questions=len(pairing.questions))
    for n, pair in enumerate(pairing.pairs):
        if pair.is_whole and pairing.ours[pair.source[0]].kind is not Kind.CHARACTER:
            verdict = "right" if is_right(pair) else "wrong"
            counts[verdict] += 1
            counts[f"{verdict} flagged"] += bool(pair.doubt)
            near = pairing.pairs[max(n - NEAR, 0) : n + NEAR + 1]
            counts[f"{verdict} in view"] += any(each.doubt for each in near)
    return counts


def trial(
    source: Screenplay, target: Screenplay, faults: Sequence[tuple[str, str]], chance: random.Random
) -> Counter[str]:
    damage = Damage(target.blocks, chance)
    for fault in faults:
        damage.apply(*fault)
    file = Screenplay(damage.blocks, language=target.language)
    return tally(replace(source, title_page=[]), file, damage.truth)


def described(counts: Counter[str]) -> str:
    return (
        f"{counts['wrong']} wrong pairs, {counts['wrong flagged']} flagged, "
        f"{counts['wrong in view']} in view of a question; "
        f"{counts['right flagged'] / counts['right']:.1%} of {counts['right']} right pairs flagged"
    )


def lines_of(folder: Path, **names: str) -> News:
    return {code: (folder / name).read_text("utf-8").splitlines() for code, name in names.items()}


def subjects(news: News, talk: News) -> Iterator[tuple[str, Screenplay, Screenplay, int]]:
    """Each with its number of trials."""
    folder = ROOT / "studio/sample"
    vietnamese, korean = (
        read_screenplay((folder / name).read_bytes(), name)
        for name in ("vi.fountain", "ko.fountain")
    )
    yield "sample, vi to ko", vietnamese, korean, 20 * len(FAULTS)
    yield "news as a screenplay, en to ko", *screenplays(news, PAGES), 8
    yield "talk as a screenplay, en to ko", *screenplays(talk, 25), 20
    for source, target in (("en", "vi"), ("ko", "vi")):
        yield f"news as prose, {source} to {target}", prose(news, source), prose(news, target), 8


def accuracy(news: News, talk: News, seed: int) -> bool:
    chance, total = random.Random(seed), Counter[str]()
    for name, source, target, trials in subjects(news, talk):
        clean = trial(source, target, [], chance)
        print(f"{name}\n  undamaged: {clean['questions']} questions; {described(clean)}")
        fitting = [f for f in FAULTS if f[1] == "paragraph" or target.count(Kind.HEADING)]
        size = max(len(passages(target.blocks)) // PASSAGES_A_FAULT, 1)
        counts = Counter[str]()
        for _ in range(trials):
            counts += trial(source, target, chance.choices(fitting, k=size), chance)
        print(f"  {size * trials} faults: {described(counts)}", flush=True)
        total += counts
    caught, needless = (total[f"{each} flagged"] / total[each] for each in ("wrong", "right"))
    line = f"in all: {caught:.1%} caught; {described(total)}"
    return report(line, caught >= LEAST_CAUGHT and needless <= MOST_NEEDLESS)


def speed(news: News, seed: int) -> bool:
    source, target = screenplays(news, PAGES)
    damage = Damage(target.blocks, random.Random(seed))
    for fault in FAULTS:
        damage.apply(*fault)
    unpaired = Pairing(source, Screenplay(damage.blocks, language=target.language))
    pairing = aligned(unpaired)
    confirmations: list[Callable[[], object]] = [
        partial(fixes.confirm, pairing, question) for question in pairing.questions[:20]
    ]
    times = [processor_seconds(confirmation) for confirmation in confirmations]
    line = (
        f"{PAGES} pages: aligned in {processor_seconds(lambda: aligned(unpaired)):.2f} s; "
        f"a fix takes {median(times):.2f} s, at most {max(times):.2f} s"
    )
    return report(line, max(times) <= MOST_FIX_SECONDS)


def terms(news: News) -> None:
    """Whether a term is right takes a reader, so they are printed."""
    for source, target in PAIRS:
        lines = list(zip(news[source], news[target], strict=True))
        found = recurring_terms(lines, get_language(source), get_language(target))
        listed = "; ".join(f"{t.source} = {t.target} ({t.used} of {t.of})" for t in found)
        print(f"{source} to {target}, {len(found)} terms: {listed}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--news", type=Path, default=ROOT.parent / "shared/corpus/parallel-news")
    parser.add_argument("--talk", type=Path, default=ROOT.parent / "shared/corpus/speech-levels")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--terms", action="store_true", help="only print the recurring terms")
    arguments = parser.parse_args()
    for folder in (arguments.news, arguments.talk):
        if not (folder / "en.txt").is_file():
            parser.error(f"{folder} has no en.txt. Name a folder of aligned lines.")
    news = lines_of(arguments.news, en="en.txt", ko="ko.txt", vi="vi.txt")
    if arguments.terms:
        terms(news)
        return 0
    talk = lines_of(arguments.talk, en="en.txt", ko="polite.ko.txt")
    return 0 if all([accuracy(news, talk, arguments.seed), speed(news, arguments.seed)]) else 1


if __name__ == "__main__":
    sys.exit(main())
