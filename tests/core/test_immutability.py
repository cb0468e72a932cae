"""Nothing finished is overwritten, and only deleting a work removes anything."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, transaction

from agents.models import Call, Response
from review.models import Anchor, Note, NoteEvent, Verdict
from tests.studio_kit import model_note, revise
from translation.errors import Conflict
from translation.models import (
    Block,
    Draft,
    Entry,
    Examination,
    Glossary,
    LockEvent,
    Original,
    Person,
    Seat,
    Version,
)
from translation.models.base import Frozen
from translation.services.gating import examine
from translation.services.standards import Standards
from translation.services.versions import begin_version, freeze, make_current, version_rows

IMMUTABLE = (
    *(Draft, Original, Block, Seat, Version, Entry, LockEvent, Examination, Glossary),
    *(Note, Anchor, NoteEvent, Verdict, Call, Response),
)


@pytest.fixture
def revised(version):
    model_note(version, "Flour")
    return revise(version)


def test_finished_rows_cannot_be_changed_or_deleted(revised):
    for model in IMMUTABLE:
        row, rows = model.objects.first(), model.objects.all()
        for forbidden in (row.save, row.delete, rows.delete, rows.update):
            with pytest.raises(Frozen):
                forbidden()
    with pytest.raises(Frozen):
        revised.translation.delete()
    with pytest.raises(Frozen):
        revised.entries.update(text="다른 말")


def test_a_written_version_takes_no_more_text(version):
    with pytest.raises(Frozen):
        freeze(
            version,
            examine(version_rows(version), Standards.of(version.translation)),
            replaces=None,
        )
    with pytest.raises(Frozen):
        version.entries.create(key=999, position=999, state="target_only", text="덧말")


def test_a_version_with_a_lost_or_empty_block_cannot_be_stored(version):
    child = begin_version(version.seat, version.draft, Version.Origin.EDIT)
    with pytest.raises(ValueError, match="one row for each block"):
        freeze(
            child,
            examine(version_rows(version)[1:], Standards.of(version.translation)),
            replaces=None,
        )
    empty = Entry(version=child, key=1, position=0, state="target_only", kind="action")
    with pytest.raises(IntegrityError), transaction.atomic():
        child.freeze([empty])


def test_the_current_version_moves_only_from_the_one_that_was_seen(version, revised):
    with pytest.raises(Conflict):
        make_current(version, replaces=version.pk)

    make_current(version, replaces=revised.pk)

    version.translation.refresh_from_db()
    assert version.translation.current == version


def test_deleting_the_work_removes_everything_of_it(revised):
    revised.translation.work.delete()

    ours = [
        m for m in apps.get_models() if m._meta.app_label in ("translation", "review", "agents")
    ]
    assert [model for model in ours if model is not Person and model.objects.exists()] == []


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
