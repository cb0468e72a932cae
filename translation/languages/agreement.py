"""What else must change around a noun when it is replaced by another."""

import re
from collections.abc import Callable
from typing import NamedTuple

from translation.languages import particles
from translation.languages.table import Language


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Setting(NamedTuple):
    """What is known about a noun beyond the words around it."""

    is_person: bool = False
    is_spoken: bool = False
    is_called: bool | None = None
    """Whether the source calls out to this person here, if the source tells."""


def repairs(text: str, noun: Edit, language: Language, setting: Setting) -> list[Edit] | None:
    """The edits that keep a text grammatical after `noun`, or None if they cannot be told."""
    repair = _REPAIRS.get(language.code)
    return repair(text, noun, setting) if repair else []


# A particle agrees with the noun across a closing quotation mark or an age in brackets.
_ATTACHED = re.compile(r"(?:[’”'\"」』〉》]|\([^()]*\))?([가-힣]+)")
_CLAUSE_START = re.compile(r"(?:(?:^|[.,!?…“‘\"])\s*|\n[^\S\n]*)(?:(?:야|얘|우리) )?$")
_SAYING_WHO = re.compile(r"(?:\b(?:나|난|내가|너|넌|네가|게|건|얜|걘)|[은는가이]) $")
_SENTENCE_END = re.compile(r"\s*(?:[.,!?…~)”’\"—]|--|$)")
_BELONGING = re.compile(
    r" (?:엄마|아빠|어머니|아버지|할머니|할아버지|형|누나|오빠|언니|동생|친구|선배|삼촌|이모|집|방"
    r"|거|것|꺼|말|생각|생일|이름|얼굴|손|옆|앞|뒤|때문|덕분|좀|너|녀석|걔)"
    r"(?:[이가은는을를도의에야랑]|이야|예요|에서|한테)?\b"
)
"""After these, 민준이 is likelier the familiar form of the name than the subject."""


def _korean(text: str, noun: Edit, setting: Setting) -> list[Edit] | None:
    attached = _ATTACHED.match(text, noun.end)
    if not attached or not particles.can_follow(text[noun.end - 1], attached[1]):
        return []
    tail, (start, end) = attached[1], attached.span(1)
    if tail == "이" and setting.is_person:
        sound = particles.final_sound(noun.text)
        if _SENTENCE_END.match(text, end) and sound is particles.Sound.VOWEL:
            return [Edit(start, end, "")]
        if setting.is_spoken and _BELONGING.match(text, end) and sound is particles.Sound.VOWEL:
            return None
    fitted = particles.reattach(tail, noun.text, calling=_is_calling(text, noun, end, setting))
    return None if fitted is None else [Edit(start, end, fitted)]


def _is_calling(text: str, noun: Edit, end: int, setting: Setting) -> bool | None:
    before = text[: noun.start]
    if not setting.is_person or (_SAYING_WHO.search(before) and not setting.is_called):
        return False
    if setting.is_called is not None and _SENTENCE_END.match(text, end):
        return setting.is_called
    if _CLAUSE_START.search(before) and not text.startswith((".", "?"), end):
        return True
    return True if before.rstrip().endswith(",") and not text.startswith("?", end) else None


_ARTICLE = re.compile(r"\b(an?)\s+[“‘\"']?$", re.IGNORECASE)
_BARE_POSSESSIVE = re.compile(r"(?<=[sS])['’](?!\w)")
_OPEN_QUOTE = re.compile(r"(?<!\w)[‘'](?:[^’']|[’']\w)*$")
_ARTICLES = (
    (re.compile(r"eu|ewe|once|one\b|uni(?![mn]|de)|u[bfkrstv][aeiou]"), "a"),
    (re.compile(r"hour|hono|hones|heir|[aeio]|u[^aeiou]{2}|un[aeo]|8|1[18]\b|x\b"), "an"),
    (re.compile(r"u|herb"), None),
)


def _english(text: str, noun: Edit, setting: Setting) -> list[Edit] | None:
    edits = []
    if article := _ARTICLE.search(text, 0, noun.start):
        wanted = _indefinite_article(noun.text, shouted=text[noun.start : noun.end].isupper())
        if wanted is None:
            return None
        if article[1].isupper():
            in_capitals = noun.text.isupper() and (article[1] == "AN" or text.isupper())
            wanted = wanted.upper() if in_capitals else wanted.capitalize()
        elif article[1].istitle():
            wanted = wanted.capitalize()
        edits.append(Edit(*article.span(1), wanted))
    mark = _BARE_POSSESSIVE.match(text, noun.end)
    if mark and noun.text[-1] not in "sS" and not _OPEN_QUOTE.search(text, 0, noun.start):
        edits.append(Edit(*mark.span(), mark[0] + ("S" if noun.text.isupper() else "s")))
    return edits


def _indefinite_article(noun: str, *, shouted: bool) -> str | None:
    word = re.split(r"[\s-]", noun)[0]
    as_word = next((article for start, article in _ARTICLES if start.match(word.lower())), "a")
    if not (word.isalpha() and word.isupper()) or (shouted and re.search("[AEIOUY]", word)):
        return as_word
    as_letters = "an" if word[0] in "AEFHILMNORSX" else "a"
    # NASA is said as a word and FBI is not. Only a short or vowelless one is surely spelled out.
    spelled_out = len(word) <= 3 or not re.search("[AEIOU]", word)
    return as_letters if spelled_out or as_letters == as_word else None


_REPAIRS: dict[str, Callable[[str, Edit, Setting], list[Edit] | None]] = {
    "en": _english,
    "ko": _korean,
}
