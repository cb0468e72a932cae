"""Django's ASGI handler, for a studio whose middleware and views are all synchronous."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponseBase

from translation.precedence import going_first

MOST_AT_ONCE = 64
"""Enough that readers find a thread while many forms wait for their turn to write."""
PROMPT_SECONDS = 1.0
"""After this long, steps wait for a request only while a thread is working on it."""
REFRESHES_AT_ONCE = {"sqlite": 1, "postgresql": 2}
"""While one waits for PostgreSQL, another can use the interpreter."""
TURN_SECONDS = 1.0
"""How long a refresh waits for those before it, in case one of them is slow."""


class Pages(ASGIHandler):
    """Answers a request in one visit to a thread that lasts, and so can keep its connection.

    The stock handler starts a thread for each request. It goes back to the event loop around the
    view and each `process_view`, and queues for the interpreter every time.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "page")
        self._refreshing = threading.Semaphore(REFRESHES_AT_ONCE[connection.vendor])

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """The event loop needs the interpreter too, but a stalled upload may never end."""
        with ExitStack() as precedence:
            precedence.enter_context(going_first())
            lapse = asyncio.get_running_loop().call_later(PROMPT_SECONDS, precedence.close)
            try:
                await super().__call__(scope, receive, send)
            finally:
                lapse.cancel()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        answer = sync_to_async(self._answer, thread_sensitive=False, executor=self._threads)
        with going_first():
            answering = asyncio.create_task(answer(request))
            try:
                return await asyncio.shield(answering)
            except asyncio.CancelledError:
                # The browser has left, and Django would close the body under the thread.
                await answering
                raise

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        # A note makes every open page refresh. Together, each would take as long as all of them,
        # and so would whatever a person asked for meanwhile.
        has_turn = "X-Stet-Has" in request.headers and self._refreshing.acquire(True, TURN_SECONDS)
        try:
            return self.get_response(request)
        finally:
            if has_turn:
                self._refreshing.release()
            # Django does this too, but in another thread, which has no connection.
            close_old_connections()
