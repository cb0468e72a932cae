"""What the studio knows about a language's numbers. Everything is in lower case."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from translation.languages.numerals.units import Unit

Value = Fraction | int
NEVER = "(?!)"


class Fixed(NamedTuple):
    """A word that holds a number but takes no part in longer ones: `April`, `twice`, `이틀`."""

    values: tuple[Value, ...]
    unit: Unit | None = None
    sure: bool = False


def counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    """Number words in counting order. Spaces part the values, and `|` a value's spellings."""
    return {
        spelling.replace("_", " "): start + index * step
        for index, spellings in enumerate(words.split())
        for spelling in spellings.split("|")
    }


def named(values: Mapping[str, int], unit: Unit | None, *, sure: bool) -> dict[str, Fixed]:
    return {word: Fixed((value,), unit, sure) for word, value in values.items()}


def hints(words: str, *values: Value, unit: Unit | None = None) -> dict[str, Fixed]:
    """Words that may be translated with one of these numbers, or with none."""
    return dict.fromkeys(words.split("|"), Fixed(values, unit))


@dataclass(frozen=True)
class Links:
    """Patterns for all that stands between two numbers which belong together."""

    range: str
    over: str
    """Numerator, then denominator."""
    point: str
    under: str = NEVER
    """Denominator, then numerator."""
    past: str = NEVER
    """Minutes, then the hour that they follow."""
    to: str = NEVER
    """Minutes, then the hour that they precede."""
    less: str = NEVER
    """An hour, then the minutes that it is short of."""
    short: str = NEVER
    """What follows an hour and its minutes when they count backwards."""


@dataclass(frozen=True, eq=False)
class Numerals:
    words: Mapping[str, Value]
    """The words that add up."""
    scales: Mapping[str, int]
    """The words that multiply."""
    fixed: Mapping[str, Fixed]
    after: Mapping[Unit, str]
    """What follows a number, with `|` between spellings. A spelling may have several units."""
    links: Links
    currency: Unit
    """What an amount is in when the speaker does not say."""
    ambiguous: frozenset[str]
    """Numbers that are also everyday words, whatever follows them."""
    not_numbers: str
    """A pattern for phrases that only start like a number."""
    half: str
    """A pattern for "and a half", after a number or its unit."""
    vague: str
    """A pattern for what makes the number word after it a name or a loose amount."""
    roughly: str
    """A pattern for what shows that the number after it is rounded."""
    roughly_after: str = NEVER
    before: Mapping[Unit, str] = field(default_factory=dict)
    ordinals: Mapping[str, int] = field(default_factory=dict)
    """Those that can end a longer number."""
    abbreviations: Mapping[str, int] = field(default_factory=dict)
    """Scales that only follow digits."""
    need_counter: frozenset[str] = frozenset()
    """Numbers that are also everyday words, unless a counter or unit follows."""
    usually: frozenset[str] = frozenset()
    """The same, but more often numbers than not."""
    confirms: str = NEVER
    """A pattern for an ambiguous word, looking around it for what shows it to be a number."""
    pronouns: str = NEVER
    """The same for a two that only points at people, and so comes and goes in translation."""
    not_units: str = NEVER
    """A pattern for what follows a number like a unit, but is none."""
    only_counted: frozenset[str] = frozenset()
    """Words so common that they are passed over unless a unit goes with them."""
    never_scaled: frozenset[str] = frozenset()
    """Numbers that no scale multiplies: 둘만 is "only two", not 20,000."""
    articles: frozenset[str] = frozenset()
    """Words for one that can start a number but not end it."""
    per: frozenset[str] = frozenset()
    """Words for one that, after a large scale, start a rate: `mười triệu một tháng`."""
    tails: frozenset[str] = frozenset()
    """Last digits that let a speaker drop the word for ten, as in `hai lăm`."""
    code: str = NEVER
    """A pattern for digits that are read out one by one and written as one word."""
    connector: str = NEVER
    """A pattern for what may stand between a scale and the rest: the `and` of 105."""
    endings: str = ""
    """A pattern for what may be attached to a number or its unit."""
    infix: str = NEVER
    """A pattern for what may stand between a number and its unit."""
    glued: bool = False
    """Whether the words of a number, and its counter, are written without spaces."""
    decimal_mark: str = "."
    group: int = 1000
    """The step between the large scales."""
    drops_last_scale: bool = False
    """Whether one digit after a scale is a tenth of it: `hai triệu tư` is 2,400,000."""
    unspoken_scales: tuple[int, ...] = ()
    """What speakers leave off a price."""
    slang_scales: Mapping[str, int] = field(default_factory=dict)
    """Counters that are also slang for an amount: `hai củ` is two bulbs, or two million."""
    idioms: str = NEVER
    """A pattern for sayings whose numbers count nothing."""
    school_years: Mapping[str, int] = field(default_factory=dict)
    """Schools whose years are counted afresh, and how many years come before each."""
    emergency: frozenset[int] = frozenset()
    """Telephone numbers that a translator may exchange for the audience's own."""
    has_ground_floor: bool = False
    """Whether some speakers start counting floors above the ground."""
