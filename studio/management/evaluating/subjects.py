"""What `evaluate` is pointed at: files, which become a new work, or the studio's own versions."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from agents.pipeline.importing import import_translation
from agents.pipeline.orders import Order
from studio import accounts
from studio.management.base import StetCommand, doubts
from translation.errors import BadInput
from translation.formats.readers import file_bytes
from translation.models import Upload, Version, Work
from translation.services import pairings, uploads
from translation.services.drafts import create_work


@dataclass(frozen=True)
class Subjects:
    """`options["files"]` holds the source and then its translations or, with `--stored`, ids."""

    command: StetCommand
    options: dict[str, Any]
    order: Order

    @cached_property
    def work(self) -> Work:
        if self.options["stored"]:
            return self.versions[0].translation.work
        path = Path(self.options["files"][0])
        script, original = self.command.read_script(path, self.options)
        self.command.warn(doubts(script))
        return create_work(script, path.name, original, override=self.options["override"])

    @cached_property
    def versions(self) -> list[Version]:
        if self.options["stored"]:
            return [_stored(given) for given in self.options["files"]]
        return [self._imported(Path(given)) for given in self.options["files"][1:]]

    def expect(self, fewest: int, most: int, usage: str) -> None:
        """Refuse, before any file is read, a number of translations outside this range."""
        count = len(self.options["files"]) - (not self.options["stored"])
        if not fewest <= count <= most:
            raise BadInput(usage)

    def _imported(self, path: Path) -> Version:
        work, data = self.work, file_bytes(path)
        upload = uploads.receive(
            accounts.owner(),
            path.name,
            data,
            language=self.options["to"],
            prose=self.options["prose"],
            work=work,
            purpose=Upload.Purpose.TRANSLATION,
        )
        if uploads.script_of(upload).language == work.language_code:
            raise BadInput(
                f"{path.name} reads as {work.language.name}, like the source. "
                "If that is wrong, give its language with --to."
            )
        pairings.start(upload, self.options["override"])
        paired = pairings.paired(upload)
        assert paired is not None
        if unsure := len(paired.pairing.questions):
            self.command.warn([f"Places in {path.name} whose source is unsure: {unsure}."])
        version = import_translation(upload, paired.revision, self.order, ())
        if version.gaps:
            self.command.warn([f"Blocks of the source that {path.name} lacks: {version.gaps}."])
        return version


def _stored(given: str) -> Version:
    known = given.isdecimal() and len(given) < 10
    version = Version.objects.filter(pk=given).exclude(frozen_at=None).first() if known else None
    if not version:
        raise BadInput(
            f"There is no finished version {given}. Its id is in its address: /versions/ID/."
        )
    return version
