"""Judges' findings: raising them as notes, and which of them still stand on a version."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Q

from review.anchoring import locate
from review.models import Audit, Note, NoteEvent, Objection, Ruling
from review.points import Point
from review.services.notes import Author, Remark, store_note
from review.services.threads import Status, status_of, threads_on
from translation.models import Translation, Version
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row, Side, texts
from translation.screenplay.scenes import Scene, scene_by_block

_MATTERS_OF_STYLE = ("voice", "format")
_QUOTED_AT_MOST = 120
_EXCUSING = (Ruling.Route.SOURCE, Ruling.Route.DISMISSED)


@dataclass(frozen=True)
class Standing:
    """An objection as it stands on one version."""

    objection: Objection
    ruling: Ruling | None
    status: Status

    @property
    def is_excused(self) -> bool:
        """Whether a person or the director decided that the translation is not at fault."""
        ruled_out = self.ruling is not None and self.ruling.route in _EXCUSING
        closed = self.status in (Status.DISMISSED, Status.RESOLVED)
        return closed or (ruled_out and self.status is not Status.OPEN)


def standing(version: Version, audits: Iterable[Audit]) -> list[Standing]:
    """What these audits found, and other judges' findings whose notes are still on the version."""
    noted = Q(audit=None, note__anchors__version=version)
    objections = Objection.objects.filter(Q(audit__in=list(audits)) | noted).distinct()
    # A finding that came back shares its note with the earlier one, and speaks for both.
    latest = {found.note_id: found for found in objections.select_related("note", "ruling")}
    events: dict[int, list[NoteEvent]] = {}
    for event in NoteEvent.objects.filter(version__in=version.lineage(), note__in=list(latest)):
        events.setdefault(event.note_id, []).append(event)
    found = [
        Standing(each, getattr(each, "ruling", None), status_of(each.note, events.get(pk, [])))
        for pk, each in latest.items()
    ]
    return [each for each in found if each.objection.audit_id or each.status is not Status.FIXED]


def source_level(translation: Translation) -> list[Ruling]:
    rulings = Ruling.objects.filter(objection__version__translation=translation)
    return list(rulings.filter(route=Ruling.Route.SOURCE).select_related("objection__note"))


def frozen_keys(translation: Translation) -> set[int]:
    """The blocks whose translation is right, and whose problem is in the original."""
    return {key for ruling in source_level(translation) for key in ruling.objection.keys}


class Registrar:
    """Turns points into objections, each with a note, without raising anything twice."""

    def __init__(
        self, version: Version, scenes: Sequence[Scene], stage: str, author: Author
    ) -> None:
        self.version, self.stage, self.author = version, stage, author
        self._scenes = scene_by_block(scenes)
        self._frozen = frozen_keys(version.translation)
        sections = {scene.section for scene in scenes}
        self.threads = {thread.note.pk: thread for thread in threads_on(version, *sections)}
        earlier = Objection.objects.filter(
            version__in=version.lineage(), stage=stage, scene__in=[scene.key for scene in scenes]
        )
        self.earlier = list(earlier)

    def enter(self, points: Iterable[Point], audit: Audit | None = None) -> list[Objection]:
        entered = []
        for point in points:
            scene = self._scenes.get(point.keys[0])
            if scene is None or self._frozen.issuperset(point.keys):
                continue
            rows = [row for row in scene.rows if row.key in point.keys]
            digest = hashlib.sha256(repr(texts(rows, "translation")).encode()).hexdigest()
            before = [
                old
                for old in self.earlier
                if (old.category, old.key) == (point.category, point.keys[0])
            ]
            # On unchanged text the note that is there speaks for it, whether open or settled.
            same = next(
                (old for old in before if old.digest == digest and old.note_id in self.threads),
                None,
            )
            if same and not audit:
                continue
            note = same.note if same else self._note(scene, rows, point, repeated=bool(before))
            entered.append(
                self.version.objections.create(
                    audit=audit,
                    note=note,
                    stage=self.stage,
                    category=point.category,
                    severity=point.severity,
                    scene=scene.key,
                    key=point.keys[0],
                    keys=list(point.keys),
                    message=point.message,
                    digest=digest,
                    repeated=bool(before),
                )
            )
        return entered

    def _note(self, scene: Scene, rows: Sequence[Row], point: Point, *, repeated: bool) -> Note:
        """A note that quotes both texts: one as its anchor, the other in its comment."""
        row = _telling_row(rows)
        source_quote = point.source_quote or _opening(row.source.shown)
        quote = point.quote or _opening((row.target or row.source).shown)
        side: Side = "source" if point.category == "omission" and not point.quote else "translation"
        anchored, other = (source_quote, quote) if side == "source" else (quote, source_quote)
        label = "Translation" if side == "source" else "Source"
        style = point.category in _MATTERS_OF_STYLE
        comment = "Repeated. " * repeated + point.message + f"\n{label}: “{other}”" * (not style)
        kind = Note.Kind.NATURALNESS if style else Note.Kind.SUSPECT
        where = locate(texts(scene.rows, side), anchored, row.key)
        remark = Remark(anchored, comment, kind, row.key)
        return store_note(self.version, scene.section, remark, where, self.author, side=side)


def _telling_row(rows: Collection[Row]) -> Row:
    """Where a finding about a whole beat is pinned: its longest line of dialogue or action."""
    worded = [row for row in rows if row.source.kind not in (Kind.HEADING, Kind.CHARACTER)]
    return max(worded or rows, key=lambda r: (r.source.kind is Kind.DIALOGUE, len(r.source.text)))


def _opening(text: str) -> str:
    line = text.strip().split("\n")[0]
    return line if len(line) <= _QUOTED_AT_MOST else line[:_QUOTED_AT_MOST].rsplit(" ", 1)[0]
