import errno
import signal
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import uvicorn
from django.conf import settings
from django.db import connection, transaction

from studio import accounts, health
from studio.attendance import attending_without_a_worker
from studio.garbage import collect_rarely
from studio.management.base import DONE, StetCommand
from studio.worker import Worker
from translation.errors import BadInput

_EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(StetCommand):
    help = "Start the studio and print a sign-in link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port")
        parser.add_argument("--no-browser", action="store_true", help="only print the link")

    def handle(self, *, host: str, port: int, no_browser: bool, **_: Any) -> None:
        listener = _listen(host, port)
        name = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        from studio.asgi import application

        site = settings.STET_PUBLIC_URL or f"http://{name}:{listener.getsockname()[1]}"
        # Of several web processes that start together, only one may make the owner.
        with transaction.atomic():
            link = f"{site}{accounts.new_link(accounts.owner())}"
        worker = Worker()
        if not settings.REDIS_URL:
            worker.start()
        self.stdout.write(f"Stet is running, with its data in {settings.STET_HOME}")
        self.stdout.write(f"Sign in as the owner (this link works once): {link}")
        self.stdout.flush()
        if settings.REDIS_URL:
            self.warn([c.message for c in health.services(served=True) if c.status == "failed"])
        connection.close()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        config = uvicorn.Config(
            application,
            lifespan="off",
            # An access log would hold sign-in links.
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        # Uvicorn raises the signal again once it has shut down, which would skip the hand-back.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        collect_rarely()
        with attending_without_a_worker() if settings.REDIS_URL else nullcontext():
            server.run([listener])
        worker.exit(DONE)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise BadInput("The port must be between 0 and 65535.")
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        hint = " Choose another with --port." if error.errno == errno.EADDRINUSE else ""
        # Not os.strerror, which does not know the numbers of Windows' socket errors.
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")
        raise BadInput(f"Cannot listen on {host}, port {port}: {cause}.{hint}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
