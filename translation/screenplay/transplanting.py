"""Putting a translation beside a newer draft, wherever the source still has the same words."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, takewhile

from translation.languages import meaning_anywhere
from translation.languages.table import Language
from translation.screenplay import emphasis
from translation.screenplay.difference import Difference, Recut
from translation.screenplay.model import Block, Kind, passages
from translation.screenplay.rows import Row, Wording, folded, hosts, rank_of
from translation.screenplay.wordings import seated

_SENTENCE_BREAK = re.compile(r"""(?:(?<=[.!?…])|(?<=[.!?…]["'”’)]))\s+|(?<!\s)\s*\n\s*""")


@dataclass(frozen=True)
class Transplant:
    rows: list[Row]
    """The new draft's. One whose source changed has no target."""
    earlier: dict[int, Row]
    """By new key, the old row of each block that was reworded, as one text."""
    guessed: set[int]
    """The first blocks of translations that had to be cut with no sure place for it."""


def transplant(
    old: Sequence[Row], blank: Sequence[Row], difference: Difference, target: Language
) -> Transplant:
    before = {row.key: row for row in old}
    rows = {row.key: row for row in blank}
    earlier, guessed = {}, set()
    for key, row in rows.items():
        if not (was := before.get(key)) or key in difference.families:
            continue
        if key in difference.revised:
            whole, others = _whole(was)
            # No model adds a block, so pieces are a person's even if they came in with an import.
            earlier[key] = replace(whole, by_person=whole.by_person or others != was.added)
            rows[key] = replace(row, added=others)
        else:
            row = replace(seated(row, was.wording), added=was.added)
            rows[key] = _continued(row, was.source, target)
    for recut in difference.recuts:
        joined, beside = _joined([before[block.key] for block in recut.old])
        pieces, sure = _cut(joined.target, recut) if joined.target else ([], True)
        first, last = recut.new[0].key, recut.new[-1].key
        for block, piece in zip(recut.new, pieces, strict=False):
            note = joined.note * (block.key == first)
            words = Wording(block.key, piece, note, by_person=joined.by_person)
            rows[block.key] = seated(rows[block.key], words)
        if joined.target and not pieces:
            earlier[first] = joined
        elif not sure:
            guessed.add(first)
        for each in beside:
            host = first if rank_of(each) < 0 else last
            moved = replace(each, place=each.place and each.place._replace(host=host))
            added = sorted([*rows[host].added, moved], key=rank_of)
            rows[host] = replace(rows[host], added=tuple(added))
    return Transplant(list(_within_speeches(rows)), earlier, guessed)


def restore(moved: Transplant, older: Transplant, keys: Collection[int]) -> Transplant:
    """Fill these rows from an older translation's transplant, for words that were put back."""
    placed = hosts(moved.rows)

    def filled(row: Row, was: Row) -> Row:
        added = [*row.added, *(each for each in was.added if each.key not in placed)]
        return replace(was, added=tuple(sorted(added, key=rank_of)))

    pairs = zip(moved.rows, older.rows, strict=True)
    rows = [filled(row, was) if row.key in keys else row for row, was in pairs]
    return replace(moved, rows=rows, guessed=moved.guessed | older.guessed.intersection(keys))


def _whole(row: Row) -> tuple[Row, tuple[Wording, ...]]:
    """A row with the pieces that a person split it into as one text, and what else was added."""

    def is_a(each: Wording, *kinds: Kind) -> bool:
        return bool(row.target and each.block and each.block.kind in kinds)

    # A speech is split by putting a parenthetical into it.
    after = (each for each in row.added if rank_of(each) >= 0)
    pieces = list(takewhile(lambda each: is_a(each, row.source.kind, Kind.PARENTHETICAL), after))
    while pieces and not is_a(pieces[-1], row.source.kind):
        pieces.pop()
    wordings = [row.wording, *pieces]
    whole = replace(
        folded(row, wordings),
        added=(),
        note=" ".join(filter(None, (each.note for each in wordings))),
        by_person=any(each.by_person for each in wordings),
    )
    return whole, tuple(each for each in row.added if each not in pieces)


def _joined(rows: Sequence[Row]) -> tuple[Row, list[Wording]]:
    wholes, others = zip(*map(_whole, rows), strict=True)
    targets = [row.target for row in wholes if row.target]
    text, spans = emphasis.join("\n", ((block.text, block.spans) for block in targets))
    joined = replace(
        wholes[0],
        target=replace(targets[0], text=text, spans=spans) if len(targets) == len(rows) else None,
        note=" ".join(filter(None, (row.note for row in wholes))),
        by_person=any(row.by_person for row in wholes),
    )
    return joined, [each for added in others for each in added]


def _cut(target: Block, recut: Recut) -> tuple[list[Block], bool]:
    """One piece for each new block, and whether the places are sure. Too few words give none."""
    source = "\n".join(block.text for block in recut.new)
    seams = [end - 1 for end in accumulate(len(block.text) + 1 for block in recut.new[:-1])]
    theirs, ours = (list(_SENTENCE_BREAK.finditer(text)) for text in (source, target.text))
    if sure := len(ours) == len(theirs) or not seams:
        chosen = [
            ours[n] for at in seams for n, gap in enumerate(theirs) if gap.start() <= at < gap.end()
        ]
    else:
        gaps = ours if len(ours) >= len(seams) else list(re.finditer(r"\s+", target.text))
        if len(gaps) < len(seams):
            return [], False
        chosen = []
        for left, at in zip(reversed(range(len(seams))), seams, strict=True):
            wanted = at / len(source) * len(target.text)
            chosen.append(min(gaps[: len(gaps) - left], key=lambda gap: abs(gap.start() - wanted)))
            gaps = gaps[gaps.index(chosen[-1]) + 1 :]
    edges = [(0, 0), *(gap.span() for gap in chosen), (len(target.text), 0)]
    pieces = []
    for block, ((_, start), (end, _)) in zip(recut.new, pairwise(edges), strict=True):
        text, spans = emphasis.cut(target.text, target.spans, start, end)
        text = text if "\n" in block.text else text.replace("\n", " ")
        pieces.append(replace(target, text=text, spans=emphasis.tidy(text, spans)))
    return (pieces, sure) if all(piece.text.strip() for piece in pieces) else ([], False)


def _continued(row: Row, was: Block, target: Language) -> Row:
    """Nothing respells a cue that a person worded, so its CONT'D follows the source here."""
    if not row.by_person or not row.target or row.source.kind is not Kind.CHARACTER:
        return row

    def continues(extension: str) -> bool:
        return meaning_anywhere("extensions", extension) == "continued"

    wanted, had = (any(map(continues, block.extensions)) for block in (row.source, was))
    if wanted == had:
        return row
    extensions = [each for each in row.target.extensions if not continues(each)]
    extensions += [target.word("extensions", "continued")] * wanted
    return replace(row, target=replace(row.target, extensions=tuple(extensions)))


def _within_speeches(rows: dict[int, Row]) -> Iterator[Row]:
    """A moved parenthetical goes back to its own place if its host has left the speech."""
    for passage in passages(row.source for row in rows.values()):
        keys = {block.key for block in passage}
        for row in (rows[block.key] for block in passage):
            yield replace(row, place=None) if row.place and row.place.host not in keys else row
