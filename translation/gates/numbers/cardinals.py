"""The value of one number, in digits, words or both: `1억 2,500만`, `hai triệu rưỡi`."""

import re
from fractions import Fraction
from typing import NamedTuple

from translation.gates.numbers.lexicon import Lexicon
from translation.gates.numbers.mentions import Mention, Reading, clock
from translation.languages.numerals.table import Numerals, Value

_MOST_WORDS = 40
_GROUPED = re.compile(r"(?!0)(\d{1,3}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class _Term(NamedTuple):
    value: Value
    scale: int
    """The largest word that multiplied it."""
    room: int
    """What is added to it must be less than this."""


class _Step(NamedTuple):
    """The number as it stands after one more word."""

    end: int
    word: str
    terms: tuple[_Term, ...]
    connected: bool = False
    can_end: bool = True


def read_cardinal(text: str, start: int, lexicon: Lexicon) -> Mention | None:
    """The longest number that starts here, without its unit."""
    table = lexicon.table
    steps = _steps(text, start, lexicon)
    while steps and not _ends_well(text, steps[-1], lexicon):
        steps.pop()
    if not steps:
        return None
    also: list[Reading] = []
    if len(steps) > 1 and _may_be_suffix(text, steps[-1], lexicon):
        also += [("", value) for value in _totals(steps.pop(), table)]
    last = steps[-1]
    value, *others = _totals(last, table)
    mention = Mention(start, last.end, value, scale=last.terms[-1].scale)
    mention.ordinal = last.word in table.ordinals
    also += [("", other) for other in others]
    if (first := steps[0].word)[0].isdecimal():
        mention.digits = first
        if len(last.terms) == 1:
            also += [("", other * mention.scale) for other in _digit_values(first, table)[1:]]
        if len(steps) == 2 and last.word in table.only_counted:
            if not lexicon.unit.match(text, last.end):
                also.append(("", steps[0].terms[0].value))  # 5만 may be "only five".
        elif len(steps) == 1:
            _split_digits(mention)
    mention.also = tuple(also)
    return mention


def _steps(text: str, start: int, lexicon: Lexicon) -> list[_Step]:
    table = lexicon.table
    steps: list[_Step] = []
    terms: tuple[_Term, ...] = ()
    in_digits = text[start].isdecimal()
    position, connected = start, False
    while len(steps) < _MOST_WORDS and (atom := lexicon.atom.match(text, position)):
        word, can_end = atom[0], True
        if word in table.scales:
            if connected or (steps and steps[-1].word in table.never_scaled):
                break
            grown = _multiply(terms, table.scales[word])
            if grown is None and len(steps) > 1 and terms[-1].scale == 1:
                steps.pop()  # In "two hundred three hundred", the three starts another number.
        elif atom["digits"]:
            # "만 18세" is an age, not 10,018.
            grown = _add(terms, _digit_values(word, table)[0], 0) if in_digits else None
        else:
            grown = _add_word(terms, word, table)
            # After digits, a word belongs only if a scale follows: "2천오백", but "2천이 넘는".
            can_end = not in_digits or word in table.tails
            can_end = can_end and not (steps and word in table.articles)
        if grown is None:
            break
        terms = grown
        steps.append(_Step(atom.end(), word, terms, connected, can_end))
        if word in table.ordinals:
            break
        if half := lexicon.half.match(text, atom.end()):
            terms = (*terms, _Term(Fraction(terms[-1].scale, 2), 1, 0))
            steps.append(_Step(half.end(), half[0], terms, connected=True))
        gap = lexicon.gap.match(text, steps[-1].end)
        assert gap, "a gap may be empty"
        position, connected = gap.end(), bool(gap["connector"])
        if (connected and terms[-1].scale < 100) or (in_digits and gap[0] == "-"):
            break
    return steps


def _add_word(terms: tuple[_Term, ...], word: str, table: Numerals) -> tuple[_Term, ...] | None:
    value = table.ordinals.get(word) or table.words[word]
    if word in table.tails and len(terms) == 1 and terms[0].value in range(2, 10):
        return (_Term(terms[0].value * 10 + value, 1, 0),)
    if terms and (value < 1 or value % 1):
        return None
    return _add(terms, value, 10 if value in range(10, 100, 10) else 0)


def _add(terms: tuple[_Term, ...], value: Value, room: int) -> tuple[_Term, ...] | None:
    if terms and value >= terms[-1].room:
        return None
    return (*terms, _Term(value, 1, room))


def _multiply(terms: tuple[_Term, ...], scale: int) -> tuple[_Term, ...] | None:
    larger = tuple(term for term in terms if term.scale >= scale)
    smaller = terms[len(larger) :]
    value = (sum(term.value for term in smaller) if smaller else 1) * scale
    if larger and value >= larger[-1].room:
        return None
    return (*larger, _Term(value, scale, 0 if scale == 12 else scale))


def _ends_well(text: str, step: _Step, lexicon: Lexicon) -> bool:
    if not step.can_end:
        return False
    if step.word[0].isdecimal():
        return True
    return bool(lexicon.edge.match(text, step.end) or lexicon.unit.match(text, step.end))


def _may_be_suffix(text: str, step: _Step, lexicon: Lexicon) -> bool:
    """Whether the last word is rather a unit or particle: `hai mươi năm`, `십일`, `백이`."""
    if step.word in lexicon.table.per and not step.connected:
        return len(step.terms) > 1 and step.terms[-2].scale >= 100
    if step.connected or lexicon.unit.match(text, step.end):
        return False
    return step.word in lexicon.after or (
        step.terms[-1].scale == 1 and bool(lexicon.ending.fullmatch(step.word))
    )


def _totals(step: _Step, table: Numerals) -> list[Value]:
    """The likeliest value first. Speakers drop a last scale: `hai triệu tư`, `1억 5천`."""
    *head, last = step.terms
    total = sum(term.value for term in step.terms)
    if not head or step.connected:
        return [total]
    if table.drops_last_scale and last.value < 10 and head[-1].scale >= 100:
        return [total - last.value + last.value * (head[-1].scale // 10), total]
    tail = total - head[0].value
    if head[0].scale > table.group > tail:
        return [total, head[0].value + tail * (head[0].scale // table.group)]
    return [total]


def _digit_values(digits: str, table: Numerals) -> list[Value]:
    """The likeliest value first. Either mark is read as decimal where it cannot be grouping."""
    if digits.isdecimal():
        return [int(digits)]
    pieces = re.split("[.,]", digits)
    decimal = Fraction(int("".join(pieces)), 10 ** len(pieces[-1]))
    if not (grouped := _GROUPED.fullmatch(digits)):
        return [decimal if len(pieces) == 2 else int("".join(pieces))]
    if grouped[3]:
        return [decimal]
    whole = int("".join(pieces))
    if len(pieces) > 2 or grouped[2] != table.decimal_mark or digits.endswith("00"):
        return [whole]
    # English commas are common in writing that has a decimal comma, but not the reverse.
    return [whole, decimal] if grouped[2] == "," else [decimal]


def _split_digits(mention: Mention) -> None:
    """Marks may also part a time (`7.30`), a date (`3.4.2018`) or a list (`1,2,3`)."""
    pieces = re.split("[.,]", mention.digits)
    if len(pieces) == 1 or _GROUPED.fullmatch(mention.digits):
        return
    if len(pieces) > 2:
        mention.parts = tuple(
            Mention(mention.start, mention.end, int(piece), digits=piece) for piece in pieces
        )
    elif len(pieces[1]) == 2 and "." in mention.digits:
        mention.clock = clock(int(pieces[0]), int(pieces[1]))
