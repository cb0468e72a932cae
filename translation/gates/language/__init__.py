"""Whether the translation is the target language's words, and nothing else."""

from translation.gates.base import Gate
from translation.gates.language.check import check
from translation.gates.language.plants import plant

GATE = Gate("language", check, plant)
