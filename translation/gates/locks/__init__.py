"""The `locks` gate: spellings, forbidden strings, refrains and forms of address."""

from translation.gates.base import Gate
from translation.gates.locks.check import check
from translation.gates.locks.plant import plant

GATE = Gate("locks", check, plant)
