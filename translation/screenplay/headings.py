"""Scene headings: telling one from other lines, and taking it apart."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from translation.languages import LANGUAGES, meaning_anywhere, meaning_in
from translation.languages.table import Language

LONGEST_HEADING = 200
_LONGEST_BARE_HEADING = 60


def _setting_pattern() -> str:
    spellings = {
        spelling.rstrip(".")
        for language in LANGUAGES.values()
        for spellings in language.settings.values()
        for spelling in spellings
        if spelling.endswith(".") or "/" in spelling
    }
    word = "|".join(re.escape(s) for s in sorted(spellings, key=len, reverse=True))
    return rf"(?:{word})(?:\.? ?/ ?(?:{word}))?"


_SETTING = re.compile(rf"({_setting_pattern()})(\.\s*|\s*[-–—:/]\s*|\s+)(?=\S)", re.IGNORECASE)
_NUMBER = r"\d{1,4}(?:-\d{1,3})?[A-Za-z]{0,2}"
_AFTER_NUMBER = r"(?:\s*[.:)\-–—]\s*|\s+)(?=\S)"
_SCENE_WORDS = "|".join(language.scene_words for language in LANGUAGES.values())
_NAMED_NUMBER = re.compile(rf"(?:{_SCENE_WORDS}) ?({_NUMBER}){_AFTER_NUMBER}", re.IGNORECASE)
_BARE_NUMBER = re.compile(rf"({_NUMBER}|[IVXL]{{1,7}}(?=[.\-–])){_AFTER_NUMBER}")
_SCENE_LABEL = re.compile(rf"(?<!\w)(?:{_SCENE_WORDS})\s*(?=\d)", re.IGNORECASE)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
# Starting only where white space starts keeps a long run of it from being tried at each place.
_DASH = re.compile(r"(?<!\s)\s+-+\s*|-+\s+|--+|[–—]")
_WEAK_SEPARATOR = re.compile(r"((?:(?<!\s)\s+)?[/,]\s*|\.\s+|\.$|-|\t|\s{2,})")


class Recognised(NamedTuple):
    number: str
    text: str
    sure: bool
    """False when only the time at its end makes the line a heading."""


@dataclass(frozen=True)
class Part:
    """A place or other free text; or a time, when `time` names its meaning."""

    text: str
    time: str | None = None
    aside: bool = False


@dataclass(frozen=True)
class Heading:
    setting: str | None
    parts: tuple[Part, ...]


def split_number(text: str) -> tuple[str, str]:
    """Take a spelled-out scene number (`S#1.`, `CẢNH 1.`) off the front of a heading."""
    match = _NAMED_NUMBER.match(text)
    return (match[1], text[match.end() :]) if match else ("", text)


def split_bare_number(text: str) -> tuple[str, str]:
    """Take `12.`, `17A` or `VIII-` off the front of a line, whatever follows it."""
    match = _BARE_NUMBER.match(text)
    return (match[1].lstrip("0") or "0", text[match.end() :]) if match else ("", text)


def without_scene_words(text: str) -> str:
    """Drop the `S#` or `CẢNH` before each scene number: it is notation, which no block keeps."""
    return _SCENE_LABEL.sub(" ", text)


def number_value(number: str) -> int | None:
    """The place of a scene number in the count: 17 for `17A`, `A17` or `XVII`."""
    if digits := re.search(r"\d{1,6}", number):
        return int(digits[0])
    if not number or set(number) - _ROMAN.keys():
        return None
    values = [_ROMAN[letter] for letter in number]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def recognise(line: str) -> Recognised | None:
    """Read a line of plain text as a heading in any known language, if it is one."""
    line = line.strip()
    if len(line) > LONGEST_HEADING:
        return None
    if _opens_with_setting(line):
        return Recognised("", line, sure=True)
    if match := _NAMED_NUMBER.match(line):
        text = line[match.end() :]
        # "Scene 2 was cut." is a sentence; "Scene 2: Kitchen" and "S#2 부엌" are not.
        sentence = match[0][-2:-1].isdigit() and "#" not in match[0] and text[0].islower()
        return None if sentence else Recognised(match[1], text, sure=True)
    number, text = split_bare_number(line)
    if number and (
        _opens_with_setting(text) or any(_has_fixed_part(text, x) for x in LANGUAGES.values())
    ):
        return Recognised(number, text, sure=True)
    if len(line) <= _LONGEST_BARE_HEADING and not line.isascii() and re.search("[/–—-]", line):
        for language in LANGUAGES.values():
            if language.bare_headings and _has_fixed_part(line, language):
                return Recognised("", line, sure=False)
    return None


def _opens_with_setting(line: str) -> bool:
    match = _SETTING.match(line)
    if not match:
        return False
    if match[1].isascii():
        return match[2].startswith(".") or match[2].isspace() or match[1].isupper()
    # NỘI and NGOẠI are also "grandmother" and the first half of many words.
    if match[2].startswith(".") and line == line.upper():
        return True
    rest = line[match.end() :]
    return any(_has_fixed_part(rest, language) for language in LANGUAGES.values())


def _has_fixed_part(text: str, language: Language) -> bool:
    heading = parse_heading(text, language)
    times = sum(part.time is not None for part in heading.parts)
    return bool(heading.setting or times) and times < len(heading.parts)


@lru_cache(maxsize=2048)
def parse_heading(text: str, language: Language) -> Heading:
    """Separate a heading's setting and times, which tables translate, from its places."""
    settings: list[str] = []
    opening = _SETTING.match(text)
    stands_apart = opening and (opening[1].isascii() or not opening[2].isspace())
    if opening and stands_apart and (setting := meaning_anywhere("settings", opening[1])):
        settings.append(setting)
        text = text[opening.end() :]

    parts: list[Part] = []
    for index, stretch in enumerate(_BRACKETS.split(text)):
        for phrase in _DASH.split(stretch or ""):
            _add_phrase(phrase, language, parts, settings, aside=index % 3 > 0)
    setting = "both" if len(set(settings)) > 1 else next(iter(settings), None)
    return Heading(setting, tuple(parts))


def _add_phrase(
    phrase: str, language: Language, parts: list[Part], settings: list[str], *, aside: bool
) -> None:
    """Weak separators set a fixed word off, but leave `DR. HAN'S OFFICE` in one piece."""
    pieces = _WEAK_SEPARATOR.split(phrase)
    free: list[str] = []

    def flush() -> None:
        if place := " ".join("".join(free).strip(" \t/,.-").split()):
            parts.append(Part(place, aside=aside))
        free.clear()

    for word, separator in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        # The first words name the place, even if that is "DAWN" or "밖". A bare hyphen
        # sets a time off in "부엌-밤", but joins one English word in "PRE-DAWN".
        hyphenated = word.isascii() and "-" in (free[-1][-1:] if free else "", separator)
        may_be_fixed = bool(parts or free) and not hyphenated
        if may_be_fixed and (setting := meaning_in(language, "settings", word)):
            flush()
            settings.append(setting)
        elif may_be_fixed and (time := meaning_in(language, "times", word)):
            flush()
            parts.append(Part(word.strip(), time, aside))
        elif free or (word + separator).strip():
            free.append(word + separator)
    flush()
