from review.models.judgements import (
    Appraisal,
    Audit,
    Objection,
    Probe,
    Publication,
    Ruling,
    Screening,
)
from review.models.notes import Anchor, Note, NoteEvent, Verdict
from review.models.precedents import Precedent, PrecedentUse

__all__ = [
    "Anchor",
    "Appraisal",
    "Audit",
    "Note",
    "NoteEvent",
    "Objection",
    "Precedent",
    "PrecedentUse",
    "Probe",
    "Publication",
    "Ruling",
    "Screening",
    "Verdict",
]
