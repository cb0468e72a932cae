"""Numbers that are written as several: times, fractions, ranges, heights, spelled-out codes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from translation.gates.numbers.mentions import Certainty, Mention, clock
from translation.languages.numerals import Numerals, units
from translation.languages.numerals.table import Value

_LONGEST_LINK = 16
_LONGEST_CODE = 12
_DASH = r" ?[-–~∼] ?"
_NEXT_SMALLER = {
    units.HOUR: units.MINUTE,
    units.OCLOCK: units.MINUTE,
    units.MINUTE: units.SECOND,
    units.FOOT: units.INCH,
    units.STONE: units.POUND,
}
_DECIMAL = frozenset({units.METRE, units.KILOGRAM, units.KILOMETRE})


def join(mentions: Sequence[Mention], text: str, table: Numerals) -> list[Mention]:
    joined: list[Mention] = []
    for mention in mentions:
        whole = None
        if joined and mention.start - joined[-1].end <= _LONGEST_LINK:
            whole = _Pair(joined[-1], mention, text, table).whole()
        if whole:
            joined[-1] = whole
        else:
            joined.append(mention)
    return joined


class _Pair:
    """Two neighbouring numbers, and the ways in which they may be one."""

    def __init__(self, first: Mention, second: Mention, text: str, table: Numerals) -> None:
        self.first, self.second, self.text, self.table = first, second, text, table
        self.link = text[first.end : second.start]

    def whole(self) -> Mention | None:
        self._share_range()
        self._infer_units()
        rules: tuple[Callable[[], Mention | None], ...] = (self._code,)
        if not self.first.parts:
            rules = (self._time, self._measure, self._decimal, self._fraction, self._code)
        return next(filter(None, (rule() for rule in rules)), None)

    def _linked(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.link))

    def _compound(self, value: Value) -> Mention:
        first, second = self.first, self.second
        return Mention(
            first.start,
            second.end,
            value,
            max(first.certainty, second.certainty),
            parts=(*(first.parts or (first,)), *(second.parts or (second,))),
            digits=first.digits,
            rounded=first.rounded,
        )

    def _share_range(self) -> None:
        """In "3 to 4 million dollars", the three is of million dollars too."""
        first, second = self.first, self.second
        if not self._linked(f"{self.table.links.range}|{_DASH}| ?"):
            return
        if first.scale < second.scale and first.value * second.scale < second.value:
            first.also += (("", first.value * second.scale),)
        is_weekday = units.WEEKDAY in first.units + second.units
        if self.link.strip() and first.value < second.value and not is_weekday:
            first.units = first.units or second.units
            second.units = second.units or first.units

    def _infer_units(self) -> None:
        """A number before a month is its day, and two that cannot be a range are a score."""
        first, second = self.first, self.second
        if first.units:
            return
        if units.MONTH_NAME in second.units and self.link == " " and first.value <= 31:
            first.units = (units.DATE,)
        is_short = len(first.digits) == len(second.digits) == 1 and not second.units
        if is_short and first.value >= second.value and self._linked(f"{_DASH}|:"):
            first.units = second.units = (units.THING,)

    def _time(self) -> Mention | None:
        first, second, links = self.first, self.second, self.table.links
        if self.link == ":" and first.digits and len(second.digits) == 2:
            return self._clock(first.value, second.value)
        if self._linked(links.less):
            return self._clock(first.value, -second.value)
        minutes = first.value * 60 if first.value < 1 else first.value
        if self._linked(links.past):
            return self._clock(second.value, minutes)
        may_be_time = minutes % 5 == 0 and second.value <= 12 and second.dimensions <= {"time"}
        if may_be_time and self._linked(links.to):
            # "Five to ten" is a range as well, so it keeps its own parts.
            time = clock(second.value, -minutes)
            return None if time is None else replace(self._compound(Fraction(time, 60)), clock=time)
        is_minutes = not second.units or units.MINUTE in second.units
        if units.OCLOCK in first.units and is_minutes and self._linked(" ?") and second.value:
            is_short = re.compile(links.short).match(self.text, second.end)
            time_of_day = self._clock(first.value, -second.value if is_short else second.value)
            if time_of_day and is_short:
                time_of_day.end = is_short.end()
            return time_of_day
        return None

    def _clock(self, hour: Value, minutes: Value) -> Mention | None:
        if (time := clock(hour, minutes)) is None:
            return None
        hour, minutes = divmod(hour * 60 + minutes, 60)
        whole = self._compound(hour + Fraction(minutes, 60))
        whole.certainty, whole.units, whole.clock = Certainty.SURE, (units.OCLOCK,), time
        part = replace(whole, parts=(), clock=None)
        whole.parts = (replace(part, value=hour, also=(("", hour % 12 or 12),)),)
        if minutes:
            whole.parts += (replace(part, value=minutes, units=(units.MINUTE,)),)
        return whole

    def _measure(self) -> Mention | None:
        """`1시간 30분`, `five foot seven`, `5'7"`, `1m7`, `1tr2`."""
        first, second = self.first, self.second
        if self._linked("['’′] ?") and first.digits and second.digits and second.value < 12:
            return replace(
                self._compound(first.value + Fraction(second.value, 12)), units=(units.FOOT,)
            )
        if not self._linked(r"[ -]?|,? and ") or first.value % 1 or not second.value:
            return None
        for unit in first.units:
            rest = [u for u in second.units if u.dimension == unit.dimension and u.size < unit.size]
            if rest:
                fraction = Fraction(second.value * rest[0].size, unit.size)
            elif second.units or "and" in self.link or second.value % 1 or second.scale > 10:
                continue
            elif unit in _NEXT_SMALLER:
                fraction = Fraction(second.value * _NEXT_SMALLER[unit].size, unit.size)
            elif unit in _DECIMAL:
                fraction = _decimals(second)
            else:
                continue
            if fraction < 1:
                return replace(self._compound(first.value + fraction), units=(unit,))
        if first.scale > 1 and not self.link and first.digits and second.digits:
            value = first.value + _decimals(second) * first.scale
            return replace(self._compound(value), parts=(), units=second.units)
        return None

    def _decimal(self) -> Mention | None:
        first, second = self.first, self.second
        if not self._linked(self.table.links.point) or first.value % 1 or second.value % 1:
            return None
        decimals = _decimals(replace(second, value=second.value // second.scale))
        whole = self._compound((first.value + decimals) * second.scale)
        return replace(whole, units=second.units, parts=())

    def _fraction(self) -> Mention | None:
        first, second, links = self.first, self.second, self.table.links
        is_spelled = second.ordinal and not first.digits and self._linked("[ -]")
        if is_spelled or self._linked(f"{links.over}| ?[/⁄] ?"):
            over, under = first, second
        elif self._linked(links.under):
            over, under = second, first
        else:
            return None
        if not 0 < over.value < under.value or units.WEEKDAY in first.units:
            return None
        whole = self._compound(Fraction(over.value, under.value))
        # The 분 of 3분의 2 is not minutes.
        if not first.units and under is second and second.dimensions - {"count"}:
            whole.units = second.units
        whole.parts = (replace(over, units=()), replace(under, units=(), certainty=whole.certainty))
        return whole

    def _code(self) -> Mention | None:
        """`nineteen eighty-four`, `seven thirty`, `một chín tám tư`, `010-1234-5678`."""
        first, second = self.first, self.second
        pieces = (*(first.parts or (first,)), second)
        if not self._linked("[ -]?") or bool(first.digits) != bool(second.digits):
            return None
        if len(pieces) > _LONGEST_CODE or any(p.value % 1 or p.scale > 10 for p in pieces):
            return None
        if any(piece.value and piece.certainty is Certainty.HINT for piece in pieces):
            return None
        if any(set(piece.units) - {units.RANK} for piece in pieces[:-1]):
            return None
        if first.digits and (len(second.digits) < 3 or not self.link):
            return None
        spelled = "".join(p.digits if p.digits.isdecimal() else str(p.value) for p in pieces)
        whole = replace(self._compound(int(spelled)), units=second.units)
        if len(spelled) in (3, 4) and not first.digits:
            whole.clock = clock(*divmod(whole.value, 100))
            whole.also = (("", Fraction(whole.value, 100)),)  # A price: "two fifty".
            if whole.value in range(1900, 2100) or not pieces[0].likely:
                whole.also += (("", whole.value % 100),)  # A year: "năm tám tám".
        if len(pieces) == 2 and first.value + second.value == 100:
            for piece in pieces:  # Sixty-forty is six to four elsewhere.
                piece.also += (("", Fraction(piece.value, 10)),)
        return whole


def _decimals(mention: Mention) -> Fraction:
    """The value of these digits after a decimal point."""
    places = len(mention.digits) or len(str(mention.value))
    return Fraction(mention.value, 10**places)
