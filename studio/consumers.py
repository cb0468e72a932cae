"""The WebSocket that tells a page when to fetch itself again."""

from typing import Any
from urllib.parse import urlsplit

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from studio.layer import group_of
from translation.models import Work


class WorkConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Layers drop bursts, so an event carries no state: it is only a hint."""

    async def connect(self) -> None:
        self.work_id = self.scope["url_route"]["kwargs"]["pk"]
        if not (self._from_our_page() and await self._is_member()):
            await self.close()
            return
        self.groups.append(group_of(self.work_id))
        await self.channel_layer.group_add(group_of(self.work_id), self.channel_name)
        await self.accept()

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Pages have nothing to say here."""

    async def work_changed(self, event: dict[str, Any]) -> None:
        if await self._is_member():
            await self.send_json({"event": "changed"})
        else:
            await self.close()

    def _from_our_page(self) -> bool:
        """Channels' own validator ignores the port, and so would admit any page on localhost."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        return allowed and urlsplit(headers.get(b"origin", "")).netloc == host

    async def _is_member(self) -> bool:
        person = await get_user(self.scope)
        work = await Work.objects.filter(pk=self.work_id).afirst()
        if not (work and person.is_authenticated):
            return False
        return await database_sync_to_async(work.role_of)(person) is not None


class NoSuchSocket(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()
