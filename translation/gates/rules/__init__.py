"""A producer's own rules, from a closed vocabulary."""

from translation.gates.base import Gate
from translation.gates.rules.check import check
from translation.gates.rules.parsing import dump, parse_rules, read_rules, vocabulary
from translation.gates.rules.plants import plant
from translation.gates.rules.types import Rule, describe

__all__ = ["GATE", "Rule", "describe", "dump", "parse_rules", "read_rules", "vocabulary"]

GATE = Gate("rules", check, plant)
