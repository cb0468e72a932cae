"""Carrying "this work changed" from any thread to the open pages."""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)


class ThreadSafeLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The stock layer's queues belong to the server's event loop, so sends are handed to it."""

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop and self._loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)


def group_of(work_id: int) -> str:
    return f"work-{work_id}"


def tell_pages(work_id: int, within: int | None = None, **_: Any) -> None:
    event = {"type": "work.changed", "within": within}
    try:
        async_to_sync(get_channel_layer().group_send)(group_of(work_id), event)
    except Exception as error:
        # The change is already saved, and must not be reported as failed for want of a hint.
        logger.warning("Could not tell open pages of a change: %s", error)
