from translation.models.analysis import Analysis, Contract
from translation.models.decisions import BriefAnswer, Decision, Persona, Query, Rule
from translation.models.gates import Examination, Finding, Waiver
from translation.models.locks import Glossary, Lock, LockEvent
from translation.models.versions import Entry, Seat, Translation, Version
from translation.models.works import Block, Draft, Membership, Original, Person, Role, Upload, Work

__all__ = [
    "Analysis",
    "Block",
    "BriefAnswer",
    "Contract",
    "Decision",
    "Draft",
    "Entry",
    "Examination",
    "Finding",
    "Glossary",
    "Lock",
    "LockEvent",
    "Membership",
    "Original",
    "Person",
    "Persona",
    "Query",
    "Role",
    "Rule",
    "Seat",
    "Translation",
    "Upload",
    "Version",
    "Waiver",
    "Work",
]
