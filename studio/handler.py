"""Django's ASGI handler, for a studio whose middleware and views are all synchronous."""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase

MOST_AT_ONCE = 64
"""Enough that readers find a thread while many forms wait for their turn to write."""


class Pages(ASGIHandler):
    """Answers a request in one visit to a thread that lasts, and so can keep its connection.

    The stock handler starts a thread for each request. It goes back to the event loop around the
    view and each `process_view`, and queues for the interpreter every time.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "page")

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        answer = sync_to_async(self._answer, thread_sensitive=False, executor=self._threads)
        return await answer(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            # Django does this too, but in another thread, which has no connection.
            close_old_connections()
