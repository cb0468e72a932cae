"""A browser may leave as soon as it has sent a form."""

import asyncio
import threading
import time

from asgiref.sync import async_to_sync
from django.http import HttpResponse

from studio import asgi


def test_a_form_that_arrived_whole_is_read_after_its_tab_has_closed(monkeypatch, db):
    began, read = threading.Event(), []
    messages = [{"type": "http.request", "body": b"comment=Why"}]

    def page(request):
        began.set()
        time.sleep(0.2)
        read.append(request.body)
        return HttpResponse()

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.to_thread(began.wait, 30)
        return {"type": "http.disconnect"}

    monkeypatch.setattr(asgi.pages, "get_response", page)
    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    async_to_sync(asgi.application)(scope, receive, None)

    assert read == [b"comment=Why"]
