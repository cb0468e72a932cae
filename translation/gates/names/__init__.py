"""The `names` gate: nobody is named before the source names them, and nobody is invented."""

from translation.gates.base import Gate
from translation.gates.names.check import check
from translation.gates.names.plant import plant

GATE = Gate("names", check, plant)
