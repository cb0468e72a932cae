"""Finding a name or term in running text."""

import re
from functools import lru_cache

from translation.languages.table import Language


def fold(text: str, language: Language) -> str:
    """The form in which two spellings of one term are equal."""
    folded = " ".join(text.lower().replace("’", "'").split())
    for spelling, standard in language.same_spellings:
        folded = folded.replace(spelling, standard)
    return folded


def find_term(text: str, term: str, language: Language) -> re.Match[str] | None:
    """Find a term as a whole word, in any case, with or without attached particles."""
    return _pattern(fold(term, language), language).search(text)


@lru_cache(maxsize=4096)
def _pattern(folded: str, language: Language) -> re.Pattern[str]:
    body = r"\s+".join(re.escape(word) for word in folded.split()).replace("'", "['’]")
    for spelling, standard in language.same_spellings:
        body = body.replace(standard, f"(?:{standard}|{spelling})")
    particles = f"(?:{'|'.join(language.particles)}){{0,3}}" if language.particles else ""
    return re.compile(rf"(?<!\w){body}(?={particles}(?!\w))", re.IGNORECASE)
