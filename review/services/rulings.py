"""Carrying out the director's rulings."""

from django.db import transaction

from review.models import NoteEvent, Objection, Ruling
from review.services.notes import Author, record
from review.services.threads import threads_on
from translation.models import Lock, Version
from translation.phrases import phrase
from translation.screenplay.text import one_line
from translation.services.direction import lift, rule_on
from translation.services.queries import put_query

DIRECTOR = Author("Director", "director")
_Route, _Action = Ruling.Route, NoteEvent.Action
_EVENTS: dict[str, str] = {_Route.SOURCE: _Action.KEPT, _Route.DISMISSED: _Action.DISMISS}


def before_the_bench(version: Version) -> set[int]:
    """The open notes that are the director's to rule on, because no person has had a say."""
    return {t.note.pk for t in threads_on(version) if t.is_open and not t.is_touched}


class Bench:
    """Applies rulings to one version."""

    def __init__(self, version: Version) -> None:
        self.version = version
        self._open = before_the_bench(version)

    @transaction.atomic
    def rule(
        self,
        objection: Objection,
        route: str,
        reason: str,
        *,
        at_source: str = "",
        lock: Lock | None = None,
        target: str = "",
        lifted: Lock | None = None,
    ) -> None:
        # A person may have taken it up while the director was reading, and that stands.
        if objection.note_id not in self._open:
            return
        ruling = Ruling.objects.create(
            objection=objection,
            route=route,
            reason=one_line(reason),
            at_source=at_source if route == _Route.SOURCE else "",
            lock=lock if route == _Route.LOCK else None,
        )
        label = ", ".join(
            filter(None, [ruling.get_route_display(), ruling.get_at_source_display()])
        )
        said = (
            ruling.reason
            if route == _Route.DISMISSED
            else phrase("Ruling, {route_}: {reason}", route_=label, reason=ruling.reason)
        )
        record(self.version, objection.note, _EVENTS.get(route, _Action.REPLY), DIRECTOR, said)
        if route == _Route.CONTRACT:
            # The director has now read a translation, and contracts come from the source only.
            question = phrase("Is this scene’s contract wrong? {reason}", reason=ruling.reason)
            translation = self.version.translation
            put_query(translation, "director", objection.key, question, about_contract=True)
        elif ruling.lock:
            rule_on(ruling.lock, objection.key, target, ruling.reason)
        elif lifted:
            lift(lifted, objection.key, ruling.reason)
