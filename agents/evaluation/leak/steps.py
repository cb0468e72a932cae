"""Name the secret, seal the sample, let the readers guess, grade them blind, and score."""

from collections import Counter
from random import Random
from typing import Any

from agents.calls import Unanswerable, ask
from agents.evaluation.identity import identity_of
from agents.evaluation.leak import sampling, scoring
from agents.evaluation.leak.papers import gathered, spoiled
from agents.evaluation.leak.sheets import MOST_GUESSES, FinderSheet, GraderSheet, ReaderSheet
from agents.evaluation.leak.source import after_the_opening, so_far, typed
from agents.evaluation.records import conclude, digest_of, evaluation_of, seal, steps_of
from agents.models import Evaluation, Result, Step
from agents.pipeline.claims import Claim
from agents.pipeline.graph import add_step, fan_out
from agents.pipeline.handover import hand_over
from agents.pipeline.kinds import StepKind
from agents.roles.base import Malformed, key_of
from agents.roles.leak import FINDER, GRADER, READER
from translation.phrases import phrase
from translation.screenplay.model import Kind
from translation.services.drafts import draft_rows

TOO_SHORT = phrase("The script is too short to have a later part.")
NO_SECRET = phrase("No twist or later event could be named.")
NO_PACKET = phrase("No translator is given anything before that point.")
LEAKS = phrase("A translator’s packet gives away what comes later.")


def find(claim: Claim) -> None:
    draft = claim.step.run.draft
    rows = draft_rows(draft.pk)
    if not (possible := after_the_opening(rows)):
        claim.finish({"reason": TOO_SHORT})
        return
    sheet = FinderSheet(draft.work.language.name, typed(rows, numbered=True), possible)
    try:
        found = ask(claim, FINDER, sheet, insist=False)
    except (Unanswerable, Malformed) as error:
        claim.finish({"reason": f"{NO_SECRET} {error}"})
        return
    if FINDER.faults(sheet, found):
        claim.finish({"reason": NO_SECRET})
        return
    reveal = key_of(found.block)
    keys = [row.key for row in so_far(rows, reveal)]
    claim.finish({"asking": found.kind, "secret": found.secret, "reveal": reveal, "keys": keys})


def _result_of(evaluation: Evaluation, kind: str) -> Any:
    return evaluation.run.steps.get(kind=kind, inputs__evaluation=evaluation.pk).result


def seat(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    found, handed = _result_of(evaluation, "leak_find"), _result_of(evaluation, "leak_packets")
    if not handed["packets"]:
        claim.finish({"reason": found.get("reason", NO_PACKET)})
        return
    rows = draft_rows(evaluation.draft_id)[: len(found["keys"])]
    script, papers = typed(rows), gathered(handed["packets"], rows)
    if evaluation.options["plant_spoiler"]:
        papers = spoiled(papers, found["secret"])
    batches = sampling.batches(evaluation.size, evaluation.seed)
    about = {
        **{name: found[name] for name in ("asking", "secret", "reveal")},
        **{name: handed[name] for name in ("recorded", "rendered")},
        "blocks_read": len(rows),
        "scenes_read": sum(row.source.kind is Kind.HEADING for row in rows),
        "packet_digest": digest_of(papers),
    }
    criteria = {"line": scoring.LINE, "ceiling": scoring.CEILING, "guesses": MOST_GUESSES}
    sample = {"script": script, "papers": papers, "batches": batches}
    forecasts = {told: [sampling.reading(script + papers * told)] for told in (True, False)}
    run, ours = claim.step.run, evaluation.pk
    with claim.finishing({}):
        seal(evaluation, {"about": about, **criteria, **sample})
        for batch in batches:
            readers = [
                add_step(run, "leak_read", evaluation=ours, told=told, forecast=forecasts[told])
                for told in batch
            ]
            forecast = [sampling.grading(len(batch))]
            grader = {"needs": readers, "evaluation": ours, "forecast": forecast}
            fan_out(claim.step, "leak_grade", [grader])


def read(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    sealed = evaluation.seal.data
    sheet = ReaderSheet(
        evaluation.draft.work.language.name,
        sealed["script"],
        sealed["papers"] if claim.step.inputs["told"] else "",
        sealed["about"]["asking"],
    )
    try:
        guesses = ask(claim, READER, sheet, insist=False).guesses
    except (Unanswerable, Malformed):
        guesses = []
    claim.finish({"guesses": [guess for guess in guesses if guess][:MOST_GUESSES]})


def grade(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    secret = evaluation.seal.data["about"]["secret"]
    readers = [(step.pk, (step.result or {})["guesses"]) for step in claim.step.needs.all()]
    entries = [(pk, guesses) for pk, guesses in readers if guesses]
    if not entries:
        claim.finish({"hits": {}})
        return
    # A grader who matches nothing would pass any packet, so one entry is the secret itself.
    control = Random(evaluation.seed).randint(0, len(entries))
    entries.insert(control, (0, [secret]))
    sheet = GraderSheet(secret, {n: guesses for n, (_, guesses) in enumerate(entries, 1)})
    try:
        marks = ask(claim, GRADER, sheet, insist=False).marks
    except (Unanswerable, Malformed):
        marks = []
    times = Counter(key_of(mark.id) for mark in marks)
    given = {key_of(mark.id): mark.hit for mark in marks if times[key_of(mark.id)] == 1}
    hits = {pk: given[n] for n, (pk, _) in enumerate(entries, 1) if n in given}
    claim.finish({"hits": hits if hits.pop(0, False) else {}})


def _readers(steps: list[Step]) -> list[dict[str, Any]]:
    graders = (step.result or {} for step in steps if step.kind == "leak_grade")
    hits = {int(pk): hit for result in graders for pk, hit in result["hits"].items()}
    return [
        {"packet": step.inputs["told"], **(step.result or {}), "hit": hits.get(step.pk)}
        for step in steps
        if step.kind == "leak_read"
    ]


def _side(readers: list[dict[str, Any]], *, packet: bool) -> scoring.Side:
    hits = [each["hit"] for each in readers if each["packet"] == packet and each["hit"] is not None]
    return scoring.Side(sum(hits), len(hits))


def finish(claim: Claim) -> None:
    evaluation = evaluation_of(claim.step)
    steps = steps_of(evaluation)
    readers = _readers(steps)
    told, untold = _side(readers, packet=True), _side(readers, packet=False)
    if reason := _result_of(evaluation, "leak_seat").get("reason"):
        score, about = scoring.Score(Result.Verdict.NOT_RUN, reason), {}
    else:
        score, about = scoring.score(told, untold), evaluation.seal.data["about"]
    planted = evaluation.options["plant_spoiler"]
    figures = {
        "passed": score.verdict == Result.Verdict.PASSED,
        "planted_spoiler": planted,
        "line": scoring.LINE,
        "lift": score.lift,
        "lift_interval": score.interval,
        "ceiling": score.ceiling,
        "size_to_settle": score.size_to_settle,
        "with_packet": told.figures(),
        "without_packet": untold.figures(),
        "unanswered": sum(not each["guesses"] for each in readers),
        "ungraded": sum(bool(each["guesses"]) and each["hit"] is None for each in readers),
        **about,
        "readers": readers,
    }
    flagged = score.verdict == Result.Verdict.FAILED and not planted
    with claim.finishing({"remark": LEAKS} if flagged else {}):
        conclude(
            evaluation,
            score.verdict,
            figures,
            size=told.readers + untold.readers,
            tested=identity_of(steps, (READER.name,)),
            reason=score.reason,
        )


STEPS = {
    "leak_find": StepKind(phrase("Finding the twist"), "leak", find),
    "leak_packets": StepKind(phrase("Collecting the translators’ packets"), "leak", hand_over),
    "leak_seat": StepKind(phrase("Seating fresh readers"), "leak", seat),
    "leak_read": StepKind(phrase("Guessing what comes later"), "leak", read),
    "leak_grade": StepKind(phrase("Grading the guesses"), "leak", grade),
    # Progress names the oldest step that is undone, which is this one while the readers work.
    "leak_score": StepKind(phrase("Collecting the readers’ guesses"), "leak", finish),
}
