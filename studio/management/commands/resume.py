from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Q

from agents.models import Run, Step
from agents.pipeline import approval, control
from agents.pipeline.claims import lease_end
from studio.management.base import output_folder
from studio.management.foreground import RunCommand, delivered
from translation.errors import BadInput


class Command(RunCommand):
    help = "Finish unfinished runs, and write their files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: as first given")
        parser.add_argument(
            "--run", type=int, metavar="ID", help="only this run, even if cancelled"
        )
        parser.add_argument(
            "--leave-gaps",
            action="store_true",
            help="where a section is stuck, keep what is sound and leave the rest for a person",
        )
        self.add_spending_arguments(parser)

    def handle(
        self, *, out: Path | None, run: int | None, leave_gaps: bool, **options: Any
    ) -> None:
        # A run that the server finished may still owe its files to an earlier command.
        owing = Q(status=Run.Status.FINISHED) & ~Q(out_dir="")
        wanted = Q(status__in=Run.UNDER_WAY) | owing if run is None else Q(pk=run)
        runs = list(Run.objects.filter(wanted).select_related("translation"))
        if run is None:
            runs = [each for each in runs if not _waits_for_gaps(each)]
        if not runs and run is not None:
            raise BadInput(f"There is no run {run}.")
        if not runs:
            self.stdout.write("No run is unfinished.")
            return

        going = [each for each in runs if each.status != Run.Status.FINISHED]
        spends = options["yes"] or options["budget"] is not None
        if spends and len({each.translation.work_id for each in going}) > 1:
            named = ", ".join(f"{each.pk} ({each.translation.work.title})" for each in going)
            raise BadInput(f"Several works are unfinished. Choose one with --run: {named}.")

        # A correction is meant to write over the files of the run that it follows.
        firsts = (each for each in runs if each.version_id and each.follows not in runs)
        languages = [each.translation.language_code for each in firsts]
        with transaction.atomic():
            for each in runs:
                if leave_gaps and each.steps.filter(status=Step.Status.STUCK).exists():
                    control.go_on_with_gaps(each)
                if options["budget"] is not None:
                    control.set_budget(each, options["budget"])
                if options["yes"]:
                    approval.go_on_unapproved(each)
                if each.status not in (Run.Status.FINISHED, Run.Status.PROPOSED):
                    control.resume(each)
                if out and each.version_id:
                    # Two runs into one language would write over each other's files.
                    shared = languages.count(each.translation.language_code) > 1
                    each.out_dir = output_folder(out / f"run-{each.pk}" if shared else out)
                each.reserved_until = lease_end()
                each.save(update_fields=["out_dir", "reserved_until"])
        self.offer_estimates(runs, yes=options["yes"])
        self.see_through(runs)


def _waits_for_gaps(run: Run) -> bool:
    """Its files are written, and nothing new can be until a person fills the gaps."""
    version = delivered(run)
    if run.status != Run.Status.FINISHED or not version or not version.gaps:
        return False
    return (Path(run.out_dir) / f"report.{run.translation.language_code}.html").exists()
