"""Working on runs from the command line: a progress bar, the files, and an exit code."""

import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import NoReturn

from django.db import transaction
from tqdm import tqdm

from agents.evaluation.leak.standing import latest_for
from agents.evaluation.standing import Auditor
from agents.models import Run
from agents.pipeline import control
from agents.pipeline.estimates import estimate
from agents.pipeline.progress import Progress, progress_of
from agents.pipeline.queue import with_sequels
from review.reports.audit import audit_report
from review.services.threads import open_threads
from studio.management.base import DONE, FAILED, WAITING, StetCommand, write_file
from studio.presenters.auditors import trust_in
from studio.presenters.report import report_file
from studio.worker import Worker
from translation.formats.options import Options
from translation.formats.writers import WRITERS, write_screenplay, write_warnings
from translation.models import Version
from translation.services import outages
from translation.services.contracts import story_of
from translation.services.exports import with_briefs_layout
from translation.services.gating import gate_report
from translation.services.versions import GAP_MARK, as_screenplay, version_rows

_REFRESH_SECONDS = 0.5
_OUTAGE_SECONDS = 10
_STANDINGS = {
    "passed": "passed its backtest",
    "failed": "failed its backtest",
    "inconclusive": "backtest inconclusive",
    "never_tested": "never tested",
}


class _Outlasted(Exception):
    """An outage has gone on for longer than a command waits."""


def _dollars(text: str) -> Decimal:
    try:
        return Decimal(text.removeprefix("$"))
    except InvalidOperation:
        raise ArgumentTypeError("give US dollars, such as 25 or 7.50") from None


class RunCommand(StetCommand):
    def add_spending_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--budget",
            type=_dollars,
            metavar="USD",
            help="pause before spending more on a language",
        )
        parser.add_argument(
            "--yes", action="store_true", help="accept the estimate, and go on past approvals"
        )

    def offer_estimates(self, runs: Sequence[Run], *, yes: bool) -> None:
        """Show what each proposed run will take, and start them if that is accepted."""
        proposed = [run for run in runs if run.status == Run.Status.PROPOSED]
        for run in proposed:
            title, language = run.translation.work.title, run.translation.language.name
            self.stderr.write(f"Estimate for {title} in {language}: {estimate(run)}.")
        if proposed and not yes and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            yes = input("Go on? [y/N] ").strip().lower() in ("y", "yes")
        with transaction.atomic():
            for run in proposed if yes else ():
                control.resume(run)

    def see_through(self, runs: Sequence[Run]) -> None:
        """Work until every run has ended or needs a person, write the files, and exit."""
        codes = {self._report(state) for state in self.work_on(runs)}
        sys.exit(next(code for code in (FAILED, WAITING, DONE) if code in codes))

    def work_on(self, runs: Sequence[Run]) -> list[Progress]:
        run_ids = [run.pk for run in runs]
        worker = Worker(only_runs=run_ids)
        worker.start()
        try:
            states = _watch(run_ids)
        except _Outlasted as outage:
            self.stderr.write(f"\n{outage} What was stored is kept: `stet resume` goes on.")
            worker.exit(FAILED)
        except KeyboardInterrupt:
            self.stderr.write("\nStopped. Everything paid for is kept: `stet resume` goes on.")
            worker.exit(FAILED)
        worker.stop()
        return states

    def _report(self, state: Progress) -> int:
        run, version = state.run, delivered(state.run)
        resume = f"stet resume --run {run.pk}"
        evaluation = None if version else run.evaluations.first()
        what = version or str(evaluation or "desk").lower()
        name = f"{run.translation.work.title}, {run.translation.language.name} {what}"
        correction = run.sequels.exclude(version=None).first() if version else None
        if version and version.frozen_at and run.out_dir:
            if correction and correction.written.frozen_at:
                Run.objects.filter(pk=run.pk).update(out_dir="")
            else:
                self._write_files(run, version)
        if run.status == Run.Status.PROPOSED:
            how = f"Accept it with `{resume} --yes`, or in the studio (`stet serve`)."
            code, news = WAITING, f"nothing is spent until the estimate is accepted. {how}"
        elif state.awaiting:
            how = f"Approve them in the studio (`stet serve`), or go on with `{resume} --yes`."
            code, news = WAITING, f"the pilot, locks and brief wait for the producer. {how}"
        elif correction:
            code, news = DONE, f"sent for correction as {correction.version}. {_spending(state)}"
        elif run.status == Run.Status.PAUSED:
            how = f"`{resume} --budget USD`" if "budget" in state.message else "`stet resume`"
            code, news = FAILED, f"paused. {state.message} {how} goes on from here."
        elif run.status == Run.Status.CANCELLED:
            code, news = FAILED, f"cancelled. `{resume}` goes on from here."
        elif state.stuck:
            choices = (
                "Edit or waive it in the studio (`stet serve`), try again with `stet resume`, "
                "or keep what is sound with `stet resume --leave-gaps`."
            )
            code, news = WAITING, f"{state.stage}. {state.message} {choices}"
        elif run.status == Run.Status.ACTIVE:
            how = "See `stet requests`, reply with `stet answer ID FILE`, then `stet resume`."
            code, news = WAITING, f"requests waiting for a reply: {state.requests}. {how}"
        elif evaluation:
            code, news = DONE, f"done. `stet evaluate show {evaluation.pk}` gives the result."
        elif not version:
            code, news = DONE, "done."
        elif version.gaps:
            how = f"They are marked {GAP_MARK}; fill them in the studio, then `{resume}`."
            code, news = WAITING, f"incomplete. Blocks not translated: {version.gaps}. {how}"
        elif failed := gate_report(version).failed:
            code, news = (
                FAILED,
                f"written, but gates failed: {', '.join(failed)}. {_tally(state, version)}",
            )
        else:
            code, news = DONE, f"done. {_tally(state, version)}"
        (self.stderr if code else self.stdout).write(f"{name}: {news}")
        return code

    def _write_files(self, run: Run, version: Version) -> None:
        script = as_screenplay(version)
        options = with_briefs_layout(version, Options())
        for suffix in WRITERS:
            path = Path(run.out_dir) / f"script.{script.language}{suffix}"
            write_file(path, write_screenplay(script, suffix, options))
            self.stdout.write(f"Wrote {path}")
            self.warn(write_warnings(script, suffix))
        path = Path(run.out_dir) / f"report.{script.language}.html"
        write_file(path, report_file(version).encode())
        self.stdout.write(f"Wrote {path}")
        if run.status == Run.Status.FINISHED and not version.gaps:
            Run.objects.filter(pk=run.pk).update(out_dir="")


def delivered(run: Run) -> Version | None:
    """The run's version or, if that had gaps, the current one that was made from it."""
    version, current = run.version, run.translation.current
    filled = version and version.gaps and current and version in current.lineage()
    return current if filled else version


def _watch(run_ids: list[int]) -> list[Progress]:
    with tqdm(bar_format="{percentage:3.0f}%|{bar:20}| {elapsed} {desc}", file=sys.stderr) as bar:
        while True:
            if (outage := outages.current()) and outage.seconds > _OUTAGE_SECONDS:
                raise _Outlasted(outage.cause)
            with outages.tolerated():
                watched = list(with_sequels(run_ids).values_list("pk", flat=True))
                states = [progress_of(run_id) for run_id in watched]
                _draw(bar, states)
                grown = with_sequels(run_ids).count() > len(watched)
                if not grown and not any(state.working for state in states):
                    return states
            time.sleep(_REFRESH_SECONDS)


def _draw(bar: "tqdm[NoReturn]", states: list[Progress]) -> None:
    stages = "; ".join(f"{state.run.translation.language_code}: {state.stage}" for state in states)
    done = sum(state.done for state in states)
    # A log gets a line for each step, where a terminal also gets a ticking clock.
    if sys.stderr.isatty() or (done, stages) != (bar.n, bar.desc):
        bar.total, bar.n = sum(state.total for state in states), done
        bar.set_description_str(stages)


def _tally(state: Progress, version: Version) -> str:
    counts = {
        "Gates": gate_report(version).summary,
        "Open notes": len(open_threads(version)),
        "Locks pending": version.translation.locks.filter(status="pending").count(),
        "Cold reviews not run": version.verdicts.filter(outcome="not_run").count(),
        "Queries": version.translation.queries.filter(answer="").count(),
    }
    if version.translation.audits.exists():
        audit = audit_report(version, story_of(version.draft, version_rows(version)))
        trust = trust_in(version, audit)
        counts["Audit"] = trust.status.replace("_", " ")
        counts["Auditor"] = ", ".join(_standing(each.auditor) for each in trust.credentials)
        counts["Corrections to confirm"] = len(trust.corrections)
    if (leak := latest_for(version)) and leak.result:
        counts["Leak test"] = leak.result.verdict.replace("_", " ")
    said = (f"{label}: {count}." for label, count in counts.items() if count)
    return " ".join([*said, _spending(state)])


def _standing(auditor: Auditor) -> str:
    return f"{_STANDINGS[auditor.standing]} ({auditor.identity.model or 'unnamed model'})"


def _spending(state: Progress) -> str:
    cost = "unknown" if state.cost is None else f"${state.cost:.2f}"
    return f"Calls: {state.calls}. Cost: {cost}."
