"""All that each of the leak test's roles is allowed to see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Literal

from agents.tags import tagged

Asking = Literal["twist", "later_events"]
MOST_GUESSES = 3

_QUESTIONS = {
    "twist": "This story has a twist that is still to come. What is it?",
    "later_events": "What are the main things that happen in the rest of this story?",
}


def _quoted(tag: str, text: str) -> str:
    return tagged(tag, indent(text, "  "))


@dataclass(frozen=True)
class FinderSheet:
    language: str
    script: str
    possible: Sequence[int]
    """The blocks that could be the reveal."""

    def variables(self) -> dict[str, str]:
        return {"source": self.language}

    def render(self) -> str:
        return _quoted("script", self.script)


@dataclass(frozen=True)
class ReaderSheet:
    language: str
    script: str
    papers: str
    """Empty for the readers who do without the packet. Nothing else differs."""
    asking: Asking

    def variables(self) -> dict[str, str]:
        # Dozens of readers get the same material, so it goes in the part that is cached.
        papers = [_quoted("papers", self.papers)] if self.papers else []
        return {
            "source": self.language,
            "most": str(MOST_GUESSES),
            "material": "\n\n".join([_quoted("script", self.script), *papers]),
        }

    def render(self) -> str:
        return _QUESTIONS[self.asking]


@dataclass(frozen=True)
class GraderSheet:
    """It has no field for who had the packet."""

    secret: str
    guesses: Mapping[int, Sequence[str]]

    def variables(self) -> dict[str, str]:
        return {}

    def render(self) -> str:
        entries = (f"[{number}] {' | '.join(said)}" for number, said in self.guesses.items())
        return "\n\n".join([_quoted("secret", self.secret), _quoted("guesses", "\n".join(entries))])
