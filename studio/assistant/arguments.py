"""From a tool's arguments to the rows and files that they name."""

import os
from pathlib import Path
from typing import Annotated, TypeVar

from django.db.models import Model
from pydantic import Field

from translation.errors import BadInput, Conflict
from translation.formats.readers import file_bytes, read_screenplay
from translation.models import Version
from translation.screenplay.model import Screenplay

M = TypeVar("M", bound=Model)

FilePath = Annotated[str, Field(description="An absolute path.", pattern=r"^[^\x00]+$")]
LanguageCode = Annotated[str, Field(description="Such as ko or vi. Empty detects it.")]
Prose = Annotated[bool, Field(description="Read paragraphs as action, as for a treatment.")]
Override = Annotated[str, Field(description="Why to go on although the tone-mark check fails.")]
VersionId = Annotated[int, Field(description="An id from list_versions, not a version's number.")]


def stored(model: type[M], pk: int, what: str) -> M:
    found = model._default_manager.filter(pk=pk).first()
    if found is None:
        raise BadInput(f"There is no {what} with the id {pk}.")
    return found


def written_version(pk: int) -> Version:
    version = stored(Version, pk, "version")
    if not version.frozen_at:
        raise Conflict(f"{version} is not written yet.")
    return version


def bytes_at(path: str) -> bytes:
    # Reading a pipe or a device would hold this thread for ever.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (Path's can raise)
        raise BadInput(f"Cannot read {path}: it is not an ordinary file.")
    return file_bytes(Path(path))


def script_at(path: str, language: str, prose: bool, override: str) -> Screenplay:
    script = read_screenplay(bytes_at(path), Path(path).name, language=language, prose=prose)
    stops = [check.message for check in script.checks if check.stops]
    if stops and not override.strip():
        raise BadInput(f"{' '.join(stops)} To go on anyway, give a reason in `override`.")
    return script
