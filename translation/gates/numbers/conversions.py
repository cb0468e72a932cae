"""Whether two different numbers are one quantity in different units."""

from fractions import Fraction
from itertools import product
from typing import Literal

from translation.gates.numbers.mentions import Mention
from translation.languages.numerals import Numerals, units
from translation.languages.numerals.table import Value
from translation.languages.numerals.units import Unit

Conversion = Literal["units", "money", "free"]
"""What the brief must allow. Anyone may say "a month" for four weeks."""

_CLOSE = Fraction(5, 100)
_CLOSE_IN_TIME = Fraction(8, 100)
_ROUNDEST = Fraction(25, 100)


def conversion(
    source: Mention, target: Mention, tables: tuple[Numerals, Numerals]
) -> Conversion | None:
    """The kind of conversion that turns one into the other, if its arithmetic is right."""
    if not (source.units or target.units):
        return None
    # An amount with no currency is in the speaker's own.
    pairs = product(source.units or (tables[0].currency,), target.units or (tables[1].currency,))
    for old, new in pairs:
        if old.dimension != new.dimension:
            continue
        if old is units.FLOOR:
            if _same_floor(source.value, target.value, tables):
                return "units"
        elif old is units.DEGREE:
            celsius, fahrenheit = sorted(map(Fraction, (source.value, target.value)))
            if -1 <= Fraction((fahrenheit - 32) * 5, 9) - celsius <= 1:
                return "units"
        elif old.dimension == "money":
            if old.system != new.system and _same_money(source.value, old, target.value, new):
                return "money"
        elif old.size != new.size and _same_measure(source.value, old, target.value, new):
            return "free" if old.system == new.system else "units"
    return None


def rounds_to(exact: Value, rounded: Value) -> bool:
    """Whether a figure is the exact one at its own precision: 69.4 to 70, but not to 75."""
    error = abs(Fraction(rounded - exact))
    if not rounded or error > _ROUNDEST * exact:
        return False
    step = Fraction(1, 100)
    while rounded % (step * 10) == 0:
        step *= 10
    if rounded % (step * 5) == 0:
        step *= 5
    return error <= step / 2


def _same_floor(source: Value, target: Value, tables: tuple[Numerals, Numerals]) -> bool:
    if target == source - 1:
        return tables[1].has_ground_floor
    return target == source + 1 and tables[0].has_ground_floor


def _same_money(amount: Value, old: Unit, converted: Value, new: Unit) -> bool:
    least, least_converted = amount * old.size, converted * new.size
    return least <= least_converted * new.swing and least_converted <= least * old.swing


def _same_measure(value: Value, old: Unit, converted: Value, new: Unit) -> bool:
    exact = Fraction(value * old.size, new.size)
    if old.dimension == "time":
        return abs(converted - exact) <= _CLOSE_IN_TIME * exact
    if old.system == new.system:
        return converted == exact
    return abs(converted - exact) <= _CLOSE * exact or rounds_to(exact, converted)
