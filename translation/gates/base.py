"""What a gate examines, and what it reports."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from translation.languages.table import Language
from translation.screenplay.locked import Term
from translation.screenplay.model import Block
from translation.screenplay.rows import Row

Severity = Literal["block", "warn"]
Status = Literal["passed", "failed", "not_run"]


class Extra(NamedTuple):
    """Translated text that has no counterpart in the source."""

    after: int | None
    """The key of the source block before it, or None at the very start."""
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Subject:
    """A translation beside its source, with what it is held to."""

    source: Language
    target: Language
    rows: Sequence[Row]
    """The whole script in order. A row with no target is missing from the translation."""
    keys: frozenset[int] | None = None
    """Examine only these blocks; the other rows are context. None examines them all."""
    extras: Sequence[Extra] = ()
    terms: Sequence[Term] = ()
    rules: Sequence[Any] = ()
    """As `rules.parse_rules` returns them."""
    converts: frozenset[Literal["units", "money"]] = frozenset()
    """What the brief allows to be converted. Floor numbering counts as a unit."""
    addressees: Mapping[int, str] = field(default_factory=dict)
    """Who a speech is said to, by its cue's key, where analysis has recorded it."""


@dataclass(frozen=True)
class Finding:
    severity: Severity
    key: int | None
    """The source block that it is about, or None for the whole script."""
    message: str
    quote: str = ""
    """The words at fault, exactly as they stand in that block's translation, if there are any."""


@dataclass(frozen=True)
class Outcome:
    """What a gate's check returns."""

    examined: int = 0
    findings: Sequence[Finding] = ()
    reason: str = ""
    """Why nothing was examined, if nothing was."""
    not_examined: int = 0
    """Things of the gate's kind that it saw but could not judge."""


class Plant(NamedTuple):
    """A copy of a subject with one defect in it."""

    subject: Subject
    keys: frozenset[int | None]
    """A new finding on any of these blocks catches it."""
    description: str


@dataclass(frozen=True)
class Gate:
    name: str
    check: Callable[[Subject], Outcome]
    plant: Callable[[Subject], Sequence[Plant]]
    """Makes the gate's self-test, with code that shares nothing with `check`."""


@dataclass(frozen=True)
class Result:
    name: str
    status: Status
    """Failed if a finding blocks or the gate is untrusted. Warnings alone do not fail it."""
    examined: int
    findings: tuple[Finding, ...] = ()
    reason: str | None = None
    not_examined: int = 0
    trusted: bool | None = None
    """Whether it caught its planted defects. None if it did not run or was not tested."""
