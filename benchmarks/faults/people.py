"""Simulated people. They act over HTTP, and keep a list of what the studio said that it took.

Where a real person would look at a page to choose a line or a run, they look in the database.
"""

import html
import random
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from .browser import Browser
from .records import UNREADABLE, Records

_MARKS = count()
_SYLLABLES = str.maketrans("0123456789", "갸냐댜랴먀뱌샤쟈챠캬")


def new_mark() -> str:
    """Words that occur nowhere else. They have no digit, which a gate would take for a number."""
    return f"뷁{next(_MARKS)}뷁".translate(_SYLLABLES)


@dataclass
class Acknowledged:
    notes: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    edits: list[str] = field(default_factory=list)
    approvals: list[str] = field(default_factory=list)
    pilots: list[int] = field(default_factory=list)
    runs: list[str] = field(default_factory=list)
    pauses: list[tuple[int, str, str]] = field(default_factory=list)
    """A run, why it stopped, and the text of its page."""


class Person:
    def __init__(
        self, work: int, browser: Browser, records: Records, took: Acknowledged, seed: str
    ) -> None:
        self.work, self.browser, self.records, self.took = work, browser, records, took
        self.chance = random.Random(seed)

    def acts(self) -> list[Callable[[int, int], None]]:
        raise NotImplementedError

    def live(self, leaving: threading.Event) -> None:
        while not leaving.wait(self.chance.uniform(0.5, 2.5)):
            with suppress(*UNREADABLE):
                self.take_turn()

    def take_turn(self) -> None:
        if current := self.current():
            self.chance.choice(self.acts())(*current)

    def current(self) -> Any:
        """The translation and its current version."""
        found = self.records.rows(
            f"SELECT id, current_id FROM translation_translation WHERE work_id = {self.work}"
        )
        return found[0] if found and found[0][1] else None

    def lines(self, version: int) -> list[Any]:
        return self.records.rows(
            f"SELECT key, text FROM translation_entry WHERE version_id = {version} "
            "AND kind IN ('dialogue', 'action') ORDER BY position"
        )

    def did(self, path: str, **fields: object) -> bool:
        return self.browser.send(path, **fields)[0] == 200


class Reviewer(Person):
    def acts(self) -> list[Callable[[int, int], None]]:
        return [self.note, self.reply]

    def note(self, translation: int, version: int) -> None:
        (key, text), mark = self.chance.choice(self.lines(version)), new_mark()
        where = {"side": "translation", "block": key, "quote": text.split()[0], "follows": "1"}
        if self.did(f"/versions/{version}/notes/", comment=mark, kind="suspect", **where):
            self.took.notes.append(mark)

    def reply(self, translation: int, version: int) -> None:
        notes = self.records.column(
            f"SELECT note_id FROM review_anchor WHERE version_id = {version} ORDER BY note_id"
        )
        if notes:
            path, mark = f"/versions/{version}/notes/{self.chance.choice(notes)}/", new_mark()
            if self.did(path, action="reply", text=mark, follows="1"):
                self.took.replies.append(mark)


class Translator(Person):
    def acts(self) -> list[Callable[[int, int], None]]:
        return [self.edit, self.edit, self.save]

    def edit(self, translation: int, version: int) -> None:
        """Add a word to a line as the editor shows it, so no earlier edit is typed over."""
        key, mark = self.chance.choice(self.lines(version))[0], new_mark()
        path, sitting = f"/translations/{translation}/lines/{key}/write/", new_mark()
        if shown := self.browser.send(path, text=mark)[1].get("theirs"):
            seen = {"seen_text": shown["text"], "seen_note": shown["note"], "note": shown["note"]}
            if self.did(path, text=f"{shown['text']} {mark}", sitting=sitting, **seen):
                self.took.edits.append(mark)

    def save(self, translation: int, version: int) -> None:
        page = self.browser.read(f"/translations/{translation}/")
        for key in re.findall(r'name="keep" value="(\d+)"', page):
            self.did(f"/translations/{translation}/copy/conflicts/", keep=key)
        self.did(f"/translations/{translation}/copy/", action="save")


class Producer(Person):
    """Keeps one run going at all times, and sees each to its end."""

    def acts(self) -> list[Callable[[int, int], None]]:
        # A translation takes ten times the calls of a revision, and would crowd revisions out.
        return [self.revise] if self.work % 2 else [self.revise, self.translate]

    def take_turn(self) -> None:
        busy, current = self.tend(), self.current()
        if current:
            self.approve(current[1])
        if current and not busy:
            super().take_turn()
        elif not busy:
            self.translate()

    def tend(self) -> bool:
        """Do what the unfinished runs wait for. Returns whether there are any."""
        runs = self.records.rows(
            "SELECT r.id, r.status, r.message, "
            "(SELECT max(status) FROM agents_step WHERE run_id = r.id "
            " AND status IN ('awaiting', 'stuck')) "
            "FROM agents_run r JOIN translation_translation t ON t.id = r.translation_id "
            f"WHERE t.work_id = {self.work} AND r.status != 'finished'"
        )
        for run, status, message, waiting in runs:
            if status == "paused":
                page = html.unescape(self.browser.read(f"/runs/{run}/"))
                self.took.pauses.append((run, message, page))
            if status != "active" or waiting == "stuck":
                self.did(f"/runs/{run}/resume/")
            elif waiting == "awaiting" and self.did(f"/runs/{run}/approve/"):
                self.took.pilots.append(run)
        return bool(runs)

    def translate(self, *_: int) -> None:
        # The first is short, so that the others soon have a text to work on.
        profile, mark = "standard" if self.current() else "quick", new_mark()
        if self.did(f"/works/{self.work}/translate/", to="ko", profile=profile, purpose=mark):
            self.took.runs.append(mark)

    def revise(self, translation: int, version: int) -> None:
        if self.did(f"/versions/{version}/revise/", instruction=(mark := new_mark())):
            self.took.runs.append(mark)

    def approve(self, version: int) -> None:
        if self.records.rows(f"SELECT 1 FROM translation_approval WHERE version_id = {version}"):
            return
        page, mark = self.browser.read(f"/versions/{version}/sign-off/"), new_mark()
        seen = re.search(r'name="seen" value="(\w+)"', page)
        if seen and self.did(f"/versions/{version}/approve/", seen=seen[1], remark=mark):
            self.took.approvals.append(mark)


PEOPLE = {"producer": Producer, "translator": Translator, "reviewer": Reviewer}
