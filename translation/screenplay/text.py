"""The one form that text has inside the studio."""

import re
import unicodedata

_LINE_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
# Joiners (U+200C, U+200D) stay: emoji are built with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]")


def clean(text: str) -> str:
    """Return NFC text with plain spaces and line feeds, and no invisible characters."""
    text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", _LINE_BREAKS.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """Return clean text with each run of white space as one space."""
    return " ".join(clean(text).split())


def has_words(text: str) -> bool:
    """Whether there is anything to translate: `...` and `1973` have no words."""
    return any(character.isalpha() for character in text)


def columns(text: str) -> int:
    """Width in a typewriter face, where a Hangul syllable takes two columns."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
