"""The sample work that an empty studio offers: a model-written short, translated and noted."""

import tomllib
from dataclasses import replace
from importlib.resources import files

from django.db import transaction

from agents.pipeline.orders import Order, seat_for
from review.services.notes import Author, Remark, add_review
from translation.formats.readers import read_screenplay
from translation.models import Version, Work
from translation.screenplay.locked import Term, TermKind
from translation.services.drafts import create_work, draft_rows
from translation.services.gating import examine
from translation.services.locks import Proposal, propose
from translation.services.standards import Standards
from translation.services.versions import begin_version, freeze
from translation.services.works import translation_into

AUTHOR = Author("Model-written", "cold reviewer")


@transaction.atomic
def create_sample() -> Version:
    """Make the sample if it is not there, and return its first version."""
    if Work.objects.filter(is_sample=True).exists():
        return Version.objects.filter(translation__work__is_sample=True).earliest("id")
    folder = files(__name__)
    original = (folder / "vi.fountain").read_bytes()
    korean = read_screenplay((folder / "ko.fountain").read_bytes(), "ko.fountain")
    review = tomllib.loads((folder / "review.toml").read_text("utf-8"))

    script = read_screenplay(original, "vi.fountain")
    work = create_work(script, "ve-khu-hoi.fountain", original, is_sample=True)
    translation = translation_into(work, korean.language)
    propose(
        translation,
        [
            Proposal(Term(TermKind(kind), *spellings), why, explained_in="en")
            for kind, *spellings, why in review["locks"]
        ],
    )

    draft = work.drafts.latest()
    rows = [
        replace(
            row,
            target=target,
            note=next((loss["note"] for loss in review["losses"] if loss["at"] in target.text), ""),
        )
        for row, target in zip(draft_rows(draft.pk), korean.everything(), strict=True)
    ]
    seat = seat_for(translation, Order(profile="quick"))
    version = begin_version(seat, draft, Version.Origin.IMPORT)
    standards = Standards.of(translation)
    freeze(version, examine(rows, standards), replaces=None, lock_revision=standards.lock_revision)
    add_review(version, 1, [Remark(**note) for note in review["notes"]], AUTHOR)
    return version
