"""Finding the numbers in a text, with their units and how sure each is to be a number."""

import re
from collections.abc import Iterator
from fractions import Fraction

from translation.gates.numbers.cardinals import read_cardinal
from translation.gates.numbers.compounds import join
from translation.gates.numbers.lexicon import Lexicon, lexicon_for
from translation.gates.numbers.mentions import Certainty, Mention, Reading, clock
from translation.languages.numerals import Numerals, units

_SENTENCE_START = re.compile(r"(?:\A|[.!?…:\n(\"“'‘—–-])\s*\Z")
_CALENDAR = frozenset({"month", "weekday"})
_LONGEST_IDIOM = 28
_DIGIT = re.compile(r"\d")


def read_numbers(text: str, table: Numerals, key: int = 0) -> list[Mention]:
    # The dotted capital I is the one letter that lower-casing makes longer, which moves offsets.
    folded = text.replace("İ", "I").lower()
    mentions = join(list(_simple(text, folded, lexicon_for(table))), folded, table)
    for mention in mentions:
        # A part quotes its whole, so that a finding shows "7:30" and not "30".
        for each in (mention, *mention.parts):
            each.key, each.quote = key, text[mention.start : mention.end]
    _excuse_idioms(mentions, folded, lexicon_for(table))
    return mentions


def _excuse_idioms(mentions: list[Mention], folded: str, lexicon: Lexicon) -> None:
    for mention in mentions:
        if mention.certainty is not Certainty.HINT:
            start, end = max(0, mention.start - _LONGEST_IDIOM), mention.end + _LONGEST_IDIOM
            nearby = lexicon.idiom.finditer(folded, start, end)
            if any(idiom.start() < mention.end and mention.start < idiom.end() for idiom in nearby):
                mention.excuse()


def _simple(text: str, folded: str, lexicon: Lexicon) -> Iterator[Mention]:
    position = 0
    while found := lexicon.start.search(folded, position):
        position = found.end()
        if found["skip"]:
            # The digits of "năm 2018" are still to be read.
            digit = _DIGIT.search(folded, found.start(), position)
            position = digit.start() if digit else position
        elif found["fixed"]:
            yield _fixed(found, folded, lexicon)
        elif found["code"]:
            digits = "".join(str(lexicon.table.words[digit]) for digit in found[0])
            yield Mention(*found.span(), int(digits), Certainty.AMBIGUOUS)
        elif mention := read_cardinal(folded, found.start(), lexicon):
            start, word = mention.start, folded[mention.start : mention.end]
            _take_units(mention, folded, lexicon)
            position = mention.end
            if not mention.digits:
                mention.certainty = _certainty(mention, start, word, folded, lexicon)
                _weigh_capital(mention, text, start, word)
            if years := lexicon.earlier_school_years(folded, start):
                mention.also += (("", mention.value + years),)
            if mention.units or mention.sure or word not in lexicon.table.only_counted:
                mention.also += tuple(_other_readings(mention))
                yield mention


def _fixed(found: re.Match[str], folded: str, lexicon: Lexicon) -> Mention:
    (value, *others), unit, sure = lexicon.fixed[found[0]]
    start, end = found.span()
    mention = Mention(start, end, value, Certainty.SURE if sure else Certainty.HINT)
    mention.units = (unit,) if unit else ()
    mention.also = tuple(("", other) for other in others)
    if not sure and unit is units.MONTH_NAME:
        dated = _DIGIT.search(folded, max(0, start - 5), end + 3)
        mention.certainty = Certainty.SURE if dated else Certainty.AMBIGUOUS
    return mention


def _take_units(mention: Mention, folded: str, lexicon: Lexicon) -> None:
    """Extend a mention over its abbreviated scale, its unit and a half after that."""
    mention.start, mention.units = lexicon.prefix(folded, mention.start)
    mention.rounded = lexicon.is_rounded(folded, mention.start, mention.end)
    if mention.digits and (short := lexicon.abbreviation.match(folded, mention.end)):
        scale = lexicon.table.abbreviations[short[1]]
        if short[1] in lexicon.after and not mention.units:
            mention.also += (("", mention.value * scale),)  # "5m" is metres, or else millions.
        else:
            mention.value, mention.scale, mention.end = mention.value * scale, scale, short.end()
            mention.clock = None
    found = lexicon.unit.match(folded, mention.end)
    if not found and mention.digits:
        found = lexicon.attached_unit.match(folded, mention.end)
    if not found:
        return
    if mention.dimensions & _CALENDAR and lexicon.after[found[1]][0].dimension == "time":
        return  # "thứ Hai tuần sau" is next Monday, not two weeks.
    mention.units += lexicon.after[found[1]]
    mention.end = found.end()
    mention.rounded = mention.rounded or lexicon.is_rounded(folded, mention.start, mention.end)
    if half := lexicon.half.match(folded, mention.end):
        mention.value += Fraction(1, 2)
        mention.end = half.end()
    if scale := lexicon.table.slang_scales.get(found[1], 0):
        mention.also += (("", mention.value * scale),)


def _certainty(mention: Mention, start: int, word: str, folded: str, lexicon: Lexicon) -> Certainty:
    table = lexicon.table
    is_vague = lexicon.is_vague(folded, start)
    if mention.value == 0 or (is_vague and word.split()[0] in table.scales):
        return Certainty.HINT
    if lexicon.confirms.match(folded, start):
        return Certainty.SURE
    if mention.value == 2 and lexicon.pronoun.match(folded, start):
        return Certainty.AMBIGUOUS
    # Closed up, a syllable and a counter may be any other word: 오일 is oil.
    is_closed = table.glued and " " not in folded[start : mention.end]
    is_counted = bool(mention.units) and not (is_closed and mention.value < 100)
    if word in table.only_counted and not mention.units:
        return Certainty.HINT
    if word in table.ambiguous or is_vague:
        return Certainty.LIKELY if is_counted and mention.value > 1 else Certainty.AMBIGUOUS
    if word in table.usually and not is_counted:
        return Certainty.AMBIGUOUS if mention.units else Certainty.LIKELY
    if word in table.need_counter and not is_counted:
        return Certainty.AMBIGUOUS
    return Certainty.SURE


def _weigh_capital(mention: Mention, text: str, start: int, word: str) -> None:
    """A capital in the middle of a sentence makes a number word a name: Bà Sáu, thứ Sáu."""
    written = text[start : start + len(word)]
    if not (written.isalpha() and written[0].isupper()):
        return
    if mention.dimensions & _CALENDAR and written.istitle():
        mention.certainty = Certainty.SURE
        if units.WEEKDAY in mention.units:
            mention.units, mention.also = (units.WEEKDAY,), (("", mention.value),)
    elif not mention.units and not _SENTENCE_START.search(text, max(0, start - 4), start):
        mention.certainty = min(mention.certainty, Certainty.AMBIGUOUS)


def _other_readings(mention: Mention) -> Iterator[Reading]:
    value = mention.value
    if units.PERCENT in mention.units and value < 100:
        yield "", Fraction(value, 100)
    if mention.ordinal and value > 2:
        yield "", Fraction(1, value)
    if value in range(1900, 2100):
        yield "", value % 100
    if {units.DECADE, units.CENTURY} & {*mention.units}:
        yield "", value * (10 if units.DECADE in mention.units else 100)
    if units.OCLOCK in mention.units and value in range(13, 25):
        yield "", value - 12
    if value % 1 == Fraction(1, 2) and (time := clock(value // 1, 30)) is not None:
        yield "clock", time
    if len(mention.digits) in (3, 4) and value % 1 == 0:
        is_military = mention.digits[0] == "0" or {units.HOUR, units.OCLOCK} & {*mention.units}
        if is_military and (time := clock(*divmod(value, 100))) is not None:
            yield from (("clock", time), ("", value // 100), ("", Fraction(time, 60)))
