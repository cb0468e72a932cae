"""What one line could be, judged with no regard to its neighbours."""

import re
from functools import lru_cache
from typing import NamedTuple

from translation.languages import LANGUAGES, label_pattern, meaning_anywhere
from translation.screenplay.cues import LONGEST_CUE, ends_like_sentence, is_caseless_name, split_cue

SCENE_NUMBER = r"[A-Z]{0,2}\d{1,4}(?:[-.]\d{1,3})?[A-Z]{0,2}"
FULL_HEADING = 45
"""A heading wider than this many columns may have reached the number in the right margin."""
_CONTINUED = re.compile(
    rf"(?:{SCENE_NUMBER}\.?\s+)?(?:\((?P<foot>[^()]+)\)|(?P<head>[^\d():]+):)"
    rf"(?: ?\(\d+\))?(?:\s+{SCENE_NUMBER}\.?)?"
)
_BRACKETS = r"(?: ?\([^()\t]{1,60}\)){0,3}"
_PADDED = r"[^\W\x00-\u2e7f](?:[ \t]+[^\W\x00-\u2e7f](?!\w)){1,3}"
_NAME = r"[^\W_][^\t:：>()]{0,38}?"
_SEPARATORS = {
    "tab": r" *(?:[>:：] *)?\t\s*",
    "colon": r" *(?::(?!//)(?!(?<=\d:)\d)|：)\s*",
    "spaces": r" *> +| {2,}",
}
_INLINE = {
    separator: re.compile(rf"({_PADDED}|{_NAME})({_BRACKETS})(?:{pattern})(?=\S)")
    for separator, pattern in _SEPARATORS.items()
}
_SENTENCE_END = re.compile(r"""(?:[.!?…。~:]|--|—)["'”’)\]>]*$""")
_SURNAME_PREFIX = re.compile(r"\b(?:Ma?c|De|La|Le|Di)(?=[A-Z])| (?:and|và) ")
_MOST_WORDS = 5
_FURTHEST_SPEECH = 200


class Inline(NamedTuple):
    """A line that may be a speaker's name followed by what they say."""

    separator: str
    name: str
    brackets: str
    start: int
    """Where the speech begins."""


def inline_speech(text: str) -> Inline | None:
    if not ("\t" in text or ":" in text or "：" in text or "  " in text or ">" in text):
        return None
    for separator, pattern in _INLINE.items():
        if not (match := pattern.match(text, 0, _FURTHEST_SPEECH)):
            continue
        name = unpadded(match[1])
        if _could_speak(name) or (separator == "tab" and is_long_name(name)):
            return Inline(separator, name, match[2].strip(), match.end())
    return None


def _could_speak(name: str) -> bool:
    if is_caption(name) or is_transition(name + ":") or not any(map(str.isalpha, name)):
        return False
    if is_caseless_name(name):
        return True
    words = name.split()
    if len(words) > _MOST_WORDS or re.search(r"[!?…\"“]|\w{4}\.|\.$|\.\.", name):
        return False
    return name[0].isupper() or (name.lower() == name.upper() and len(words) <= 3)


def is_long_name(name: str) -> bool:
    """`옆집 사는 키 큰 남자` has too many words for a name, unless its place says it is one."""
    words = name.split()
    fits = len(words) <= _MOST_WORDS + 1 and all(word.isalnum() for word in words)
    if not (fits and any(is_caseless_name(word[:2]) for word in words)):
        return False
    return not (is_caption(name) or is_transition(name) or ends_like_sentence(words[-1]))


def unpadded(name: str) -> str:
    """`일  동` is `일동`, spaced out to fill the column of names."""
    parts = name.split()
    padded = all(len(part) == 1 and is_caseless_name(part) for part in parts)
    return ("" if padded else " ").join(parts)


@lru_cache(maxsize=4096)
def cue_name(text: str) -> str | None:
    """The name in a line that has the shape of a cue: in capitals, or in a script with none."""
    if len(text) > LONGEST_CUE or not text[:1].isalnum():
        return None
    name = unpadded(split_cue(text.rstrip(": "))[0])
    capitals = _SURNAME_PREFIX.sub("", name)
    in_capitals = capitals.isupper() and all(c.isupper() for c in capitals if c.isalpha())
    if not (in_capitals or is_caseless_name(name)) or re.search(r": |[!?,]$|--$|\.\.", name):
        return None
    return None if is_transition(text) or is_caption(name) else name


def capitalised_name(text: str) -> str | None:
    """The name in a line such as `Ông Tư`, which only its recurring can show to be a cue."""
    name = split_cue(text.rstrip(": "))[0] if len(text) <= LONGEST_CUE else ""
    fits = name[:1].isupper() and name[-1].isalnum() and len(name.split()) <= 3
    return name if fits and not is_caption(name) and not is_transition(text) else None


def ends_in_particle(name: str) -> bool:
    """Whether a word is more likely a sentence's subject (`지우가`) than a bare name."""
    return any(name.endswith(language.particles) for language in LANGUAGES.values())


def is_caption(name: str) -> bool:
    return any(label_pattern(label).fullmatch(name) for label in ("caption", "title", "credit"))


def is_transition(text: str) -> bool:
    if len(text) > LONGEST_CUE // 2:
        return False
    if text.isupper() and text.endswith(" TO:"):
        return True
    # "Dissolve." and "Mờ dần." can be sentences; "Cut to:" cannot.
    marked = text == text.upper() or text.endswith(":") or text[-1].isalpha()
    return marked and meaning_anywhere("transitions", text) is not None


def is_continued(word: str) -> bool:
    return meaning_anywhere("extensions", word) == "continued"


def is_continued_mark(text: str) -> bool:
    """`(CONTINUED)` at the foot of a page, or `12 CONTINUED: (2)` at the top of the next."""
    words = " ".join(text.split()) if len(text) < _FURTHEST_SPEECH else ""
    match = _CONTINUED.fullmatch(words) if len(words) < 50 else None
    return bool(match and is_continued(match["foot"] or match["head"]))


def is_more(text: str) -> bool:
    """Whether this is the mark under a speech that goes on overleaf."""
    if text[:1] != "(" or text[-1] != ")":
        return False
    word = text[1:-1].strip().casefold()
    return any(word == language.more.casefold() for language in LANGUAGES.values())


def closing_bracket(text: str) -> int | None:
    """The position after the bracket that closes the one this text opens with."""
    if not text.startswith("("):
        return None
    depth = 0
    for match in re.finditer(r"[()]", text):
        depth += 1 if match[0] == "(" else -1
        if depth == 0:
            return match.end()
    return None


def is_bracketed(text: str) -> bool:
    return closing_bracket(text) == len(text)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))
