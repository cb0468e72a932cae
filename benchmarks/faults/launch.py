"""Stet's own command line, with a log of each delivery and a way to have one repeated.

The default set-up's broker lives inside the server, where nothing outside could reach it.
"""

import os
import sys
import threading
from pathlib import Path
from typing import Any

from celery.signals import task_postrun, task_prerun

from studio.cli import main

FOLDER = Path(os.environ["FAULTS_FOLDER"])


def _log(event: str, token: str) -> None:
    with (FOLDER / f"{os.getpid()}.deliveries").open("a") as log:
        log.write(f"{event} {token}\n")


def _began(task: Any, args: list[Any], **_: Any) -> None:
    _log("began", args[1])
    order, taken = FOLDER / "repeat", FOLDER / f"repeat.{args[1]}"
    try:
        order.rename(taken)
    except FileNotFoundError:
        return
    same_queue = {"queue": task.request.delivery_info["routing_key"]}
    threading.Timer(float(taken.read_text()), task.apply_async, [args], same_queue).start()


def _ended(args: list[Any], **_: Any) -> None:
    _log("ended", args[1])


if __name__ == "__main__":
    task_prerun.connect(_began)
    task_postrun.connect(_ended)
    sys.argv[0] = "stet"
    main()
