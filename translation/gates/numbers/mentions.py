"""A number as it stands in a text, with everything that it may mean."""

from dataclasses import dataclass
from enum import IntEnum

from translation.languages.numerals.table import Value
from translation.languages.numerals.units import WEEKDAY, Unit

Reading = tuple[str, Value]
"""A dimension, or nothing for a bare number, and a value in that dimension's base unit."""


class Certainty(IntEnum):
    HINT = 0
    """It can account for a number on the other side, and is never at fault itself."""
    AMBIGUOUS = 1
    """It may be an everyday word, so it is at fault only if its unit bears that out."""
    LIKELY = 2
    """As ambiguous, but worth a warning when the other side lacks it."""
    SURE = 3


@dataclass(eq=False, slots=True)
class Mention:
    start: int
    end: int
    value: Value
    certainty: Certainty = Certainty.SURE
    units: tuple[Unit, ...] = ()
    """More than one if the word is ambiguous, as `pounds` is."""
    also: tuple[Reading, ...] = ()
    """Less likely readings. They match the other side's main ones, but not each other."""
    clock: int | None = None
    """The time that it may tell, in minutes after twelve."""
    parts: tuple["Mention", ...] = ()
    """What is compared instead if the whole has no counterpart."""
    digits: str = ""
    """How it is written, if in digits."""
    scale: int = 1
    """The word that multiplies it, which the start of a range may share."""
    ordinal: bool = False
    rounded: bool = False
    key: int = 0
    quote: str = ""

    def excuse(self) -> None:
        """Make it a hint, with its parts."""
        for each in (self, *self.parts):
            each.certainty = Certainty.HINT

    @property
    def sure(self) -> bool:
        return self.certainty is Certainty.SURE

    @property
    def likely(self) -> bool:
        return self.certainty >= Certainty.LIKELY

    @property
    def stray(self) -> bool:
        """Whether it is a doubtful word that nothing supports, such as a lone `một`."""
        is_plain = not (self.units or self.parts or self.value % 1)
        return (
            is_plain and not self.likely and (self.value <= 10 or self.certainty is Certainty.HINT)
        )

    @property
    def dimensions(self) -> set[str]:
        return {unit.dimension for unit in self.units}

    @property
    def readings(self) -> list[Reading]:
        readings = [(unit.dimension + unit.system, self.value * unit.size) for unit in self.units]
        if self.units != (WEEKDAY,):  # Monday is not a two.
            readings.append(("", self.value))
        if self.clock is not None:
            readings.append(("clock", self.clock))
        return readings


def clock(hour: Value, minutes: Value) -> int | None:
    """Minutes after twelve, if these can be a time of day."""
    if hour % 1 or minutes % 1 or not (0 <= hour <= 24 and -60 < minutes < 60):
        return None
    return int(hour * 60 + minutes) % 720
