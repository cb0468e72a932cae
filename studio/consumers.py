"""The WebSocket that tells a page when to fetch itself again."""

from typing import Any
from urllib.parse import urlsplit

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from studio.layer import group_of
from translation.models import Person
from translation.services.works import visible_to

SHUT_OUT = 4403


def recheck_sockets(person_id: int) -> None:
    """Have this person's sockets, in every process, close if their session has ended."""

    def send() -> None:
        async_to_sync(get_channel_layer().group_send)(_group_for(person_id), {"type": "recheck"})

    # If this is lost, a socket still checks before the next thing that it sends.
    transaction.on_commit(send, robust=True)


def _group_for(person_id: int) -> str:
    return f"person-{person_id}"


class WorkConsumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Layers drop bursts, so an event carries no state: it is only a hint."""

    is_open = False

    async def connect(self) -> None:
        self.work_id = self.scope["url_route"]["kwargs"]["pk"]
        person = self.scope["user"]
        if not (self._from_our_page() and person.is_authenticated):
            await self.close()
            return
        # Joining comes first, so that a removal cannot fall between the check and the joining.
        for group in (group_of(self.work_id), _group_for(person.pk)):
            self.groups.append(group)
            await self.channel_layer.group_add(group, self.channel_name)
        self.is_open = await self._is_member()
        await (self.accept() if self.is_open else self.close())

    async def receive(self, *args: Any, **kwargs: Any) -> None:
        """Pages have nothing to say here."""

    async def work_changed(self, event: dict[str, Any]) -> None:
        # A run changes something several times a second, and other languages' readers see none.
        shown, within = self.scope.get("query_string"), event.get("within")
        if shown and within and shown != b"translation=%d" % within:
            return
        if await self._may_stay():
            await self.send_json({"event": "changed"})

    async def recheck(self, event: dict[str, Any]) -> None:
        await self._may_stay()

    async def _may_stay(self) -> bool:
        if self.is_open and not await self._is_member():
            self.is_open = False
            await self.close(SHUT_OUT)
        return self.is_open

    def _from_our_page(self) -> bool:
        """Channels' own validator ignores the port, and so would admit any page on localhost."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        host = headers.get(b"host", "")
        allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        return allowed and urlsplit(headers.get(b"origin", "")).netloc == host

    @database_sync_to_async  # type: ignore[untyped-decorator]
    def _is_member(self) -> bool:
        # The scope's own session is as it was at the handshake, and outlives signing out.
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        person = get_user(request)
        return isinstance(person, Person) and visible_to(person).filter(pk=self.work_id).exists()


class NoSuchSocket(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()
