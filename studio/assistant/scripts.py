"""Finding a script, and reading it."""

from typing import Any

from studio.assistant.arguments import (
    FilePath,
    LanguageCode,
    Override,
    Prose,
    VersionId,
    script_at,
    stored,
    written_version,
)
from studio.assistant.paging import Start, page
from studio.presenters.script_data import script_data
from translation.models import Draft, Translation, Version, Work
from translation.screenplay.model import scene_indexes
from translation.screenplay.rows import Row, rank_of
from translation.services.drafts import draft_rows
from translation.services.versions import version_rows


def list_works(start: Start = 0) -> dict[str, Any]:
    """List the studio's works, newest first, each with its drafts and translations."""
    works = Work.objects.prefetch_related("drafts", "translations")
    return page("works", list(map(_work_data, works)), start)


def list_versions(translation_id: int, start: Start = 0) -> dict[str, Any]:
    """List a translation's versions, oldest first. One that is not `written` cannot be read yet."""
    translation = stored(Translation, translation_id, "translation")
    return page("versions", list(map(_version_data, translation.versions.defer("bases"))), start)


def read_file(
    path: FilePath,
    language: LanguageCode = "",
    prose: Prose = False,
    override: Override = "",
    start: Start = 0,
) -> dict[str, Any]:
    """Read a screenplay file as blocks, a page at a time. Nothing is stored.

    It may be Fountain, plain text, FDX, PDF, DOCX, HWP or HWPX.
    """
    data = script_data(script_at(path, language, prose, override))
    return data | page("blocks", data["blocks"], start)


def read_draft(draft_id: int, start: Start = 0) -> dict[str, Any]:
    """Read a stored draft of a work's source, a page at a time."""
    draft = stored(Draft, draft_id, "draft")
    rows = draft_rows(draft.pk)
    blocks = list(map(_source_data, rows, scene_indexes(row.source for row in rows)))
    return {"language": draft.work.language_code, **page("blocks", blocks, start)}


def read_version(version_id: VersionId, start: Start = 0) -> dict[str, Any]:
    """Read a stored version beside its source, block by block, a page at a time.

    A block whose `translation` is null is a gap. `added` holds blocks that have no source.
    """
    version = written_version(version_id)
    translation, rows = version.translation, version_rows(version)
    blocks = list(map(_row_data, rows, scene_indexes(row.source for row in rows)))
    return {
        "version": _version_data(version),
        "from": translation.work.language_code,
        "to": translation.language_code,
        **page("blocks", blocks, start),
    }


def _work_data(work: Work) -> dict[str, Any]:
    return {
        "id": work.pk,
        "title": work.title,
        "language": work.language_code,
        "drafts": [
            {"id": draft.pk, "number": draft.number, "file": draft.file_name}
            for draft in work.drafts.all()
        ],
        "translations": [
            {"id": each.pk, "language": each.language_code, "current_version_id": each.current_id}
            for each in work.translations.all()
        ],
    }


def _version_data(version: Version) -> dict[str, Any]:
    return {
        "id": version.pk,
        "number": version.number,
        "draft_id": version.draft_id,
        "parent_id": version.parent_id,
        "origin": version.origin,
        "written": version.frozen_at is not None,
        "current": version.pk == version.translation.current_id,
        "gaps": version.gaps,
        "engine": version.answered_engine,
        "model": version.answered_model,
    }


def _source_data(row: Row, scene: int) -> dict[str, Any]:
    return {"id": row.key, "kind": row.source.kind, "scene": scene, "source": row.source.shown}


def _row_data(row: Row, scene: int) -> dict[str, Any]:
    data = _source_data(row, scene) | {"translation": row.target.shown if row.target else None}
    if row.note:
        data["translators_note" if row.target else "why_gap"] = row.note
    if row.added:
        data["added"] = [
            {
                "id": each.key,
                "kind": each.block.kind,
                "translation": each.block.shown,
                "place": "before" if rank_of(each) < 0 else "after",
            }
            for each in row.added
            if each.block
        ]
    return data
