"""Two drafts side by side, and the translations that have not caught up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from agents.models import Run
from agents.pipeline.redrafting import why_not_redraft
from review.diff import edits
from review.highlights import Highlight
from translation.models import Translation, Version, Work
from translation.screenplay import emphasis
from translation.screenplay.difference import Difference, Placed, SceneChange
from translation.screenplay.model import Block, Kind, passages
from translation.screenplay.pairing import longest_rising


@dataclass(frozen=True)
class Behind:
    translation: Translation
    current: Version
    run: Run | None
    """The one that is bringing it up to date."""
    why_not: str


def translations_behind(work: Work) -> list[Behind]:
    latest = max(work.drafts.values_list("number", flat=True), default=1)
    if latest == 1:
        return []
    translations = work.translations.select_related("current__draft")
    behind = translations.filter(current__draft__number__lt=latest)
    if not behind:
        return []
    catching_up = Run.objects.filter(status__in=Run.UNDER_WAY, version__frozen_at=None)
    runs = catching_up.filter(translation__work=work, version__origin=Version.Origin.NEW_DRAFT)
    by_translation = {run.translation_id: run for run in runs}
    return [
        Behind(each, each.current, by_translation.get(each.pk), why_not_redraft(each))
        for each in behind
        if each.current
    ]


@dataclass(frozen=True)
class Line:
    old: Block | None
    new: Block | None
    changed: bool = False
    removed: tuple[Highlight, ...] = ()
    added: tuple[Highlight, ...] = ()
    moved: bool = False
    """Whether it left the order that it had among its neighbours."""
    came_from: Placed | None = None
    after_gap: bool = False
    """Whether unchanged lines were left out before it."""
    opens: bool = False
    """Whether it is the first of a run of changes, which is where the next-change key stops."""

    @property
    def differs(self) -> bool:
        return self.changed or self.moved

    @property
    def block(self) -> Block:
        block = self.new or self.old
        assert block is not None
        return block


def scenes_side_by_side(
    difference: Difference, *, whole: bool
) -> list[tuple[SceneChange, list[Line]]]:
    sides = _Sides(difference)
    shown = []
    for scene in difference.scenes:
        if (whole or scene.differs) and (lines := list(sides.lines(scene))):
            before = [False, *(line.differs for line in lines)]
            lines = [
                replace(line, opens=True) if line.differs and not before[n] else line
                for n, line in enumerate(lines)
            ]
            shown.append((scene, lines if whole else _changes_among(lines, scene)))
    return shown


class _Sides:
    def __init__(self, difference: Difference) -> None:
        self.difference = difference
        olds = [scene.old for scene in difference.scenes if scene.old]
        self.homes = {block.key: scene for scene in olds for block in scene.blocks}
        self.positions = {key: n for n, key in enumerate(difference.old)}
        self.joined = {recut.new[0].key: recut for recut in difference.recuts}
        self.opening_cuts: dict[int, list[Block]] = {}
        """By old scene, the removed blocks that come before any that survives."""
        self.cuts: dict[int, list[Block]] = {}
        """By surviving block, the removed ones that followed it."""
        for scene in olds:
            run = self.opening_cuts.setdefault(scene.key, [])
            for block in scene.blocks:
                if block.key in difference.new:
                    run = self.cuts.setdefault(block.key, [])
                elif block.key in difference.removed:
                    run.append(block)

    def lines(self, scene: SceneChange) -> Iterator[Line]:
        if scene.old:
            yield from map(_cut, self.opening_cuts[scene.old.key])
        if not scene.new:
            return
        blocks = scene.new.blocks
        places = [(b.key, self.positions[b.key]) for b in blocks if b.key in self.positions]
        in_order = dict(longest_rising(places))
        # A split or merge is told once, at the heading.
        relatives = scene.takes_from if not scene.old else self._merged(scene)
        for block in blocks:
            if line := self._line(block):
                home = self.homes.get(block.key)
                if home and home.key != scene.new.key and home not in relatives:
                    line = replace(line, moved=True, came_from=home)
                elif home and home.key == scene.new.key and block.key not in in_order:
                    line = replace(line, moved=True)
                yield line
            yield from map(_cut, self.cuts.get(block.key, ()))

    def _merged(self, scene: SceneChange) -> list[Placed]:
        return [each for each in scene.takes_from if each.key not in self.difference.new]

    def _line(self, block: Block) -> Line | None:
        if recut := self.joined.get(block.key):
            return Line(_as_one(recut.old), _as_one(recut.new))
        if block.key in self.difference.families:
            return None
        if not (old := self.difference.old.get(block.key)):
            return Line(None, block, True, added=(Highlight(0, len(block.shown), "added"),))
        if block.key in self.difference.kept:
            return Line(old, block)
        found = edits(old.shown, block.shown)
        removed = tuple(Highlight(each.start, each.end, "removed") for each in found)
        added = tuple(Highlight(each.new_start, each.new_end, "added") for each in found)
        return Line(old, block, True, removed, added)


def _cut(block: Block) -> Line:
    return Line(block, None, True, removed=(Highlight(0, len(block.shown), "removed"),))


def _as_one(blocks: tuple[Block, ...]) -> Block:
    text, spans = emphasis.join("\n\n", ((block.text, block.spans) for block in blocks))
    return replace(blocks[0], text=text, spans=spans)


def _changes_among(lines: list[Line], scene: SceneChange) -> list[Line]:
    """The heading, each speech or paragraph that changed, and the one at which a split begins."""
    by_key = {line.block.key: line for line in lines}
    shown, skipped = [], False
    for n, passage in enumerate(passages(line.block for line in lines)):
        first, *rest = ours = [by_key[block.key] for block in passage]
        opening = first.block.kind is Kind.HEADING or (n == 1 and not scene.old)
        if opening or any(line.differs for line in ours):
            shown += [replace(first, after_gap=skipped), *rest]
            skipped = False
        else:
            skipped = True
    return shown
