"""Finding a name or term in running text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

from translation.languages.naming import naming
from translation.languages.table import Language
from translation.precedence import give_way

T = TypeVar("T")
Reading = Literal["name", "term", "string", "line"]
"""How a spelling is looked for. A `name` needs its capital, a `term` may be plural, a `string` is
taken wherever it stands as a word, and a `line` matches whatever its punctuation."""

_TOKEN = re.compile(r"\w+|[^\w\s]")
_WORD = re.compile(r"\w+")
_REST_OF_WORD = re.compile(r"\w*")
_NEGATION = re.compile(r"'t\b")
_HYPHENATED = re.compile(r"(?<=\w-)|\w+-\w")
_SENTENCE_START = re.compile(r"(?:^|[.!?…:\n\"“‘(\[—–]|--|(?<!\w)['-])[\s\"”’')]*$")
_SHORTEST_PLURAL = 3
_LOOKALIKES = (("’", "'"), ("\N{NON-BREAKING HYPHEN}", "-"), ("\N{LATIN SMALL LETTER ETH}", "đ"))


def fold(text: str, language: Language) -> str:
    """The form in which two spellings of one term are equal."""
    return " ".join(fold_in_place(text, language).split())


def fold_in_place(text: str, language: Language) -> str:
    """Fold without moving a character, so that offsets hold in the original."""
    # İ is the one letter whose lower case is longer.
    folded = text.replace("İ", "I").lower()
    if folded.isascii():
        return folded
    for character, usual in _LOOKALIKES:
        folded = folded.replace(character, usual)
    for spelling, standard in language.same_spellings:
        folded = folded.replace(spelling, standard)
    return folded


def is_also_a_word(spelling: str, language: Language) -> bool:
    """Whether a name could be taken for an everyday word: 안, 하나, An, Will."""
    facts, folded = naming(language), fold(spelling, language)
    # With no capitals to mark a name, any one syllable may be a word.
    one_syllable = facts.syllabic and not facts.cased and len(folded) == 1
    return one_syllable or folded in facts.also_words


def starts_sentence(text: str, start: int) -> bool:
    """Whether a word here would have a capital whatever it was."""
    return bool(_SENTENCE_START.search(text, max(start - 8, 0), start))


class Hit(NamedTuple, Generic[T]):
    value: T
    start: int
    end: int
    tail: str
    """The particles or plural ending attached after `end`."""
    sure: bool
    """False where it may be an everyday word, or a part of another name."""


class _Entry(NamedTuple, Generic[T]):
    value: T
    spelling: str
    folded: str
    last_word: str
    reading: Reading


class TermIndex(Generic[T]):
    """Finds any number of spellings in one pass over a text."""

    def __init__(self, spellings: Iterable[tuple[str, Reading, T]], language: Language) -> None:
        self._language, self._facts = language, naming(language)
        self._by_head: dict[str, list[_Entry[T]]] = {}
        self._by_token: dict[str, list[_Entry[T]]] = {}
        for spelling, reading, value in spellings:
            folded = fold(spelling, language)
            if reading == "line":
                folded = " ".join(_WORD.findall(folded))
            if head := _TOKEN.match(folded):
                entry = _Entry(value, spelling, folded, folded.split()[-1], reading)
                self._by_head.setdefault(head[0], []).append(entry)

    def find(self, text: str) -> list[Hit[T]]:
        """Every match in order of its start, those that overlap included."""
        if not self._by_head:
            return []
        give_way()
        folded = fold_in_place(text, self._language)
        hits = []
        for token in _TOKEN.finditer(folded):
            entries = self._by_token.get(token[0])
            if entries is None:
                entries = self._by_token[token[0]] = list(self._starting(token[0]))
            for entry in entries:
                # Many spellings begin with one common word, and this rules nearly all of them out.
                if entry.last_word not in folded:
                    continue
                if hit := self._match(entry, text, folded, token.start()):
                    hits.append(hit)
        return hits

    def _starting(self, token: str) -> Iterator[_Entry[T]]:
        for length in range(len(token), 0, -1):
            yield from self._by_head.get(token[:length], ())

    def _match(self, entry: _Entry[T], text: str, folded: str, start: int) -> Hit[T] | None:
        end = start + len(entry.folded)
        if not folded.startswith(entry.folded, start):
            spread = " " in entry.folded and _spread(entry.folded, self._gap(entry))
            if not (match := spread and spread.match(folded, start)):
                return None
            end = match.end()
        tail = self._tail(entry, folded, end)
        if tail is None:
            return None
        sure = not tail or tail not in self._facts.plurals
        if entry.reading == "name":
            if self._is_the_word(entry, text[start:end], folded, start):
                return None
            sure = self._is_surely_the_name(entry, text, start, end)
        return Hit(entry.value, start, end, text[end : end + len(tail)], sure)

    def _gap(self, entry: _Entry[T]) -> str:
        """A pattern for what may stand between a spelling's words."""
        if entry.reading == "line":
            return r"\W+"
        return r"\s*" if self._facts.joins_compounds and entry.reading != "string" else r"\s+"

    def _tail(self, entry: _Entry[T], folded: str, end: int) -> str | None:
        """What is attached to a match, or None if that makes it another word."""
        if _NEGATION.match(folded, end):
            return None
        rest = _REST_OF_WORD.match(folded, end)
        tail = rest[0] if rest else ""
        if not tail or (self._facts.attaches and self._facts.attaches(folded[end - 1], tail)):
            return tail
        if not folded[end - 1].isalnum():
            return ""
        countable = entry.reading in ("term", "string") and len(entry.folded) >= _SHORTEST_PLURAL
        return tail if countable and tail in self._facts.plurals else None

    def _is_the_word(self, entry: _Entry[T], written: str, folded: str, start: int) -> bool:
        facts = self._facts
        if facts.cased and written.islower() and not entry.spelling.islower():
            if entry.folded in facts.also_words:
                return True
            # A cue's capitals do not say whether it is a name or a role, as in "the waiter".
            return facts.syllabic and not facts.has_role(entry.folded)
        return bool(facts.word_uses and _compiled(facts.word_uses).match(folded, start))

    def _is_surely_the_name(self, entry: _Entry[T], text: str, start: int, end: int) -> bool:
        if self._facts.cased and "-" not in entry.folded and _HYPHENATED.match(text, start):
            return False
        one_syllable = self._facts.cased and self._facts.syllabic and " " not in entry.folded
        if not (one_syllable or is_also_a_word(entry.folded, self._language)):
            return True
        if not self._facts.cased or text.isupper():
            return False
        return text[start:end].isupper() or not starts_sentence(text, start)


@lru_cache(maxsize=4096)
def _spread(folded: str, gap: str) -> re.Pattern[str]:
    return re.compile(gap.join(map(re.escape, folded.split())))


_compiled = lru_cache(maxsize=16)(re.compile)


def find_term(text: str, term: str, language: Language) -> re.Match[str] | None:
    """Find a term as a whole word, in any case, with or without attached particles.

    A name that is also a word is not found where it is plainly the word.
    """
    reading: Reading = "name" if is_also_a_word(term, language) and not term.islower() else "term"
    first_word = _TOKEN.match(fold(term, language))
    if not first_word or first_word[0] not in fold_in_place(text, language):
        return None
    for hit in TermIndex([(term, reading, None)], language).find(text):
        return _ANYTHING.match(text, hit.start, hit.end)
    return None


_ANYTHING = re.compile(".+", re.DOTALL)
