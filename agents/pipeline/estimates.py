"""What the rest of a run will probably take, as a range."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from agents.answerers import Answerer, answerer_of
from agents.engines import get_engine
from agents.layout import tokens
from agents.models import Run, Step
from agents.pipeline.scope import in_scope
from agents.pipeline.sharing import borrowed
from agents.prices import price_of
from agents.roles import ROLES
from translation.phrases import phrase
from translation.screenplay.model import Kind
from translation.screenplay.scenes import scenes_of
from translation.services.briefs import brief_of
from translation.services.drafts import draft_rows
from translation.services.personas import personas_of

_TAG_TOKENS, _PROMPT_TOKENS = 5, 800
_LOW, _HIGH_IN, _HIGH_OUT = 0.5, 1.5, 4
"""Replies may be sent back, and a model may think for three times as long as it writes."""


class Use(NamedTuple):
    """One call, with what it reads and writes as multiples of the source text in its scope."""

    role: str
    reads: float
    writes: float
    a_scene: int = 0
    """The tokens that it also writes for each scene, however short."""
    certain: bool = True


_USES = {
    "extract": [Use("extractor", 0.9, 0.15)],
    "glossary": [Use("glossary_editor", 0.03, 0.003)],
    "names": [Use("lexicon", 0.95, 0.1, 60)],
    "structure": [Use("structure", 1, 0.05, 60)],
    "detail": [Use("detail", 1, 0.2, 200)],
    "address": [Use("address", 1, 0.4)],
    "direct": [Use("director", 2, 0.05, 100)],
    "propose": [Use("director_locks", 0.1, 0.03)],
    "pilot": [Use("translator", 0.3, 0.3)],
    "translate": [Use("translator", 3, 1.2)],
    "polish": [Use("polisher", 4, 3)],
    "revise": [Use("reviser", 4.3, 0.3)],
    "review": [Use("cold_reviewer", 1.1, 0.1)],
    "acting": [Use("acting", 1.1, 0.1)],
    "format": [Use("format", 1.1, 0.05)],
    "adviser": [Use("adviser", 2.1, 0.1)],
    "blind": [Use("auditor_blind", 1.2, 0.1, 120)],
    "audit": [Use("auditor", 3.3, 0.15)],
    "culture": [Use("culture", 1, 0.2)],
    "seat": [Use("audience", 1.2, 0.03, 30), Use("source_audience", 1, 0.03, certain=False)],
    "grade": [Use("grader", 0.1, 0.02, certain=False)],
    "investor": [Use("investor", 1.1, 0.01)],
    "arbitrate": [Use("arbiter", 2, 0.1, certain=False)],
    "trial": [Use("reviser", 8, 0.7, certain=False)],
}
_CONTINUITY = Use("continuity", 2.2, 0.05)
_ANALYSING = ("structure", "detail", "address", "direct")


@dataclass(frozen=True)
class Estimate:
    tokens_in: tuple[int, int]
    tokens_out: tuple[int, int]
    dollars: tuple[float, float] | None
    """None if a model has no known price."""

    def __str__(self) -> str:
        sent, received = (
            f"{low / 1000:,.0f}-{high / 1000:,.0f}"
            for low, high in (self.tokens_in, self.tokens_out)
        )
        cost = "${:.2f}-${:.2f}".format(*self.dollars) if self.dollars else phrase("price unknown")
        return phrase(
            "{sent} thousand tokens in, {received} thousand tokens out, {cost_}",
            sent=sent,
            received=received,
            cost_=cost,
        )


def estimate(run: Run) -> Estimate:
    """Work on the source that another language may pay for counts only toward the upper end."""
    tokens_in, tokens_out, dollars, priced = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], True
    for use, asked, size, scenes in _calls(run):
        role = ROLES[use.role]
        price = price_of(get_engine(asked.engine).model_for(role.name, role.tier, asked.model))
        priced = priced and price is not None
        low = _LOW * use.certain
        for end, (times_in, times_out) in enumerate([(low, low), (_HIGH_IN, _HIGH_OUT)]):
            read = (use.reads * size + _PROMPT_TOKENS) * times_in
            written = (use.writes * size + use.a_scene * scenes) * times_out
            tokens_in[end] += read
            tokens_out[end] += written
            dollars[end] += read * price.input + written * price.output if price else 0
    return Estimate(
        (round(tokens_in[0]), round(tokens_in[1])),
        (round(tokens_out[0]), round(tokens_out[1])),
        (dollars[0], dollars[1]) if priced else None,
    )


def _calls(run: Run) -> Iterator[tuple[Use, Answerer, int, int]]:
    own = Answerer.of(run)
    draft = run.draft
    rows = draft_rows(draft.pk)
    sizes = {row.key: tokens(row.source.text) + _TAG_TOKENS for row in rows}
    signed = set(draft.contracts.values_list("scene", flat=True))
    analysed = {key for scene in scenes_of(rows) if scene.key in signed for key in scene.keys}
    times = {
        "seat": sum(persona.seated for persona in personas_of(run.translation)),
        "adviser": int("adviser" in brief_of(run.translation)),
    }
    idle = [step for step in borrowed(run) if step.run.status != Run.Status.ACTIVE]
    for step in (*idle, *run.steps.exclude(status=Step.Status.DONE).defer("result")):
        # An evaluation's step knows what it will set going: [role, tokens read, tokens written].
        for call in step.inputs.get("forecast", ()):
            asked = answerer_of(step, call[0])
            if asked.engine == own.engine or get_engine(asked.engine).is_metered:
                yield Use(*call), asked, 1, 0
        sections = step.inputs.get("sections") or [step.section]
        ours = in_scope(step, (r for r in rows if sections == [0] or r.section in sections))
        if step.kind in _ANALYSING:
            ours = [row for row in ours if row.key not in analysed]
        size = sum(sizes[row.key] for row in ours)
        count = sum(row.source.kind is Kind.HEADING for row in ours)
        uses = _USES.get(step.kind, [])
        if step.kind == "translate" and "write" in step.inputs:
            share = sum(sizes[key] for key in step.inputs["write"]) / size
            uses = [use._replace(writes=use.writes * share) for use in uses]
        watched = step.kind == "translate" and "continuity" in run.seat.stages
        # Changed scenes may well hold no new name or term.
        needless = "scope" in step.inputs and step.kind in ("names", "glossary")
        for use in (uses + [_CONTINUITY] * watched) * times.get(step.kind, 1) * bool(ours):
            certain = use.certain and step.run_id == run.pk and not needless
            yield use._replace(certain=certain), own, size, count
