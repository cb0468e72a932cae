"""Which locks are proper names. DOCTOR is locked as a name too, but any line may say "doctor"."""

import re
from collections.abc import Sequence
from functools import cached_property

from translation.languages.likeness import sounds_alike
from translation.languages.naming import naming
from translation.languages.table import Language
from translation.languages.terms import fold, fold_in_place, starts_sentence
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.rows import Row

_WORD = re.compile(r"\w+")


class ProperNames:
    """Judges by the lock's own spellings, and by how the source writes it."""

    def __init__(self, rows: Sequence[Row], source: Language, target: Language) -> None:
        self._rows, self._source, self._target = rows, source, target
        self._known: dict[tuple[TermKind, str, str], bool] = {}

    def __contains__(self, term: Term) -> bool:
        key = term.kind, term.source, term.target
        if key not in self._known:
            self._known[key] = self._is_proper(term)
        return self._known[key]

    def own_words(self, spelling: str, language: Language) -> list[str]:
        """The words of a name that are neither a title, a role nor a number."""
        words = naming(language).without_roles(fold(spelling, language))
        return [word for word in words if word.isalpha()]

    def _is_proper(self, term: Term) -> bool:
        if term.kind not in (TermKind.NAME, TermKind.TERM, TermKind.KEEP, TermKind.PLACE):
            return False
        ours = self.own_words(term.source, self._source)
        theirs = self.own_words(term.target, self._target)
        if not ours or not theirs or not self._has_capital(term):
            return False
        spellings = (term.target, *term.rivals)
        by_sound = any(sounds_alike(term.source, spelling) for spelling in spellings) or any(
            sounds_alike(one, other) for one in ours for other in theirs
        )
        facts = naming(self._source)
        if by_sound and (term.kind is TermKind.NAME or not facts.cased):
            return True
        if not facts.cased or (term.kind is TermKind.PLACE and not by_sound):
            return False
        if facts.syllabic:
            # Any syllable is a word somewhere in a script, so only the whole name can tell.
            if len(ours) == 1:
                return term.kind is TermKind.NAME or by_sound or ours[0] in self._capitalised
            return not term.source.isupper() and term.source.istitle()
        if facts.role_shape and not by_sound and re.match(facts.role_shape, ours[-1]):
            return False
        return not all(word in self._common_nouns for word in ours)

    def _has_capital(self, term: Term) -> bool:
        sides = ((term.source, self._source), (term.target, self._target))
        return not any(naming(language).cased and text.islower() for text, language in sides)

    @cached_property
    def _capitalised(self) -> frozenset[str]:
        """The words that the source gives a capital inside a sentence, as it does a name."""
        words = {
            word[0]
            for row in self._rows
            for word in _WORD.finditer(row.source.text)
            if word[0].istitle() and not starts_sentence(row.source.text, word.start())
        }
        folded = frozenset(fold(word, self._source) for word in words)
        return folded - naming(self._source).always_capital

    @cached_property
    def _common_nouns(self) -> frozenset[str]:
        """The words that the source writes in lower case or after an article."""
        text = "\n".join(row.source.text for row in self._rows)
        words = {word for word in set(_WORD.findall(text)) if word.islower()}
        if articles := naming(self._source).articles:
            words.update(re.findall(rf"\b(?:{articles}) (\w+)", fold_in_place(text, self._source)))
        return frozenset(words)
