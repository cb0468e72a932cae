"""A backtest's figures, and the lines behind them."""

from typing import Any

from agents.evaluation.backtest.defects import DEFECTS, PARAPHRASE
from agents.evaluation.backtest.placing import lines_of
from agents.evaluation.backtest.scoring import LEAST_RECALL, MOST_FALSE_ALARMS
from agents.models import Evaluation
from studio.permissions import Visit
from translation.phrases import phrase
from translation.screenplay.scenes import scene_by_block, scenes_of
from translation.services.versions import version_rows

_GROUPS = {
    ("defect", False): phrase("Defects that were missed"),
    (PARAPHRASE, True): phrase("False alarms"),
    ("", True): phrase("Flags on untouched lines"),
    ("defect", True): phrase("Defects that were found"),
    (PARAPHRASE, False): phrase("Paraphrases that were let be"),
}


def shown(evaluation: Evaluation, request: Visit) -> dict[str, Any]:
    result = evaluation.result
    if not result or not result.figures.get("planted") or not evaluation.version:
        return {}
    scenes = scenes_of(version_rows(evaluation.version))
    rows, scene_of = lines_of(scenes), scene_by_block(scenes)
    groups: dict[str, list[dict[str, Any]]] = {title: [] for title in _GROUPS.values()}
    for line in sorted(result.figures["lines"], key=lambda line: line["block"]):
        defect, key = DEFECTS.get(line["kind"]), line["block"]
        if defect or line["audited"]:
            title = _GROUPS["defect" if defect else line["kind"], bool(line["findings"])]
            groups[title].append(
                {**line, "defect": defect, "row": rows[key], "scene": scene_of[key]}
            )
    kinds = result.figures["kinds"]
    return {
        "summary": summary(evaluation),
        "kinds": [(defect, kinds[name]) for name, defect in DEFECTS.items() if name in kinds],
        "groups": [(title, lines) for title, lines in groups.items() if lines],
    }


def summary(evaluation: Evaluation) -> list[str]:
    assert evaluation.result is not None
    figures = evaluation.result.figures
    lines = [
        phrase(
            "Defects found: {count:d} of {size:d}, or {share:.0f}% (95% interval {low:.1f} to "
            "{high:.1f}). At least {line:.0f}% are needed.",
            **_rate(figures["found"], figures["planted"], figures["recall_interval"]),
            line=LEAST_RECALL * 100,
        )
    ]
    if size := figures["paraphrased"]:
        lines.append(
            phrase(
                "Harmless paraphrases flagged: {count:d} of {size:d}, or {share:.0f}% (95% "
                "interval {low:.1f} to {high:.1f}). At most {line:.0f}% are allowed.",
                **_rate(figures["false_alarms"], size, figures["false_alarm_interval"]),
                line=MOST_FALSE_ALARMS * 100,
            )
        )
    lines.append(
        phrase(
            "Untouched lines flagged, over all copies: {count:d} of {size:d}.",
            count=figures["untouched_flagged"],
            size=figures["untouched"],
        )
    )
    if count := figures["unaudited"]:
        lines.append(
            phrase(
                "Defects missed because their scene got no usable audit: {count:d}.", count=count
            )
        )
    return lines


def _rate(count: int, size: int, interval: list[float]) -> dict[str, float]:
    low, high = (end * 100 for end in interval)
    return {"count": count, "size": size, "share": count / size * 100, "low": low, "high": high}
