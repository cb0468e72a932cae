"""A lock as plain data, for prompts, gates and everything else that has no database."""

from dataclasses import dataclass
from enum import StrEnum


class TermKind(StrEnum):
    TITLE = "title"
    NAME = "name"
    TERM = "term"
    REFRAIN = "refrain"
    """A line or lyric that is worded the same every time."""
    KEEP = "keep"
    """Left untranslated: the target is the source."""
    FORBIDDEN = "forbidden"
    """The target must appear nowhere. There is no source."""
    ADDRESS = "address"
    """How the speaker in `source` addresses `addressee`.

    The target is a speech level (`polite`, `plain`) or a pronoun pair (`em/anh`: the speaker's
    word for themselves, then for the other), as the target language has them.
    """
    PLACE = "place"
    EXTENSION = "extension"


PHRASES = (TermKind.TERM, TermKind.REFRAIN)
"""The kinds that word running text, which a script can also do without."""
LONGEST_TARGET = 500


@dataclass(frozen=True, slots=True)
class Term:
    kind: TermKind
    source: str
    target: str = ""
    binding: bool = True
    """False once rejected: cues and headings then keep the source's spelling."""
    pending: bool = False
    """A pending lock applies, but its findings only warn."""
    variants: tuple[str, ...] = ()
    """Other targets that are accepted, such as a given name alone."""
    rivals: tuple[str, ...] = ()
    """Targets that are known to be wrong: earlier spellings, and alternatives not chosen."""
    exceptions: tuple[int, ...] = ()
    """The keys of blocks where the lock does not apply."""
    addressee: str = ""
    """A source cue."""
    scope: tuple[int, ...] = ()
    """The keys of the only blocks where an address applies. Empty means everywhere."""
    id: int = 0
