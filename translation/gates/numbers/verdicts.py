"""What the numbers that have no equal in a passage amount to: a conflict, a doubt or nothing."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from translation.gates.base import Finding, Severity
from translation.gates.numbers.conversions import conversion, rounds_to
from translation.gates.numbers.matching import Matching, Pair, every_reading
from translation.gates.numbers.mentions import Certainty, Mention
from translation.languages.numerals import Numerals, units

_NEIGHBOURS = 12
"""How far from its own place a number's counterpart is sought, which keeps the work linear."""
_PHYSICAL = frozenset({"length", "area", "mass", "volume"})
_NAMED = frozenset({"month", "weekday"})
_ROUND = frozenset(10**power for power in range(1, 13))

_CONFLICT = "The source has “{source}”, but the translation has “{target}”. Use the source's value."
_DOUBT = "The source has “{source}” where the translation has “{target}”. Check that it is meant."
_UNIT = "“{target}” keeps the number of “{source}” but changes its unit. Keep the source's unit."
_UNDECLARED = (
    "“{target}” converts “{source}”, but the brief does not allow converting {kind}. "
    "Keep the source's figure, or ask the producer to allow it."
)
_ABSENT = "The source has “{source}”, which is not in the translation. Restore it if it matters."
_ADDED = "The translation has “{target}”, which is not in the source. Remove it unless it is meant."


@dataclass(frozen=True)
class Judge:
    tables: tuple[Numerals, Numerals]
    converts: Collection[str]

    def compare(
        self, source: Sequence[Mention], target: Sequence[Mention]
    ) -> tuple[int, list[Finding]]:
        """How many numbers were examined, and what is wrong with them."""
        matching = Matching(source, target)
        matching.pair_equals()
        findings = list(self._conversions(matching, source))
        matching.split_compounds()
        matching.pair_equals()
        findings += filter(None, map(self._changed_unit, matching.pairs))

        # A number may be said fewer or more times, and "두세" answers both "two" and "three".
        in_source, in_target = every_reading(source), every_reading(target)
        absent = {m for m in matching.source if in_target.isdisjoint(m.readings)}
        added = {m for m in matching.target if in_source.isdisjoint(m.readings)}

        def is_conflict(old: Mention, new: Mention) -> bool:
            if old in absent and new in added:
                return _are_rivals(old, new)
            # A repeat is weaker evidence, since "Two! Two!" may be said once or three times.
            is_written = bool(old.digits and new.digits) or _share_unit(old, new)
            return (old in absent or new in added) and is_written and _are_rivals(old, new)

        rivals: list[Pair] = []
        for test in (lambda a, b: _share_unit(a, b) and is_conflict(a, b), is_conflict):
            rivals += _pair_off(matching.source, matching.target, test)
            matching.remove(rivals)
        findings += [self._conflict(old, new) for old, new in rivals]

        # The other parts of a compound that is at fault need no finding of their own.
        old_quotes = {old.quote for old, _ in rivals}
        new_quotes = {new.quote for _, new in rivals}
        findings += [
            Finding("warn", old.key, _ABSENT.format(source=old.quote))
            for old in matching.source
            if old.sure and old in absent and old.quote not in old_quotes
        ]
        findings += [
            Finding("warn", new.key, _ADDED.format(target=new.quote), new.quote)
            for new in matching.target
            if new.sure and new in added and new.quote not in new_quotes
        ]
        examined = max(sum(m.sure for m in source), sum(m.sure for m in target), len(rivals))
        findings = list(dict.fromkeys(findings))
        return max(examined, len(findings)), findings

    def _conversions(self, matching: Matching, source: Sequence[Mention]) -> Iterator[Finding]:
        def converts(old: Mention, new: Mention) -> bool:
            return (old.sure or new.sure) and conversion(old, new, self.tables) is not None

        pairs = _pair_off(matching.source, matching.target, converts)
        matching.remove(pairs)
        # A conversion may also stand beside the original: "21평 (70 m²)".
        kept = {old for old, _ in matching.pairs if old.sure and old.dimensions - {"time", "floor"}}
        glosses = _pair_off([old for old in source if old in kept], matching.target, converts)
        matching.remove(glosses)
        for old, new in pairs + glosses:
            kind = conversion(old, new, self.tables)
            if kind != "free" and kind not in self.converts:
                message = _UNDECLARED.format(source=old.quote, target=new.quote, kind=kind)
                yield Finding("warn", new.key, message, new.quote)

    def _changed_unit(self, pair: Pair) -> Finding | None:
        """The same figure of another unit: 21평 is not 21 m²."""
        old, new = pair
        shared = old.dimensions & new.dimensions
        if not (shared and old.sure and new.sure) or old.value != new.value:
            return None
        if any(a.size == b.size for a, b in product(old.units, new.units)):
            return None
        if conversion(old, new, self.tables):
            return None
        # In words it may be an idiom, and the words for times and currencies have other senses.
        is_sure = old.digits and new.digits and shared <= _PHYSICAL
        return _finding("block" if is_sure else "warn", _UNIT, old, new)

    def _conflict(self, old: Mention, new: Mention) -> Finding:
        is_doubtful = (
            _is_hyperbole(old, new)
            or _is_rounding(old, new)
            or _is_rounding(new, old)
            or _drops_scale(old, new, self.tables[0])
            or _drops_scale(new, old, self.tables[1])
        )
        if is_doubtful:
            return _finding("warn", _DOUBT, old, new)
        return _finding("block", _CONFLICT, old, new)


def _finding(severity: Severity, message: str, old: Mention, new: Mention) -> Finding:
    return Finding(severity, new.key, message.format(source=old.quote, target=new.quote), new.quote)


def _pair_off(
    source: Sequence[Mention], target: Sequence[Mention], test: Callable[[Mention, Mention], bool]
) -> list[Pair]:
    taken: dict[Mention, Mention] = {}
    for index, new in enumerate(target):
        middle = index * len(source) // len(target)
        nearby = source[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]
        if old := next((old for old in nearby if old not in taken and test(old, new)), None):
            taken[old] = new
    return list(taken.items())


def _share_unit(old: Mention, new: Mention) -> bool:
    return not set(old.units).isdisjoint(new.units)


def _are_rivals(old: Mention, new: Mention) -> bool:
    """Whether both are surely numbers, and could be numbers of the same thing."""
    doubtful, other = sorted((old, new), key=lambda mention: mention.certainty)
    if not other.sure or doubtful.certainty is Certainty.HINT:
        return False
    if not doubtful.sure:
        # "One" is also an article, and "a second" is no length of time.
        is_article = doubtful.value == 1 and (not other.digits or "count" in other.dimensions)
        return _share_unit(old, new) and not is_article
    if old.units and new.units:
        return not _kinds(old).isdisjoint(_kinds(new))
    if named := [mention for mention in (old, new) if mention.units]:
        return not named[0].dimensions <= _NAMED or "month" in named[0].dimensions
    return True


def _kinds(mention: Mention) -> set[str]:
    """Dates, times and bare counters are told apart too loosely to rule a conflict out."""
    loose = {"calendar", "time", "count"}
    return {"loose" if dimension in loose else dimension for dimension in mention.dimensions}


def _is_hyperbole(old: Mention, new: Mention) -> bool:
    """What is said "a thousand times" in English is said a hundred times in Korean."""
    is_amount = old.digits or "money" in old.dimensions | new.dimensions
    is_times = units.TIMES in old.units + new.units
    is_figure = is_times or not (new.digits or old.units or new.units)
    return not is_amount and is_figure and {old.value, new.value} <= _ROUND


def _is_rounding(exact: Mention, rough: Mention) -> bool:
    if not rough.rounded or exact.rounded:
        return False
    return rounds_to(exact.value, rough.value)


def _drops_scale(short: Mention, full: Mention, table: Numerals) -> bool:
    """A price of "hai trăm" is 200,000 đồng, and one of "오백" is five million won."""
    if short.units or short.value >= table.group or full.dimensions - {"money"}:
        return False
    if short.digits and not full.units:
        return False
    return any(short.value * scale == full.value for scale in table.unspoken_scales)
