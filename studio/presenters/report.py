"""Everything in a version's report."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from agents.models import Run, Step
from agents.pipeline.accounts import accounts_of
from agents.pipeline.steps import STEPS
from agents.stages import TITLES
from review.models import Appraisal, Objection, Precedent, Ruling
from review.reports.audit import audit_report
from review.reports.chart import chart_of
from review.reports.losses import losses_of
from review.screening import Outcome, differing_beats, reactions_to, typical
from review.services.amendments import pending_lock_change
from review.services.objections import source_level
from review.services.screenings import latest_screening
from studio.presenters.auditors import changes_in, trust_in
from studio.wording import worded
from translation.models import Lock, Rule, Version
from translation.phrases import phrase
from translation.screenplay.brief import ITEMS
from translation.screenplay.contracts import Story
from translation.screenplay.rows import Row
from translation.screenplay.scenes import Scene, scene_by_block
from translation.screenplay.spelling import INFERRED
from translation.services.briefs import latest_answers
from translation.services.contracts import stale_scenes, story_of
from translation.services.gating import gate_report
from translation.services.queries import is_suspiciously_silent
from translation.services.versions import version_rows


@dataclass(frozen=True)
class Placed:
    """Something, with the line that it is about."""

    item: Any
    row: Row | None
    scene: Scene | None


def report_of(version: Version) -> dict[str, Any]:
    translation, rows, lineage = version.translation, version_rows(version), version.lineage()
    story = story_of(version.draft, rows)
    by_key, scenes = {row.key: row for row in rows}, scene_by_block(story.scenes)

    def place(item: object, key: int) -> Placed:
        return Placed(item, by_key.get(key), scenes.get(key))

    audit, change = audit_report(version, story), pending_lock_change(version, rows)
    screening, outcome = latest_screening(version) or (None, None)
    graded = outcome.graded if outcome else ()
    at_source = [place(ruling, ruling.objection.key) for ruling in source_level(version)]
    runs = Run.objects.filter(version__in=lineage)
    appraisals = Appraisal.objects.filter(version__in=lineage).select_related("version")
    failures = Objection.objects.filter(version__in=lineage, severity="fail")
    accounts, total = accounts_of(version)
    trust = trust_in(version, audit)
    return {
        "version": version,
        "translation": translation,
        "work": translation.work,
        "unfinished": runs.exclude(status=Run.Status.FINISHED).exists(),
        "pasted": runs.filter(engine="manual").exists(),
        "losses": losses_of(change.standards.spelling, rows, scenes, audit, outcome),
        "pending_locks": translation.locks.filter(status=Lock.Status.PENDING),
        "unconfirmed": [
            ITEMS[name].label for name, a in latest_answers(translation).items() if not a.confirmed
        ],
        "pending_rules": translation.rules.filter(status=Rule.Status.PENDING).count(),
        "pilot_pending": runs.filter(steps__kind="pilot", pilot_approved_by=None).exists(),
        "queries": [place(query, query.key) for query in translation.queries.filter(answer="")],
        "silent": is_suspiciously_silent(version),
        "inferred": [place(row, row.key) for row in rows if row.note == INFERRED],
        "offered": translation.precedents.filter(status__in=Precedent.WAITING),
        "for_writer": [p for p in at_source if p.item.at_source == Ruling.AtSource.WRITER],
        "at_source": at_source,
        "gates": gate_report(version, change.standards),
        "affected": change.affected,
        "audit": audit,
        "trust": trust,
        "corrected": [(place(c, c.keys[0]), changes_in(c, rows)) for c in trust.corrections],
        "findings": [place(found, found.objection.key) for found in audit.findings],
        "chart": chart_of(audit.emotions),
        "stale": stale_scenes(version, story),
        "screening": screening,
        "screened": _screened(story, outcome) if outcome else None,
        "questions": [place(each, each.key) for each in graded if each.key in by_key],
        "appraisals": {each.investor: each for each in appraisals}.values(),
        "remarks": _remarks(Step.objects.filter(run__in=runs)),
        "log": [place(o, o.key) for o in failures.select_related("version", "ruling")],
        "applied": Precedent.objects.filter(uses__version__in=lineage).distinct(),
        "accounts": accounts,
        "total": total,
    }


def _screened(story: Story, outcome: Outcome) -> dict[str, Any]:
    scenes = scene_by_block(story.scenes)
    differing = []
    for beat in differing_beats(story, outcome.readers):
        baseline = reactions_to(outcome.baseline, beat.start)
        felt = typical(reactions_to(outcome.readers, beat.start))
        differing.append((scenes[beat.start], beat, felt, baseline and typical(baseline)))
    beats = sum(len(contract.beats) for contract in story.contracts.values())
    changed = sum(outcome.digests.get(scene.key) != scene.digest for scene in story.scenes)
    stale = sum(outcome.bases.get(scene.key) != story.basis(scene) for scene in story.scenes)
    left_out = {
        phrase("Scenes with no contract"): sum(
            scene.key not in story.contracts for scene in story.scenes
        ),
        phrase("Readers who did not read it all"): sum(
            len(r.reactions) < beats for r in outcome.readers
        ),
        phrase("Sections with no cultural advice"): outcome.unadvised,
        phrase("Questions not graded"): sum(each.grade is None for each in outcome.graded),
        phrase("Scenes revised since, and not screened again"): changed,
    }
    whole = outcome.examined and not stale and not any(left_out.values())
    return {
        "outcome": outcome,
        "status": "failed" if outcome.failed else "passed" if whole else "not_run",
        "left_out": [(what, count) for what, count in left_out.items() if count],
        "beats": beats,
        "stale": stale,
        "differing": differing,
    }


def _remarks(steps: Any) -> list[str]:
    """What the correction round decided, and why any stage left something out."""
    said = []
    for kind, remark, unjudged in steps.values_list("kind", "result__remark", "result__unjudged"):
        title = TITLES.get("continuity" if kind == "translate" else STEPS[kind].stage, kind)
        said += [f"{worded(title)}: {worded(remark)}"] if remark else []
        said += [
            phrase("{stage_} left scenes out.", stage_=title) + f" {reason}"
            for reason in (unjudged or {}).values()
        ]
    return list(dict.fromkeys(said))


def report_file(version: Version) -> str:
    """The report as one page that needs no server."""
    style = Path(str(finders.find("css/report.css"))).read_text("utf-8")
    return render_to_string("report_file.html", {**report_of(version), "style": style})
