import hashlib
import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from agents.engines import ENGINES, get_engine
from agents.engines.base import EFFORTS
from agents.evaluation.records import Setup, as_data, digest_of
from agents.models import Evaluation, Result, Run
from agents.pipeline import control
from agents.pipeline.claims import lease_end
from agents.pipeline.orders import Order
from studio.management.base import DONE, FAILED, WAITING
from studio.management.evaluating import backtest, leak, versus
from studio.management.evaluating.subjects import Subjects
from studio.management.foreground import RunCommand
from studio.presenters.evaluations import summary_of
from translation.errors import BadInput
from translation.formats.readers import file_bytes

_KINDS = {"backtest": backtest, "leak": leak, "versus": versus}
_FAILING = (Result.Verdict.FAILED, Result.Verdict.INCONCLUSIVE, Result.Verdict.NOT_RUN)
_NOT_PART_OF_THE_QUESTION = ("as_json", "yes", "budget", "verbosity", "stdout", "stderr")


class Command(RunCommand):
    help = "Test the auditor or the translator's packet, or compare two translations blind."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        for name, kind in _KINDS.items():
            each = actions.add_parser(name, help=kind.HELP, description=kind.HELP)
            kind.add_arguments(each)
            self._add_common_arguments(each)
        actions.add_parser("list", help="List the stored evaluations.")
        actions.add_parser("show", help="Print a stored result.").add_argument("id", type=int)
        for each in actions.choices.values():
            each.add_argument("--json", action="store_true", dest="as_json")

    def _add_common_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--stored", action="store_true", help="give ids of the studio's versions, not files"
        )
        parser.add_argument(
            "--from", dest="language", default="", metavar="LANG", help="the same as --language"
        )
        parser.add_argument("--to", default="", metavar="LANG", help="the target language")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--size", type=int, default=0, help="the sample size")
        parser.add_argument("--engine", choices=ENGINES, default="")
        parser.add_argument("--model", default="")
        parser.add_argument("--effort", choices=EFFORTS, default="")
        self.add_spending_arguments(parser)
        self.add_reading_arguments(parser)

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "list":
            self._list(as_json=options["as_json"])
            return
        if action == "show":
            evaluation = Evaluation.objects.filter(pk=options["id"]).first()
            if not evaluation:
                raise BadInput(f"There is no evaluation {options['id']}. See `stet evaluate list`.")
        else:
            evaluation = self._begun(action, options)
            self._carry_out(evaluation.run, options)
        sys.exit(self._show(evaluation, as_json=options["as_json"]))

    @transaction.atomic
    def _begun(self, kind: str, options: dict[str, Any]) -> Evaluation:
        """The same command again goes on with its evaluation, until it has printed the result."""
        command = _fingerprint(kind, options)
        owed = Evaluation.objects.filter(command=command).exclude(run__status=Run.Status.CANCELLED)
        if not (evaluation := owed.last()):
            order = Order(**{n: options[n] for n in ("engine", "model", "effort", "budget")})
            setup = Setup(order, options["seed"], options["size"])
            evaluation = _KINDS[kind].start(Subjects(self, options, order), setup, options)
            evaluation.command = command
            evaluation.save(update_fields=["command"])
        Run.objects.filter(pk=evaluation.run_id).update(reserved_until=lease_end())
        return evaluation

    def _carry_out(self, run: Run, options: dict[str, Any]) -> None:
        run.refresh_from_db()
        if options["budget"] is not None:
            control.set_budget(run, options["budget"])
        if run.status in (Run.Status.ACTIVE, Run.Status.PAUSED):
            control.resume(run)
        self.offer_estimates([run], yes=options["yes"])
        (state,) = self.work_on([run])
        if state.under_way or state.run.status == Run.Status.CANCELLED:
            code = self._report(state)
            if options["as_json"]:
                self._print(as_data(run.evaluations.get()))
            sys.exit(code)

    def _show(self, evaluation: Evaluation, *, as_json: bool) -> int:
        result = evaluation.result
        if as_json:
            self._print(as_data(evaluation))
        else:
            self.stdout.write("\n".join([_heading(evaluation), *summary_of(evaluation)]))
        if not result:
            return WAITING
        Evaluation.objects.filter(pk=evaluation.pk).update(command="")
        return FAILED if result.verdict in _FAILING else DONE

    def _list(self, *, as_json: bool) -> None:
        stored = Evaluation.objects.select_related("draft__work")
        if as_json:
            self._print([as_data(each) for each in stored])
        else:
            self.stdout.write("\n".join(map(_heading, stored)) or "Nothing has been evaluated.")

    def _print(self, data: object) -> None:
        self.stdout.write(json.dumps(data, ensure_ascii=False))


def _heading(evaluation: Evaluation) -> str:
    result = evaluation.result
    verdict = result.get_verdict_display() if result else "No result yet"
    return f"{evaluation} {evaluation.pk}, {evaluation.draft.work.title}: {verdict.lower()}."


def _fingerprint(kind: str, options: dict[str, Any]) -> str:
    asked = {name: str(v) for name, v in options.items() if name not in _NOT_PART_OF_THE_QUESTION}
    if not options["stored"] and (engine := get_engine(options["engine"])).is_metered:
        # Whoever sets a key and tries again does not mean the run that waits for pasted replies.
        asked["engine"] = engine.name
    files = [] if options["stored"] else [file_bytes(Path(name)) for name in options["files"]]
    return digest_of([kind, asked, [hashlib.sha256(data).hexdigest() for data in files]])
