from translation.models.decisions import BriefAnswer, Decision, Rule
from translation.models.gates import Examination, Finding, Waiver
from translation.models.locks import Glossary, Lock, LockEvent
from translation.models.versions import Entry, Seat, Translation, Version
from translation.models.works import Block, Draft, Membership, Original, Person, Role, Upload, Work

__all__ = [
    "Block",
    "BriefAnswer",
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
    "Role",
    "Rule",
    "Seat",
    "Translation",
    "Upload",
    "Version",
    "Waiver",
    "Work",
]
