"""Working on runs from the command line: a progress bar, the files, and an exit code."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from agents.models import Run
from agents.pipeline.progress import Progress, progress_of
from review.services.threads import open_threads
from studio.management.base import DONE, FAILED, WAITING, StetCommand, write_file
from studio.worker import Worker
from translation.formats.options import Options
from translation.formats.writers import WRITERS, write_screenplay, write_warnings
from translation.services.exports import with_briefs_layout
from translation.services.gating import gate_report
from translation.services.versions import GAP_MARK, as_screenplay

_REFRESH_SECONDS = 0.2


class RunCommand(StetCommand):
    def see_through(self, runs: Sequence[Run]) -> None:
        """Work until every run has ended or needs a person, write the files, and exit."""
        run_ids = [run.pk for run in runs]
        worker = Worker(only_runs=run_ids)
        worker.start()
        try:
            states = _watch(run_ids)
        except KeyboardInterrupt:
            self.stderr.write("\nStopped. Everything paid for is kept: `stet resume` goes on.")
            worker.exit(FAILED)
        worker.stop()
        codes = {self._report(state) for state in states}
        sys.exit(next(code for code in (FAILED, WAITING, DONE) if code in codes))

    def _report(self, state: Progress) -> int:
        run, version = state.run, state.run.version
        name = f"{run.translation.work.title}, {run.translation.language.name} {version or 'desk'}"
        if version and version.frozen_at and run.out_dir:
            self._write_files(run)
        if run.status == Run.Status.PAUSED:
            code, news = FAILED, f"paused. {state.message} `stet resume` goes on from here."
        elif run.status == Run.Status.CANCELLED:
            code, news = FAILED, f"cancelled. `stet resume --run {run.pk}` goes on from here."
        elif state.stuck:
            choices = (
                "Edit or waive it in the studio (`stet serve`), try again with `stet resume`, "
                "or keep what is sound with `stet resume --leave-gaps`."
            )
            code, news = WAITING, f"{state.stage}. {state.message} {choices}"
        elif run.status == Run.Status.ACTIVE:
            how = "See `stet requests`, reply with `stet answer ID FILE`, then `stet resume`."
            code, news = WAITING, f"requests waiting for a reply: {state.requests}. {how}"
        elif not version:
            code, news = DONE, "done."
        elif version.gaps:
            how = f"They are marked {GAP_MARK}; fill them in the studio (`stet serve`)."
            code, news = WAITING, f"incomplete. Blocks not translated: {version.gaps}. {how}"
        elif failed := gate_report(version).failed:
            code, news = FAILED, f"written, but gates failed: {', '.join(failed)}. {_tally(state)}"
        else:
            code, news = DONE, f"done. {_tally(state)}"
        (self.stderr if code else self.stdout).write(f"{name}: {news}")
        return code

    def _write_files(self, run: Run) -> None:
        script = as_screenplay(run.written)
        options = with_briefs_layout(run.written, Options())
        for suffix in WRITERS:
            path = Path(run.out_dir) / f"script.{script.language}{suffix}"
            write_file(path, write_screenplay(script, suffix, options))
            self.stdout.write(f"Wrote {path}")
            self.warn(write_warnings(script, suffix))
        if run.status == Run.Status.FINISHED:
            Run.objects.filter(pk=run.pk).update(out_dir="")


def _watch(run_ids: list[int]) -> list[Progress]:
    with tqdm(bar_format="{percentage:3.0f}%|{bar:20}| {elapsed} {desc}", file=sys.stderr) as bar:
        while True:
            states = [progress_of(run_id) for run_id in run_ids]
            stages = "; ".join(
                f"{state.run.translation.language_code}: {state.stage}" for state in states
            )
            done = sum(state.done for state in states)
            # A log gets a line for each step, where a terminal also gets a ticking clock.
            if sys.stderr.isatty() or (done, stages) != (bar.n, bar.desc):
                bar.total, bar.n = sum(state.total for state in states), done
                bar.set_description_str(stages)
            if not any(state.working for state in states):
                return states
            time.sleep(_REFRESH_SECONDS)


def _tally(state: Progress) -> str:
    version = state.run.written
    counts = {
        "Gates": gate_report(version).summary,
        "Open notes": len(open_threads(version)),
        "Locks pending": version.translation.locks.filter(status="pending").count(),
        "Cold reviews not run": version.verdicts.filter(outcome="not_run").count(),
        "Calls": state.calls,
        "Cost": "unknown" if state.cost is None else f"${state.cost:.2f}",
    }
    return " ".join(f"{label}: {count}." for label, count in counts.items() if count)
