"""Making versions, and reading them back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from translation.errors import Conflict
from translation.models import Draft, Entry, Person, Seat, Translation, Version
from translation.phrases import phrase
from translation.screenplay.model import Block, Kind, Screenplay
from translation.screenplay.rows import Place, Row, Wording, printed
from translation.screenplay.wordings import reworded
from translation.services.drafts import draft_rows, stored_spans
from translation.services.gating import Examined, record_examination
from translation.services.recall import recall
from translation.signals import announce

GAP_MARK = "[NOT TRANSLATED]"
NOT_CURRENT = 0
"""As `replaces`, for a version that is only proposed. No version has this id."""
_STRUCTURE = ("number", "dual", "depth", "label")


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
    kinds = {row.key: row.source.kind for row in rows}
    entries = [
        _entry(version, position, each, block_ids.get(each.key), kinds.get(each.key))
        for position, each in enumerate(printed(rows))
    ]
    inherited = version.parent.bases if version.parent else {}
    version.freeze(entries, **{**facts, "bases": {**inherited, **facts.get("bases", {})}})
    record_examination(version, text)
    _swap_current(version, replaces)


def _entry(
    version: Version, position: int, wording: Wording, block_id: int | None, kind: Kind | None
) -> Entry:
    block = wording.block or Block(kind or Kind.ACTION)
    state = Entry.State.TRANSLATED if wording.block else Entry.State.GAP
    own = {} if block_id else {name: getattr(block, name) for name in _STRUCTURE}
    return Entry(
        version=version,
        block_id=block_id,
        key=wording.key,
        position=position,
        state=state if block_id else Entry.State.TARGET_ONLY,
        kind=kind or block.kind,
        text=block.text,
        spans=block.spans,
        extensions=block.extensions,
        note=wording.note,
        by_person=wording.by_person,
        structure={name: value for name, value in own.items() if value},
        **(wording.place._asdict() if wording.place else {}),
    )


def make_current(version: Version, *, replaces: int | None) -> None:
    if not version.frozen_at:
        raise Conflict(phrase("{version} is not written yet.", version=version))
    if not _swap_current(version, replaces):
        raise Conflict(
            phrase("The current version changed in the meantime. Look at it, then try again.")
        )


def _swap_current(version: Version, expected: int | None) -> bool:
    announce(version.translation.work_id, version.translation_id)
    unmoved = Translation.objects.filter(pk=version.translation_id, current_id=expected)
    moved = bool(unmoved.update(current=version))
    version.translation.refresh_from_db(fields=["current"])
    return moved


def version_rows(version: Version, *sections: int) -> list[Row]:
    """A written version beside its source, whole or for some sections."""
    if not version.frozen_at:
        raise Conflict(phrase("{version} is not written yet.", version=version))
    identity = ("version", version.pk, version.frozen_at)
    return recall(identity, lambda: _stored_rows(version), *sections)


def _stored_rows(version: Version) -> list[Row]:
    blank = draft_rows(version.draft_id)
    sources = {row.key: row.source for row in blank}
    stored = stored_wordings(version.entries.all(), sources)
    own = {each.key: each for _, each in stored if each.key in sources}
    rows = [
        Row(row.source, row.section, each.block, each.note, each.by_person, each.place)
        for row in blank
        for each in [own[row.key]]
    ]
    return reworded(rows, {each.key: each for _, each in stored if each.key not in sources})


def stored_wordings(
    entries: QuerySet[Entry], sources: Mapping[int, Block]
) -> list[tuple[int, Wording]]:
    """Each entry's version id and wording, in the structure of its source block if it has one."""
    found = []
    fields = ("version", "key", "state", "kind", "text", "spans", "extensions", "structure")
    for stored in entries.values(*fields, "note", "by_person", "host", "rank"):
        key, block = stored["key"], None
        if stored["state"] != Entry.State.GAP:
            block = replace(
                sources.get(key) or Block(Kind(stored["kind"]), key=key, **stored["structure"]),
                text=stored["text"],
                spans=stored_spans(stored["spans"]),
                extensions=tuple(stored["extensions"]),
            )
        place = Place(stored["host"], stored["rank"]) if stored["host"] else None
        wording = Wording(key, block, stored["note"], place, stored["by_person"])
        found.append((stored["version"], wording))
    return found


def as_screenplay(version: Version) -> Screenplay:
    """A version for export. A gap shows its source text under a mark that nobody can miss."""
    rows = version_rows(version)
    sources = {row.key: row.source for row in rows}
    blocks = [each.block or _marked_gap(sources[each.key]) for each in printed(rows)]
    return Screenplay.of(blocks, version.translation.language_code)


def source_screenplay(draft: Draft) -> Screenplay:
    return Screenplay.of([row.source for row in draft_rows(draft.pk)], draft.work.language_code)


def _marked_gap(source: Block) -> Block:
    bracket = "(" * source.text.startswith("(")
    return replace(source, text=f"{bracket}{GAP_MARK} {source.text[len(bracket) :]}", spans=())
