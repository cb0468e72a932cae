"""Setting a translation that was made elsewhere beside its source, block by block."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from translation.languages import get_language
from translation.phrases import phrase
from translation.screenplay import emphasis
from translation.screenplay.likeness import features
from translation.screenplay.model import Block, Kind, Screenplay, passages
from translation.screenplay.pairing import pair
from translation.screenplay.rows import Row

SHARED = phrase("It was one paragraph with the block before it.")
JOINED = phrase("It was several paragraphs.")
"""The `unsure` of a translated block whose edges the alignment has moved."""

UNPLAYED = (Kind.NOTE, Kind.SECTION, Kind.SYNOPSIS, Kind.PAGE_BREAK)
_SENTENCE_BREAK = re.compile(r"(?<=[.?!…])[\"”’')]*(\s+)|((?<!\s)\s*\n\s*)")


class Alignment(NamedTuple):
    rows: list[Row]
    """One for each source block, the title page's first. A target has its source's key."""
    extras: list[tuple[int | None, tuple[Block, ...]]]
    """Each run of translated blocks that matches nothing, after the key that precedes it."""


class _Match(NamedTuple):
    """Source blocks, and the translation's blocks that render them."""

    source: Sequence[Block]
    target: Sequence[Block]


def align(source: Screenplay, translation: Screenplay) -> Alignment:
    """Pair by scene, kind, speaker and length. Both scripts need their keys assigned."""
    matches = [*_title_page(source, translation), *_script(source, translation)]
    targets = {key: block for match in matches for key, block in distributed(*match)}
    partners = {block.key: match.source[-1].key for match in matches for block in match.target}

    following = {one.key: other for one, other in pairwise(source.blocks)}
    after: int | None = None
    unmatched = []
    for block in translation.blocks:
        expected = next(iter(source.blocks), None) if after is None else following.get(after)
        if block.key in partners:
            after = partners[block.key]
        elif block.kind in UNPLAYED and expected and expected.kind is block.kind:
            after, targets[expected.key] = expected.key, block
        else:
            unmatched.append((after, block))

    rows = [
        Row(block, 1, replace(targets[block.key], key=block.key) if block.key in targets else None)
        for block in source.everything()
    ]
    runs = groupby(unmatched, key=lambda item: item[0])
    return Alignment(rows, [(key, tuple(block for _, block in run)) for key, run in runs])


def _title_page(source: Screenplay, translation: Screenplay) -> Iterator[_Match]:
    fields: dict[str, list[Block]] = defaultdict(list)
    for block in translation.title_page:
        fields[block.label.casefold()].append(block)
    for block in source.title_page:
        if candidates := fields[block.label.casefold()]:
            yield _Match([block], [candidates.pop(0)])


def _script(source: Screenplay, translation: Screenplay) -> Iterator[_Match]:
    ours, theirs = (
        passages(block for block in script.blocks if block.kind not in UNPLAYED)
        for script in (source, translation)
    )
    links = pair(
        [features(passage, get_language(source.language)) for passage in ours],
        [features(passage, get_language(translation.language)) for passage in theirs],
    )
    for link in links:
        one = [block for index in link.source for block in ours[index]]
        other = [block for index in link.target for block in theirs[index]]
        if one and other:
            yield from (
                _speech(one, other) if one[0].kind is Kind.CHARACTER else [_Match(one, other)]
            )


def _speech(source: Sequence[Block], target: Sequence[Block]) -> Iterator[_Match]:
    """Directions pair with directions and lines with lines, however many each side has."""
    yield _Match(source[:1], target[:1])
    ours, theirs = (
        [block for block in side if block.kind is Kind.PARENTHETICAL] for side in (source, target)
    )
    yield from (_Match([one], [other]) for one, other in zip(ours, theirs, strict=False))
    ours, theirs = (
        [block for block in side[1:] if block.kind is not Kind.PARENTHETICAL]
        for side in (source, target)
    )
    if shared := min(len(ours), len(theirs)):
        yield from (_Match([ours[n]], [theirs[n]]) for n in range(shared - 1))
        yield _Match(ours[shared - 1 :], theirs[shared - 1 :])


def distributed(source: Sequence[Block], target: Sequence[Block]) -> Iterator[tuple[int, Block]]:
    """Each source block's share of the translation, by its key."""
    whole = target[0]
    if len(target) > 1:
        text, spans = emphasis.join("\n", ((block.text, block.spans) for block in target))
        whole = replace(whole, text=text, spans=spans, unsure=JOINED)
    if len(source) == 1:
        yield source[0].key, whole
        return
    for block, (start, end) in zip(source, _shares(source, whole.text), strict=False):
        text, spans = emphasis.cut(whole.text, whole.spans, start, end)
        yield block.key, replace(whole, text=text, spans=spans, unsure=SHARED if start else "")


def _shares(blocks: Sequence[Block], text: str) -> Iterator[tuple[int, int]]:
    """Cut a text between sentences, in proportion to the blocks, as far as its sentences go."""
    breaks = [match.span(match.lastindex or 0) for match in _SENTENCE_BREAK.finditer(text)]
    *edges, total = accumulate(len(block.text) + 1 for block in blocks)
    start = 0
    for edge in edges:
        later = [gap for gap in breaks if start < gap[0] and gap[1] < len(text)]
        if not later:
            break
        end, following = min(later, key=lambda gap: abs(gap[0] - len(text) * edge / total))
        yield start, end
        start = following
    yield start, len(text)
