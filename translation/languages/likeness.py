"""How alike two spellings of a name are, within one script or across two."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from translation.languages import hangul

Likeness = Literal["same name", "close"]

_CONSONANT_SOUNDS = dict(
    zip("ㄱㄲㅋㄴㄷㄸㅌㄹㅁㅂㅃㅍㅅㅆㅈㅉㅊ", "kkkntttlmppp" + "s" * 5, strict=True)
)
_LATIN_SOUNDS = (
    (re.compile(r"ch|sh|^tr(?=[aeiouy])|c(?=[eiy])|^gi|[jz]|^x"), "s"),
    (re.compile(r"x"), "ks"),
    (re.compile(r"ngh?"), "n"),
    (re.compile(r"r(?![aeiouy])"), ""),
)
_LATIN_CLASSES = str.maketrans("gcqdrbfv", "kkktlppp", "aeiouyhw")
_CONFUSED = ("ㄱㄲㅋ", "ㄷㄸㅌ", "ㅂㅃㅍ", "ㅅㅆ", "ㅈㅉㅊ", "ㄴㄹ", "ㄴㅁㅇ")
"""Korean consonants that transliterations take for one another."""
_SHORTEST_TYPO = 4


@lru_cache(maxsize=16384)
def bare(text: str) -> str:
    """Letters and digits alone, in lower case, with no marks on them: `duc` for Đức."""
    letters = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, letters)))


@lru_cache(maxsize=16384)
def _skeleton(word: str) -> str:
    """A word's consonants, in classes wide enough to survive transliteration."""
    sounds = ""
    for character in bare(word):
        if hangul.is_syllable(character):
            initial, _, final = hangul.letters(character)
            sounds += _CONSONANT_SOUNDS.get(initial, "") + "a"
            sounds += {"ㅇ": "n", "ㅅ": "t"}.get(final) or _CONSONANT_SOUNDS.get(final, "")
        else:
            sounds += character
    for pattern, sound in _LATIN_SOUNDS:
        sounds = pattern.sub(sound, sounds)
    return _squeezed(sounds.translate(_LATIN_CLASSES))


def _squeezed(letters: str) -> str:
    return re.sub(r"(.)\1+", r"\1", letters)


def sounds_alike(one: str, other: str) -> bool:
    """Whether one could be the other written by its sound, as names are and roles are not."""
    first, second = _skeleton(one), _skeleton(other)
    if first == second:
        return bool(first) or bare(one) == bare(other)
    return min(len(first), len(second)) >= 3 and _one_edit_apart(first, second)


def sound_begins(word: str, name: str) -> bool:
    """Whether a word, which may have particles attached, starts with the sound of a name."""
    # Whether an r is written out varies too much to count: Argos is 아르고스, York is 요크.
    heard, wanted = (_squeezed(_skeleton(text).replace("l", "")) for text in (word, name))
    return heard.startswith(wanted[:3]) if wanted else _skeleton(word).startswith(_skeleton(name))


def likeness(written: str, locked: str) -> Likeness | None:
    """Whether a spelling is the locked name spelled another way, only close to it, or neither."""
    first, second = bare(written), bare(locked)
    if first == second:
        return "same name"
    if first and second and all(map(hangul.is_syllable, first + second)):
        return _hangul_likeness(first, second)
    if _as_heard(first) == _as_heard(second):
        return "same name" if min(len(first), len(second)) >= _SHORTEST_TYPO else "close"
    # Korea and Korean are two words, not one word misspelled.
    derived = first.startswith(second) or second.startswith(first)
    is_typo = len(second) >= _SHORTEST_TYPO and not derived and _one_edit_apart(first, second)
    return "close" if is_typo else None


def _as_heard(latin: str) -> str:
    """The form that romanisations of one name share: Min-soo and Minsu, Seok and Sok."""
    return _squeezed(latin.replace("oo", "u").replace("ee", "i").replace("eo", "o"))


def _hangul_likeness(written: str, locked: str) -> Likeness | None:
    if len(written) != len(locked) or len(locked) < 2:
        return None
    changes = [
        (one, other)
        for syllables in zip(written, locked, strict=True)
        for one, other in zip(*map(hangul.letters, syllables), strict=True)
        if one != other
    ]
    if len(changes) != 1:
        return "close" if len(changes) == 2 and len(locked) >= _SHORTEST_TYPO else None
    one, other = changes[0]
    if not one or not other:
        # 민순 may be 민수는 said quickly.
        return "close"
    confused = one in hangul.VOWELS or any(one in group and other in group for group in _CONFUSED)
    return "same name" if confused else "close"


def _one_edit_apart(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    return long[at + 1 :] in (short[at:], short[at + 1 :]) and len(long) - len(short) <= 1
