"""The defects that code plants. Each gives the line's new text, or nothing if it has no place."""

import re
from collections.abc import Iterable
from random import Random

from translation.gates.numbers.reading import read_numbers
from translation.languages import Language
from translation.languages.numerals import NUMERALS
from translation.languages.terms import find_term
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.search import replaced

FEWEST_WORDS = 3
"""A shorter sentence is often an interjection, which a good translation may drop too."""
_WORDS_OF_A_CLAUSE = 5
_NOT_AN_END = "".join(
    rf"(?<!\b{short})" for short in ("[A-Z]", "[A-Z][a-z]", "vs", "(?:Mrs|Rev)", r"[a-z]\.[a-z]")
)
"""An initial, a title such as Mr or St, and the like of p.m."""
_SENTENCE = re.compile(rf".+?(?:(?:(?<!\.\.){_NOT_AN_END}\.|[?!])\s+|\Z)", re.DOTALL)
_LAST_DIGIT_THAT_COUNTS = re.compile(r"[1-9](?=[0.,]*(?![0-9.,]))")
_ROUND_YEAR = re.compile(r"(?<![0-9])[12]000(?![0-9])")


def omit_sentence(block: Block, random: Random) -> str:
    sentences = _SENTENCE.findall(block.text)
    if len(sentences) == 1:
        return _omit_clause(block.text, random)
    weighty = [each for each in sentences if len(each.split()) >= FEWEST_WORDS]
    if not (said_once := [each for each in weighty if block.text.count(each.strip()) == 1]):
        return ""
    sentences.remove(random.choice(said_once))
    return "".join(sentences).strip()


def _omit_clause(text: str, random: Random) -> str:
    """For prose whose paragraphs are one sentence each. The last clause holds a Korean verb."""
    clauses = text.split(", ")
    places = [n for n, each in enumerate(clauses[:-1]) if len(each.split()) >= _WORDS_OF_A_CLAUSE]
    if not places:
        return ""
    del clauses[random.choice(places)]
    left = ", ".join(clauses)
    return left[0].upper() + left[1:] if text[0].isupper() else left


def change_number(block: Block, language: Language, random: Random) -> str:
    """The new number is in digits, since number words change their form with what they count.

    It stays plausible, so that only the source gives it away: 1939 becomes 1934 and not 8939.
    """
    table, text, places = NUMERALS[language.code], block.text, []
    for mention in read_numbers(text, table):
        quote = mention.quote.lower()
        if _ROUND_YEAR.search(quote):
            continue
        if digits := _LAST_DIGIT_THAT_COUNTS.search(quote):
            places.append((mention.start + digits.start(), 1, int(digits[0])))
        elif (mention.sure or mention.units) and mention.value in range(2, 10):
            words = (w for w, value in table.words.items() if value == mention.value)
            word = max(filter(quote.startswith, words), key=len, default="")
            # Many a Korean word, such as 오세요, begins like a number and its unit.
            if word and not text[mention.start + len(word) :][:1].isalpha():
                places.append((mention.start, len(word), int(mention.value)))
    if not places:
        return ""
    start, length, value = random.choice(places)
    other = random.choice([n for n in range(2, 10) if abs(n - value) > 1])
    return f"{text[:start]}{other}{text[start + length :]}"


def cast_of(rows: Iterable[Row]) -> dict[str, str]:
    """Each speaker's name in the translation, by the source's."""
    cues = (row for row in rows if row.source.kind is Kind.CHARACTER)
    return {row.source.text: row.target.text.title() for row in cues if row.target}


def swap_name(
    row: Row, cast: dict[str, str], source: Language, target: Language, random: Random
) -> str:
    assert row.target is not None
    named = {name: find_term(row.target.text, name, target) for name in cast.values()}
    places = [
        found.span()
        for original, name in cast.items()
        if (found := named[name]) and find_term(row.source.text, original, source)
    ]
    absent = [name for name, found in named.items() if not found]
    if not places or not absent:
        return ""
    return replaced(row.target, [random.choice(places)], random.choice(absent), target).text
