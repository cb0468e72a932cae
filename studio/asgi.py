import os
import warnings
from typing import Any

import django

from studio.handler import Pages

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")
django.setup(set_prefix=False)
pages = Pages()

# These import models, so they wait for Django to be set up.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from studio.urls import socket_patterns  # noqa: E402
from translation.formats.limits import MAX_BYTES  # noqa: E402

_FORM_OVERHEAD = 1 << 20

# WhiteNoise streams files synchronously, which is fine for a few small ones.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


async def bounded_pages(scope: Any, receive: Any, send: Any) -> None:
    """Refuse an oversized body at once: Django stores all of it before any view runs."""
    headers = dict(scope["headers"])
    length = headers.get(b"content-length", b"0")
    if b"transfer-encoding" in headers:
        status, message = 411, "Send a Content-Length."
    elif length.isdigit() and int(length) > MAX_BYTES + _FORM_OVERHEAD:
        status, message = 413, f"The file is larger than the limit of {MAX_BYTES >> 20} MB."
    else:
        await pages(scope, receive, send)
        return
    plain = [(b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": plain})
    await send({"type": "http.response.body", "body": message.encode()})


application = ProtocolTypeRouter(
    {"http": bounded_pages, "websocket": AuthMiddlewareStack(URLRouter(socket_patterns))}
)
