"""How each language writes numbers. Each is one table and one line here."""

from translation.languages.numerals import en, ko, vi
from translation.languages.numerals.table import Numerals

__all__ = ["NUMERALS", "Numerals"]

NUMERALS: dict[str, Numerals] = {"en": en.NUMERALS, "ko": ko.NUMERALS, "vi": vi.NUMERALS}
