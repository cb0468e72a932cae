"""Sending forms as Stet's pages do, and again whenever no answer comes."""

import json
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

_CSRF = "f" * 32
_TRY_LATER = (503, 507)


@dataclass
class Network:
    """What lies between all the people and the server."""

    port: int
    in_flight: set[str] = field(default_factory=set)
    cut_off: set[str] = field(default_factory=set)
    answers: Counter[int] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    losing: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    """Each release loses the answer to one form that the studio has accepted."""
    lost: int = 0
    closed: bool = False


class Browser:
    def __init__(self, network: Network, session: str) -> None:
        self._network = network
        self._cookies = {"Cookie": f"stet_session={session}; stet_csrf={_CSRF}"}

    def read(self, path: str) -> str:
        return self._insist("GET", path, None, {})[1]

    def send(self, path: str, **fields: object) -> tuple[int, dict[str, Any]]:
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": _CSRF,
        }
        # The editor's autosave has its sitting instead.
        if not path.endswith("/write/"):
            headers["Idempotency-Key"] = uuid4().hex
        status, text = self._insist("POST", path, urlencode(fields), headers)
        if status == 200 and self._network.losing.acquire(blocking=False):
            self._network.lost += 1
            again, text = self._insist("POST", path, urlencode(fields), headers)
            if again != 200:
                self._network.failures.append(f"{path}, sent again, was refused: {text[:200]}")
                return status, {}
        return status, json.loads(text) if text.startswith("{") else {}

    def _insist(
        self, method: str, path: str, body: str | None, headers: dict[str, str]
    ) -> tuple[int, str]:
        network = self._network
        while not network.closed:
            name, connection = uuid4().hex, HTTPConnection("127.0.0.1", network.port, timeout=90)
            try:
                connection.request(method, path, body, headers | self._cookies)
                if body is not None:
                    network.in_flight.add(name)
                response = connection.getresponse()
                status, text = response.status, response.read().decode()
                network.answers[status] += 1
                if status not in (200, 400, 409, *_TRY_LATER):
                    network.failures.append(f"{method} {path} was answered with {status}.")
                if status not in _TRY_LATER:
                    return status, text
            except (OSError, HTTPException):
                network.cut_off.add(name)
            finally:
                network.in_flight.discard(name)
                connection.close()
            time.sleep(0.5)
        return 0, ""
