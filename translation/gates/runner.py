"""Running every gate, and making each prove that it can still see."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from translation.gates import language, locks, names, numbers, rules, structure
from translation.gates.base import Finding, Gate, Outcome, Result, Subject
from translation.phrases import phrase
from translation.precedence import give_way

GATES: tuple[Gate, ...] = (
    structure.GATE,
    language.GATE,
    names.GATE,
    locks.GATE,
    numbers.GATE,
    rules.GATE,
)

_log = logging.getLogger(__name__)


def run_gates(subject: Subject, *, self_test: bool = True) -> list[Result]:
    """One result for each gate, in the order of `GATES`."""
    return [run_gate(gate, subject, self_test=self_test) for gate in GATES]


def run_gate(gate: Gate, subject: Subject, *, self_test: bool = True) -> Result:
    """A gate that crashes is untrusted: it neither passes nor takes the others down."""
    give_way()
    try:
        outcome = gate.check(subject)
    except Exception as error:
        return _untrusted(Result(gate.name, "failed", 0), _crash(gate, phrase("The gate"), error))
    result = _result(gate, outcome)
    if not self_test or result.status == "not_run":
        return result
    try:
        doubt = _self_test(gate, subject, outcome.findings)
    except Exception as error:
        doubt = _crash(gate, phrase("Its self-test"), error)
    return _untrusted(result, doubt) if doubt else replace(result, trusted=True)


def _result(gate: Gate, outcome: Outcome) -> Result:
    findings = tuple(outcome.findings)
    result = Result(gate.name, "passed", outcome.examined, findings, None, outcome.not_examined)
    if any(finding.severity == "block" for finding in findings):
        return replace(result, status="failed")
    if not outcome.examined:
        reason = outcome.reason or phrase("There was nothing for it to examine.")
        return replace(result, status="not_run", reason=reason)
    return result


def _self_test(gate: Gate, subject: Subject, unplanted: Iterable[Finding]) -> str:
    """Why the gate cannot be trusted, or nothing if it caught every planted defect."""
    plants = gate.plant(subject)
    if not plants:
        return phrase("Its self-test found nowhere to plant a defect.")
    known = Counter(unplanted)
    missed = []
    for plant in plants:
        new = Counter(gate.check(plant.subject).findings) - known
        if not any(finding.key in plant.keys for finding in new):
            missed.append(plant.description.rstrip("."))
    return (
        phrase("It missed a planted defect: {defects_}.", defects_="; ".join(missed))
        if missed
        else ""
    )


def _crash(gate: Gate, what: str, error: Exception) -> str:
    _log.debug("The %s gate crashed.", gate.name, exc_info=error)
    return phrase(
        "{what_} crashed ({kind}: {error}).", what_=what, kind=type(error).__name__, error=error
    )


def _untrusted(result: Result, reason: str) -> Result:
    return replace(result, status="failed", trusted=False, reason=reason)
