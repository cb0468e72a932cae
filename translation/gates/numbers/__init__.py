"""The `numbers` gate: every number keeps its value, however each language writes it."""

from translation.gates.base import Gate
from translation.gates.numbers.planting import plant
from translation.gates.numbers.script import check

GATE = Gate("numbers", check, plant)
