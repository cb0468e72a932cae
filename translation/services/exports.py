"""A version as a file."""

import re
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from translation.errors import BadInput
from translation.formats.options import Options
from translation.formats.writers import get_format, write_screenplay
from translation.models import Version
from translation.screenplay.asterisks import starred
from translation.screenplay.footnotes import with_notes
from translation.screenplay.model import Screenplay
from translation.screenplay.rows import printed
from translation.screenplay.spelling import INFERRED
from translation.services.briefs import brief_of
from translation.services.versions import as_screenplay, source_screenplay, version_rows

BILINGUAL = "bilingual.docx"
# Windows refuses these names whatever follows the dot, and "Con" is Vietnamese for a child.
_DEVICE = re.compile(r"CON|PRN|AUX|NUL|(?:COM|LPT)[\d¹²³]", re.IGNORECASE)


class File(NamedTuple):
    name: str
    media_type: str
    data: bytes


def with_briefs_layout(version: Version, options: Options) -> Options:
    return replace(
        options, layout=options.layout or brief_of(version.translation).get("layout", "")
    )


def revision_base(version: Version) -> Version | None:
    """The version that asterisks count from unless another is chosen: the last draft's last."""
    return next((v for v in reversed(version.lineage()) if v.draft_id != version.draft_id), None)


def for_export(version: Version, *, since: int | None = None, notes: bool = False) -> Screenplay:
    """`since` is the number of the version that asterisks count from, or 0 for no asterisks.

    With no version to count from, the source's own marks are kept.
    """
    script = as_screenplay(version)
    base = revision_base(version) if since is None else None
    if since and not (base := version.translation.versions.filter(number=since).first()):
        raise BadInput(_("There is no version %(number)d.") % {"number": since})
    if base or since == 0:
        earlier = as_screenplay(base) if base else script
        script = Screenplay.of(starred(script.everything(), earlier.everything()), script.language)
    if notes:
        written = (each for each in printed(version_rows(version)) if each.block)
        script = with_notes(script, {w.key: w.note for w in written if w.note != INFERRED})
    return script


def export_version(
    version: Version,
    ending: str,
    options: Options,
    *,
    since: int | None = None,
    notes: bool = False,
) -> File:
    """`ending` is a format's suffix without its dot, or `bilingual.docx`."""
    script = for_export(version, since=since, notes=notes)
    options = with_briefs_layout(version, options)
    suffix = ".docx" if ending == BILINGUAL else f".{ending}"
    media_type = get_format(suffix).media_type
    if ending == BILINGUAL:
        from translation.formats.docx import bilingual

        source = source_screenplay(version.draft)
        data = bilingual.write(source, script, options.resolved(script.language))
    else:
        data = write_screenplay(script, suffix, options)
    return File(f"{file_stem(version)}.{ending}", media_type, data)


def file_stem(version: Version) -> str:
    title = re.sub(r"[^\w ]+", "", version.translation.work.title)[:60].strip() or "script"
    if _DEVICE.fullmatch(title):
        title += "_"
    state = ".incomplete" if version.gaps else ""
    return f"{title}.{version.translation.language_code}.{version}{state}"
