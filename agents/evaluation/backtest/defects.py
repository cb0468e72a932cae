"""What can be planted in a line."""

from dataclasses import dataclass
from typing import NamedTuple

from translation.phrases import phrase

PARAPHRASE = "paraphrase"


class Defect(NamedTuple):
    label: str
    reported_as: tuple[str, ...]
    """The categories of finding that name it rightly. Any finding in its place finds it."""
    by_code: bool = False


DEFECTS = {
    "emotion": Defect(phrase("Flattened emotion"), ("emotion", "omission", "subtext")),
    "joke": Defect(phrase("Killed joke"), ("joke",)),
    "setup": Defect(phrase("Broken set-up"), ("setup", "ledger")),
    "address": Defect(phrase("Wrong address"), ("address",)),
    "reversal": Defect(phrase("Reversed meaning"), ("meaning", "ledger")),
    "invention": Defect(phrase("Invented detail"), ("invention", "addition")),
    "subtext": Defect(phrase("Subtext said aloud"), ("subtext", "addition")),
    "omission": Defect(phrase("Omitted sentence"), ("omission",), by_code=True),
    "number": Defect(phrase("Changed number"), ("meaning", "ledger"), by_code=True),
    "name": Defect(phrase("Wrong person"), ("meaning", "ledger", "invention"), by_code=True),
}


@dataclass(frozen=True)
class Plant:
    """One changed block, in one of several copies of the translation."""

    copy: int
    key: int
    kind: str
    text: str = ""
    """Empty until the planter has written it."""

    @property
    def is_defect(self) -> bool:
        return self.kind != PARAPHRASE
