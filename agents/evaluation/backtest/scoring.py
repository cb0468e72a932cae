"""Setting what the auditor flagged against what was planted."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from agents.evaluation.backtest.defects import DEFECTS, Plant
from agents.evaluation.intervals import Standing, size_to_settle, wilson
from translation.phrases import phrase

LEAST_RECALL, MOST_FALSE_ALARMS, FEWEST_KINDS = 0.8, 0.1, 9
CRITERIA = {"recall": LEAST_RECALL, "false_alarm_rate": MOST_FALSE_ALARMS, "kinds": FEWEST_KINDS}


class Flag(NamedTuple):
    """A finding on one block or, where the emotion is off, on a whole beat."""

    category: str
    keys: Sequence[int]
    message: str
    on_beat: bool = False
    flatter: bool = False


@dataclass(frozen=True)
class Outcome:
    """What became of one line in one copy."""

    copy: int
    key: int
    kind: str
    """Empty for an untouched line."""
    text: str
    audited: bool
    flags: tuple[Flag, ...]


def outcomes(
    copy: int, plants: Sequence[Plant], audited: Collection[int], flags: Sequence[Flag]
) -> list[Outcome]:
    """One for each plant of a copy, and for each other line of it that was audited.

    A flag on a beat finds only flattened emotion, and only if the beat read flatter. It is an
    alarm on the beat's other lines only if the beat holds no defect that could explain it.
    """
    by_key = {plant.key: plant for plant in plants}
    defective = {plant.key for plant in plants if plant.is_defect}

    def counts(flag: Flag, key: int) -> bool:
        if not flag.on_beat:
            return True
        if key in defective:
            return flag.flatter and by_key[key].kind == "emotion"
        return defective.isdisjoint(flag.keys)

    lines = (by_key.get(key) or Plant(copy, key, "") for key in sorted({*by_key, *audited}))
    return [
        Outcome(
            copy,
            line.key,
            line.kind,
            line.text,
            line.key in audited,
            tuple(flag for flag in flags if line.key in flag.keys and counts(flag, line.key)),
        )
        for line in lines
    ]


def _standing(found: float, planted: int, alarms: float, paraphrased: int) -> Standing:
    both = {
        wilson(found, planted).at_least(LEAST_RECALL),
        wilson(alarms, paraphrased).at_most(MOST_FALSE_ALARMS),
    }
    return "failed" if "failed" in both else "passed" if both == {"passed"} else "inconclusive"


def _flagged(lines: Iterable[Outcome]) -> int:
    return sum(bool(line.flags) for line in lines)


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _kind(name: str, defects: Iterable[Outcome]) -> dict[str, int]:
    ours, right = [line for line in defects if line.kind == name], DEFECTS[name].reported_as
    named = sum(any(flag.category in right for flag in line.flags) for line in ours)
    return {"planted": len(ours), "found": _flagged(ours), "named": named}


def score(lines: Sequence[Outcome], doubt: str = "") -> tuple[str, str, dict[str, Any]]:
    """The verdict, its reason and the figures. With a `doubt`, no verdict is conclusive.

    A defect in a scene that got no usable audit was missed. A paraphrase there is not counted.
    """
    defects = [line for line in lines if line.kind in DEFECTS]
    harmless = [line for line in lines if line.kind not in DEFECTS and line.audited]
    paraphrases = [line for line in harmless if line.kind]
    untouched = [line for line in harmless if not line.kind]
    found, planted = _flagged(defects), len(defects)
    alarms, paraphrased = _flagged(paraphrases), len(paraphrases)
    kinds = {name: each for name in DEFECTS if (each := _kind(name, defects))["planted"]}

    verdict: str = _standing(found, planted, alarms, paraphrased)
    reason, needed = "", None
    if not planted:
        verdict, reason = "not_run", phrase("No defect could be planted in this translation.")
    elif doubt:
        verdict, reason = "inconclusive", doubt
    elif verdict != "failed" and len(kinds) < FEWEST_KINDS:
        verdict = "inconclusive"
        reason = phrase(
            "Only {count:d} kinds of defect could be planted, and a pass needs {fewest:d}. "
            "Use a longer script or a larger sample.",
            count=len(kinds),
            fewest=FEWEST_KINDS,
        )
    elif verdict == "inconclusive":
        recall, rate = found / planted, alarms / max(paraphrased, 1)
        needed = size_to_settle(
            lambda n: _standing(recall * n, n, rate * n, n), min(planted, paraphrased) + 1
        )
        reason = _unsettled(needed)
    return (
        verdict,
        reason,
        {
            "planted": planted,
            "found": found,
            "recall": _share(found, planted),
            "recall_interval": wilson(found, planted).rounded,
            "paraphrased": paraphrased,
            "false_alarms": alarms,
            "false_alarm_rate": _share(alarms, paraphrased),
            "false_alarm_interval": wilson(alarms, paraphrased).rounded,
            "passed": verdict == "passed",
            "size_to_settle": needed,
            "untouched": len(untouched),
            "untouched_flagged": _flagged(untouched),
            "unaudited": sum(not line.audited for line in defects),
            "kinds": kinds,
            "lines": [_as_data(line) for line in lines if line.kind or line.flags],
        },
    )


def _unsettled(needed: int | None) -> str:
    if needed is None:
        return phrase("A rate lies on its pass line, so no practical sample would settle it.")
    return phrase(
        "An interval spans its pass line. At these rates, {count:d} defects and as many "
        "paraphrases would settle it.",
        count=needed,
    )


def _as_data(line: Outcome) -> dict[str, Any]:
    return {
        "copy": line.copy,
        "block": line.key,
        "kind": line.kind,
        "text": line.text,
        "audited": line.audited,
        "findings": [{"category": f.category, "message": f.message} for f in line.flags],
    }
