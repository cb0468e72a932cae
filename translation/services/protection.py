"""The blocks that a model may change only where a person's note points."""

from collections.abc import Iterable, Sequence

from translation.models import Translation
from translation.screenplay.rows import Row
from translation.screenplay.scenes import Scene
from translation.screenplay.wordings import content, wordings_of, words_digest
from translation.services.versions import version_rows


def marks_of(translation: Translation) -> dict[int, str]:
    """By scene, the digest of the words that were marked done."""
    latest = dict(translation.scene_marks.values_list("scene", "digest"))
    return {scene: digest for scene, digest in latest.items() if digest}


def done_scenes(translation: Translation, scenes: Iterable[Scene]) -> list[Scene]:
    marks = marks_of(translation)
    return [scene for scene in scenes if scene.key in marks and marks[scene.key] == scene.digest]


def protected_keys(translation: Translation, rows: Sequence[Row]) -> set[int]:
    """What a person wrote or chose, marked done, or approved in the same words."""
    marks = dict(translation.scene_marks.values_list("scene", "blocks")).values()
    approved = translation.versions.filter(approval__isnull=False).order_by("approval").last()
    if not (marks or approved):
        rows = [row for row in rows if row.by_person or row.added]
    wordings = {key: each for key, each in wordings_of(rows).items() if each.block}
    keys = {key for key, each in wordings.items() if each.by_person}
    marked = ((int(key), digest) for blocks in marks for key, digest in blocks.items())
    keys.update(k for k, digest in marked if k in wordings and words_digest(wordings[k]) == digest)
    if approved:
        signed = wordings_of(version_rows(approved))
        keys.update(k for k, w in wordings.items() if content(w)[:1] == content(signed.get(k))[:1])
    return keys
