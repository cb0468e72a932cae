from contextlib import suppress
from typing import Any

from studio.assistant.server import build_server
from studio.assistant.states import ENGINE
from studio.management.base import DONE, StetCommand
from studio.worker import Worker


class Command(StetCommand):
    help = "Serve the studio to your own assistant, by MCP on standard input and output."

    def handle(self, **_: Any) -> None:
        server = build_server()
        # An assistant starts this unasked, so it must not take up a step that costs money.
        worker = Worker(only_engine=ENGINE)
        worker.start()
        with suppress(KeyboardInterrupt):
            server.run("stdio")
        worker.exit(DONE)
