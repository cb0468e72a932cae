"""Limits on how long a call may take. The engines import this late, as they do their SDKs."""

import time
from collections.abc import Iterator
from typing import Any

import httpx2

WHOLE_CALL = 12
"""A call may last this many times as long as a silence."""
_CONNECTING_SECONDS = 5


class _Deadline(httpx2.SyncByteStream):
    """A stuck gateway can send keep-alives for ever, and the SDKs swallow those unseen."""

    def __init__(self, stream: Any, seconds: float) -> None:
        self._stream, self._end = stream, time.monotonic() + seconds

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._end:
                raise httpx2.ReadTimeout("The call passed its deadline.")
            yield chunk

    def close(self) -> None:
        self._stream.close()


def limits(silence: float) -> httpx2.Timeout:
    return httpx2.Timeout(silence, connect=_CONNECTING_SECONDS)


def hooks(silence: float) -> dict[str, list[Any]]:
    def watch(response: httpx2.Response) -> None:
        response.stream = _Deadline(response.stream, silence * WHOLE_CALL)

    return {"response": [watch]}
