"""One person in the reader, making the requests that static/js makes for them."""

import asyncio
import random
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx2
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

THINK_SECONDS = (5, 25)
GATHER_SECONDS = (0.2, 0.8)
"""As in static/js/live.js."""
REFRESH = "Refresh after a change"
COMMENT = "Nobody would say this aloud. It needs a shorter, warmer turn of phrase."


class Reading(NamedTuple):
    """What there is to read and note in one translation."""

    work: int
    translation: int
    version: int
    quotes: list[tuple[int, str]]
    notes: list[int]


@dataclass
class Tally:
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)


class Visitor:
    def __init__(
        self, browser: httpx2.AsyncClient, reading: Reading, tally: Tally, seed: int
    ) -> None:
        self.browser, self.reading, self.tally = browser, reading, tally
        self.chance = random.Random(seed)
        self.reader = f"/translations/{reading.translation}/"
        self.stamps: list[str] = []
        self.socket = ""
        self.hinted, self.wanted = asyncio.Event(), asyncio.Event()

    async def stay(self, over: asyncio.Event) -> None:
        """Arrive, and then act after each pause for thought until it is over."""
        await asyncio.sleep(self.chance.uniform(0, THINK_SECONDS[1]))
        await self._read("Open the reader")
        habits = {self._note: 4, self._reply: 2, self._line: 2, self._away_and_back: 1}
        async with asyncio.TaskGroup() as group:
            page = [group.create_task(job()) for job in (self._listen, self._gather, self._refresh)]
            while not over.is_set():
                await asyncio.sleep(self.chance.uniform(*THINK_SECONDS))
                if not over.is_set():
                    await self.chance.choices(list(habits), list(habits.values()))[0]()
            for job in page:
                job.cancel()

    async def _note(self) -> None:
        key, quote = self.chance.choice(self.reading.quotes)
        form = {"side": "translation", "block": key, "quote": quote, "kind": "naturalness"}
        await self._send("Add a note", "", comment=COMMENT, **form)

    async def _reply(self) -> None:
        note = self.chance.choice(self.reading.notes)
        await self._send("Reply to a note", f"{note}/", action="reply", text="I agree.")

    async def _line(self) -> None:
        key, _ = self.chance.choice(self.reading.quotes)
        await self._request("Open a line's history", "GET", f"{self.reader}lines/{key}/history/")

    async def _away_and_back(self) -> None:
        await self._request("Open the work's page", "GET", f"/works/{self.reading.work}/")
        await self._read("Come back to the reader")

    async def _listen(self) -> None:
        site = self.browser.base_url.netloc.decode()
        cookies = "; ".join(f"{name}={value}" for name, value in self.browser.cookies.items())
        try:
            async with connect(
                f"ws://{site}{self.socket}",
                origin=Origin(f"http://{site}"),
                additional_headers={"Cookie": cookies},
                proxy=None,
            ) as socket:
                while True:
                    self.hinted.set()
                    await socket.recv()
        except (OSError, WebSocketException) as error:
            self.tally.errors.append(f"The socket: {error!r}")

    async def _gather(self) -> None:
        while await self.hinted.wait():
            await asyncio.sleep(random.uniform(*GATHER_SECONDS))
            self.hinted.clear()
            self.wanted.set()

    async def _refresh(self) -> None:
        while await self.wanted.wait():
            self.wanted.clear()
            await self._read(REFRESH, {"X-Stet-Has": " ".join(self.stamps)})

    async def _read(self, kind: str, headers: dict[str, str] | None = None) -> None:
        page = await self._request(kind, "GET", self.reader, headers=headers)
        self.stamps = re.findall(r'data-part="\d+" data-stamp="([^"]+)"', page)
        if named := re.search(r'data-socket="([^"]+)"', page):
            self.socket = named[1]
        if page and not self.stamps:
            self.tally.errors.append(f"{kind}: the page has no script.")

    async def _send(self, kind: str, ending: str, /, **form: object) -> None:
        headers = {"Accept": "application/json", "X-CSRFToken": self.browser.cookies["stet_csrf"]}
        address = f"/versions/{self.reading.version}/notes/{ending}"
        await self._request(kind, "POST", address, headers=headers, data=form | {"follows": 1})

    async def _request(self, kind: str, method: str, address: str, **more: Any) -> str:
        began = time.perf_counter()
        try:
            response = (await self.browser.request(method, address, **more)).raise_for_status()
        except httpx2.HTTPError as error:
            self.tally.errors.append(f"{kind}: {error!r}")
            return ""
        self.tally.milliseconds[kind].append((time.perf_counter() - began) * 1000)
        return response.text
