import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.engines import ENGINES, usable_engine
from agents.engines.base import EFFORTS, Engine, Halt, Rejected
from agents.evaluation.schema_trial import MAX_TOKENS, Outcome, Trial, Tried
from agents.roles import ROLES
from agents.roles.base import Role
from studio.management.base import FAILED, StetCommand, output_folder, write_file
from translation.errors import BadInput
from translation.screenplay.text import one_line

_MOST_UNREACHED = 3
"""One schema may break a service, but this many in a row mean that it is down."""


class Command(StetCommand):
    help = "Try every role's reply schema on the live service, and save the replies as fixtures."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        services = [name for name, engine in ENGINES.items() if engine.is_metered]
        parser.add_argument("--engine", choices=services, default="anthropic")
        parser.add_argument("--model", default="", help="default: the fast tier's")
        parser.add_argument(
            "--effort",
            choices=(*EFFORTS, "default"),
            default="low",
            help="`default` leaves it to the engine, for a model that takes none",
        )
        parser.add_argument(
            "--role", action="append", default=[], help="only this role; may repeat"
        )
        parser.add_argument(
            "--max-tokens", type=int, default=MAX_TOKENS, metavar="N", help="the longest reply"
        )
        parser.add_argument("--out", type=Path, default=Path("live-replies"), metavar="DIR")
        parser.add_argument("--estimate", action="store_true", help="show the cost, send nothing")

    def handle(self, *, effort: str, max_tokens: int, out: Path, **options: Any) -> None:
        roles = _roles(options["role"])
        if max_tokens < 1:
            raise BadInput("--max-tokens must be at least 1.")
        engine = usable_engine(options["engine"])
        effort = effort if effort in EFFORTS else ""
        trial = Trial(engine, model=options["model"], effort=effort, max_tokens=max_tokens)
        self._say(_estimate(trial, roles, engine))
        if options["estimate"]:
            return
        output_folder(out)

        done: list[Tried] = []
        try:
            for role in roles:
                done.append(trial.attempt(role))
                self._report(trial, done[-1], out / f"{role.name}.{engine.name}.json")
                if _is_down(done):
                    self.stderr.write("Stopped, because the service is not answering.")
                    break
        except Rejected as error:
            # Its message tells how to resume a run, and there is none.
            why = f"error {error.status}"
            if error.status == 401:
                why = f"the key in {engine.key_variable} was refused"
            self.stderr.write(f"Stopped: {why}. {error.said}")
        except Halt as error:
            self.stderr.write(f"Stopped. {error}")
        except KeyboardInterrupt:
            self.stderr.write("\nStopped.")

        valid = sum(tried.outcome is Outcome.VALID for tried in done)
        untried = f" Not tried: {len(roles) - len(done)}." if len(done) < len(roles) else ""
        cost = "unknown" if trial.cost is None else f"${trial.cost:.3f}"
        saved = f" The replies are in {out}." if any(tried.reply for tried in done) else ""
        self._say(f"Valid: {valid} of {len(roles)}.{untried} Cost: {cost}.{saved}")
        if valid < len(roles):
            sys.exit(FAILED)

    def _report(self, trial: Trial, tried: Tried, path: Path) -> None:
        detail = f": {one_line(tried.detail)}" if tried.detail else ""
        self._say(f"{tried.role.name:<{max(map(len, ROLES))}}  {tried.outcome}{detail}")
        if tried.reply:
            # A faulty reply is worth reading, but must not replace a sound fixture.
            if tried.outcome is not Outcome.VALID:
                path = path.parent / "failed" / path.name
            write_file(path, trial.fixture(tried.role, tried.reply).encode())

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _is_down(done: list[Tried]) -> bool:
    latest = [tried.outcome for tried in done[-_MOST_UNREACHED:]]
    return latest.count(Outcome.NOT_RUN) == _MOST_UNREACHED


def _roles(names: list[str]) -> list[Role[Any, Any]]:
    if unknown := [name for name in names if name not in ROLES]:
        raise BadInput(f"Unknown role “{unknown[0]}”. Choose from {', '.join(ROLES)}.")
    return [ROLES[name] for name in dict.fromkeys(names or ROLES)]


def _estimate(trial: Trial, roles: list[Role[Any, Any]], engine: Engine) -> str:
    models = ", ".join(sorted({trial.model_for(role) or "the server's model" for role in roles}))
    cost = "unknown, because a model has no price in STET_PRICES"
    if estimate := trial.estimate(roles):
        cost = "about ${:.3f}, or ${:.3f} if every reply reaches the limit".format(*estimate)
    return (
        f"Roles to try: {len(roles)}, on {models} at {engine.destination()}. No script is sent.\n"
        f"Estimate: {cost}."
    )
