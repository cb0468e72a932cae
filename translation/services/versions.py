"""Making versions, and reading them back."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max

from translation.errors import Conflict
from translation.models import Draft, Entry, Person, Seat, Translation, Version
from translation.screenplay.model import Block, Screenplay
from translation.screenplay.rows import Row
from translation.services.drafts import draft_rows, stored_spans
from translation.services.gating import Examined, record_examination
from translation.services.recall import recall
from translation.signals import announce

GAP_MARK = "[NOT TRANSLATED]"


@transaction.atomic
def begin_version(
    seat: Seat,
    draft: Draft,
    origin: Version.Origin,
    *,
    parent: Version | None = None,
    person: Person | None = None,
    instruction: str = "",
) -> Version:
    translation = Translation.objects.select_for_update().get(pk=seat.translation_id)
    last = translation.versions.aggregate(last=Max("number"))["last"] or 0
    return Version.objects.create(
        translation=translation,
        draft=draft,
        number=last + 1,
        parent=parent,
        origin=origin,
        seat=seat,
        created_by=person,
        instruction=instruction,
    )


@transaction.atomic
def freeze(version: Version, text: Examined, *, replaces: int | None, **facts: Any) -> None:
    """Write a version's text and gate results, and make it current if `replaces` still is."""
    rows = text.rows
    block_ids = dict(version.draft.blocks.values_list("key", "id"))
    if [row.key for row in rows] != list(block_ids):
        raise ValueError("A version needs one row for each block of its draft, in order.")
    entries = [
        Entry(
            version=version,
            block_id=block_ids[row.key],
            key=row.key,
            position=position,
            state=Entry.State.TRANSLATED if row.target else Entry.State.GAP,
            kind=row.source.kind,
            text=row.target.text if row.target else "",
            spans=row.target.spans if row.target else [],
            extensions=row.target.extensions if row.target else [],
            note=row.note,
        )
        for position, row in enumerate(rows)
    ]
    inherited = version.parent.bases if version.parent else {}
    version.freeze(entries, **{**facts, "bases": {**inherited, **facts.get("bases", {})}})
    record_examination(version, text)
    _swap_current(version, replaces)


def make_current(version: Version, *, replaces: int | None) -> None:
    if not version.frozen_at:
        raise Conflict(f"{version} is not written yet.")
    if not _swap_current(version, replaces):
        raise Conflict("The current version changed in the meantime. Look at it, then try again.")


def _swap_current(version: Version, expected: int | None) -> bool:
    announce(version.translation.work_id)
    unmoved = Translation.objects.filter(pk=version.translation_id, current_id=expected)
    moved = bool(unmoved.update(current=version))
    version.translation.refresh_from_db(fields=["current"])
    return moved


def version_rows(version: Version, *sections: int) -> list[Row]:
    """A written version beside its source, whole or for some sections."""
    if not version.frozen_at:
        raise Conflict(f"{version} is not written yet.")
    identity = ("version", version.pk, version.frozen_at)
    return recall(identity, lambda: _stored_rows(version), *sections)


def _stored_rows(version: Version) -> list[Row]:
    entries = version.entries.all()
    stored = {
        entry[0]: entry[1:]
        for entry in entries.values_list("key", "text", "spans", "extensions", "state", "note")
    }
    rows = []
    for row in draft_rows(version.draft_id):
        text, spans, extensions, state, note = stored[row.key]
        target = None
        if state != Entry.State.GAP:
            target = replace(
                row.source, text=text, spans=stored_spans(spans), extensions=tuple(extensions)
            )
        rows.append(Row(row.source, row.section, target, note))
    return rows


def as_screenplay(version: Version) -> Screenplay:
    """A version for export. A gap shows its source text under a mark that nobody can miss."""
    blocks = [row.target or _marked_gap(row.source) for row in version_rows(version)]
    return Screenplay.of(blocks, version.translation.language_code)


def source_screenplay(draft: Draft) -> Screenplay:
    return Screenplay.of([row.source for row in draft_rows(draft.pk)], draft.work.language_code)


def _marked_gap(source: Block) -> Block:
    bracket = "(" * source.text.startswith("(")
    return replace(source, text=f"{bracket}{GAP_MARK} {source.text[len(bracket) :]}", spans=())
