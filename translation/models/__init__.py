from translation.models.locks import Lock, LockEvent
from translation.models.versions import Entry, Seat, Translation, Version
from translation.models.works import Block, Draft, Membership, Original, Person, Role, Upload, Work

__all__ = [
    "Block",
    "Draft",
    "Entry",
    "Lock",
    "LockEvent",
    "Membership",
    "Original",
    "Person",
    "Role",
    "Seat",
    "Translation",
    "Upload",
    "Version",
    "Work",
]
