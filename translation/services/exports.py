"""A version as a file."""

import re
from dataclasses import replace
from typing import NamedTuple

from translation.formats.options import Options
from translation.formats.writers import get_format, write_screenplay
from translation.models import Version
from translation.services.briefs import brief_of
from translation.services.versions import as_screenplay, source_screenplay

BILINGUAL = "bilingual.docx"


class File(NamedTuple):
    name: str
    media_type: str
    data: bytes


def with_briefs_layout(version: Version, options: Options) -> Options:
    return replace(
        options, layout=options.layout or brief_of(version.translation).get("layout", "")
    )


def export_version(version: Version, ending: str, options: Options) -> File:
    """`ending` is a format's suffix without its dot, or `bilingual.docx`."""
    script = as_screenplay(version)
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
    state = ".incomplete" if version.gaps else ""
    return f"{title}.{version.translation.language_code}.{version}{state}"
