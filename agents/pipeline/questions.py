"""Starting the errands that answer a person's question about one line or note."""

import hashlib
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from agents.models import Run, Step
from agents.packets.asking import AlternativesPacket, LiteralPacket, NotePacket
from agents.pipeline.asked_line import AskedLine
from agents.pipeline.control import resume
from agents.pipeline.errands import latest_seat
from agents.pipeline.graph import add_step
from agents.pipeline.plans import begin_run, hold
from agents.pipeline.steps.answering import PACKETS, WORDINGS
from agents.roles import ROLES
from review.models import Note
from translation.errors import BadInput
from translation.gates.rules import describe
from translation.languages import Language
from translation.models import Person, Translation, Version
from translation.screenplay.locked import Term
from translation.screenplay.model import Kind
from translation.screenplay.rows import printed
from translation.screenplay.spelling import is_studio_owned
from translation.screenplay.text import has_words, one_line
from translation.services.standards import Standards

ROWS_AT_MOST = 80
"""Of the scene so far, since a script with no headings is all one scene."""
BLOCKS_BEFORE = 6
MOST_OFFERED = 12


def ask_alternatives(
    line: AskedLine,
    language: Language,
    person: Person,
    *,
    wish: str = "",
    after: Step | None = None,
    failed: Step | None = None,
) -> Step:
    """`after` is an answer whose alternatives are not to be given again."""
    translation, row = line.version.translation, line.row
    standards = Standards.of(translation)
    if line.key == row.key and is_studio_owned(row.source, standards.spelling.source):
        raise BadInput(
            _("This line has no words of its own, or is spelled from the locks at the desk.")
        )
    earlier = (after.result or {}).get("alternatives", []) if after else []
    if len(earlier) >= MOST_OFFERED:
        raise BadInput(_("That is as many alternatives as one question gets."))
    end = [each.key for each in line.scene].index(line.speech[-1].key) + 1
    rows = line.scene[:end]
    rows = rows[:1] + rows[1:][-max(ROWS_AT_MOST, len(line.speech)) :]
    cue, purpose = line.speech[0].source, latest_seat(translation).purpose
    kinds = [each.block.kind for each in row.wordings if each.block]
    packet = AlternativesPacket(
        source_code=standards.source,
        target_code=standards.target,
        asker_code=language.code,
        answers=standards.brief | ({"purpose": purpose} if purpose else {}),
        locks=_locks(line, standards),
        rules=tuple(map(describe, standards.subject([]).rules)),
        source=tuple(each.source for each in rows),
        translation=tuple(each.block for each in printed(rows) if each.block),
        speaker=cue.shown if cue.kind is Kind.CHARACTER else "",
        original=row.source,
        line=line.block,
        is_part=line.key != row.key or kinds.count(line.block.kind) > 1,
        wish=one_line(wish),
        offered=tuple(each["text"] for each in earlier),
    )
    speech = {each.key: each.wordings for each in line.speech}
    return _ask(
        translation,
        "alternatives",
        packet,
        person,
        failed,
        version=line.version.pk,
        speech=WORDINGS.dump_python(speech, mode="json"),
        earlier=earlier,
    )


def _locks(line: AskedLine, standards: Standards) -> tuple[Term, ...]:
    """Those of the whole scene, where the person spoken to may not have spoken yet."""
    keys = {row.key for row in line.speech}
    return tuple(
        term
        for term in standards.told_to_a_writer([row.source for row in line.scene])
        if line.row.key not in term.exceptions and (not term.scope or keys & set(term.scope))
    )


def ask_literal(
    line: AskedLine, language: Language, person: Person, *, failed: Step | None = None
) -> Step:
    translation = line.version.translation
    if language is translation.language:
        raise BadInput(_("The line is already in that language. Choose another."))
    if not has_words(line.block.shown):
        raise BadInput(_("This line has no words to translate back."))
    # The title page may name the original.
    before = [] if line.block.kind is Kind.TITLE_PAGE else line.before()[-BLOCKS_BEFORE:]
    packet = LiteralPacket(translation.language_code, language.code, tuple(before), line.block)
    return _ask(translation, "literal", packet, person, failed)


def ask_note(
    version: Version, note: Note, language: Language, person: Person, *, failed: Step | None = None
) -> Step:
    """The note as it stands on that version."""
    events = note.events.filter(version__in=version.lineage()).exclude(text="")
    replies = dict(events.values_list("pk", "text"))
    packet = NotePacket(language.code, note.quote, note.comment, replies)
    return _ask(version.translation, "interpreter", packet, person, failed)


@transaction.atomic
def _ask(
    translation: Translation,
    kind: str,
    packet: object,
    person: Person,
    failed: Step | None,
    **inputs: Any,
) -> Step:
    """The step that has answered this question or is about to, or else a new one.

    Two questions are the same if a model would be sent the same. One that got no answer is put
    again only when it is named as `failed`, so a second click on "Try again" starts nothing.
    """
    request = ROLES[kind].request(packet, [], "", "")
    digest = hashlib.sha256(f"{request.system}\n{request.prompt}".encode()).hexdigest()
    hold(translation.pk)
    same = Step.objects.filter(run__translation=translation, kind=kind, inputs__digest=digest)
    if step := same.select_related("run").last():
        if step.run.status == Run.Status.PAUSED:
            resume(step.run)
        unanswered = step == failed and "failure" in (step.result or {})
        if not unanswered and step.run.status != Run.Status.CANCELLED:
            return step
    stored = PACKETS[kind].dump_python(packet, mode="json")
    run = begin_run(latest_seat(translation), person)
    return add_step(run, kind, interactive=True, digest=digest, packet=stored, **inputs)
