"""Whether the translation has the source's scenes, and each speaker's speeches."""

from translation.gates.base import Gate
from translation.gates.structure.check import check
from translation.gates.structure.plants import plant

GATE = Gate("structure", check, plant)
