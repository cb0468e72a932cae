"""The types of rule. A class's docstring is its entry in the vocabulary."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from translation.errors import BadInput
from translation.formats.options import LAYOUTS, PAPERS
from translation.gates.base import Severity


@dataclass(frozen=True, kw_only=True)
class Rule(ABC):
    type: ClassVar[str]
    severity: Severity = "block"

    @abstractmethod
    def demand(self) -> str:
        """What the rule asks for, as a sentence with no full stop."""


@dataclass(frozen=True, kw_only=True)
class Forbidden(Rule):
    """A word or phrase must not appear."""

    type = "forbidden"
    text: str
    speaker: str = ""
    kind: str = ""

    def demand(self) -> str:
        return f"Never use “{self.text}”{_within(self.kind, self.speaker)}"


@dataclass(frozen=True, kw_only=True)
class Required(Rule):
    """A word or phrase must appear: at least once, or wherever the source has `when`."""

    type = "required"
    text: str
    when: str = ""
    speaker: str = ""
    kind: str = ""

    def demand(self) -> str:
        where = f"wherever the source has “{self.when}”" if self.when else "at least once"
        within = _within(self.kind, self.speaker) or ("" if self.when else " in the whole script")
        return f"Use “{self.text}” {where}{within}"


@dataclass(frozen=True, kw_only=True)
class MaxCount(Rule):
    """A word or phrase may appear only so many times in the script, as for an age rating."""

    type = "max_count"
    text: str
    times: int
    speaker: str = ""
    kind: str = ""

    def demand(self) -> str:
        times = "once" if self.times == 1 else f"{self.times} times"
        within = _within(self.kind, self.speaker)
        return f"Over the whole script, use “{self.text}” at most {times}{within}"


@dataclass(frozen=True, kw_only=True)
class SpeechLevel(Rule):
    """A speaker keeps to one speech level, to everyone. Only Korean has speech levels."""

    type = "speech_level"
    speaker: str
    level: str

    def demand(self) -> str:
        return f"{self.speaker} always speaks at the {self.level} speech level"


@dataclass(frozen=True, kw_only=True)
class MaxLength(Rule):
    """No block of one kind is longer than a limit."""

    type = "max_length"
    kind: str
    characters: int
    speaker: str = ""

    def demand(self) -> str:
        within = _within("", self.speaker)
        return f"Keep each {self.kind} block{within} to at most {self.characters} characters"


@dataclass(frozen=True, kw_only=True)
class PageCount(Rule):
    """The script's length as a PDF, without its title page. Give one limit or both."""

    type = "page_count"
    at_most: int = 0
    at_least: int = 0
    layout: str = ""
    paper: str = ""

    def __post_init__(self) -> None:
        if not self.at_most and not self.at_least:
            raise BadInput("it needs “at_most” or “at_least”.")
        if 0 < self.at_most < self.at_least:
            raise BadInput("“at_least” is more than “at_most”.")

    def demand(self) -> str:
        limits = {"at least": self.at_least, "at most": self.at_most}
        length = " and ".join(f"{words} {limit}" for words, limit in limits.items() if limit)
        pages = "page" if (self.at_most or self.at_least) == 1 else "pages"
        layout = f" in the {LAYOUTS[self.layout]} layout" if self.layout else ""
        paper = f" on {PAPERS[self.paper]} paper" if self.paper else ""
        return f"The whole script runs to {length} {pages}{layout}{paper}"


TYPES: dict[str, type[Rule]] = {
    rule.type: rule for rule in (Forbidden, Required, MaxCount, SpeechLevel, MaxLength, PageCount)
}


def describe(rule: Rule) -> str:
    """One plain sentence, for the producer and for the translator's prompt."""
    return rule.demand() + (" (a preference)." if rule.severity == "warn" else ".")


def _within(kind: str, speaker: str) -> str:
    if speaker:
        return f" in {speaker}'s {f'{kind} blocks' if kind else 'speeches'}"
    return f" in {kind} blocks" if kind else ""
