"""A draft's glossary, the master glossary, and what one work takes from another."""

import pytest

from agents.pipeline import control
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.pipeline.progress import progress_of
from agents.pipeline.queue import claim_ready
from tests.standin import Say
from tests.studio_kit import SCRIPT, finished, import_script, lock, member, row_with, translate
from translation.formats.glossary import GlossaryEntry
from translation.models import Work
from translation.services.briefs import confirm_answers, latest_answers
from translation.services.glossaries import import_glossary, master_glossary
from translation.services.works import delete_work, translation_into


def terms(translation):
    return list(
        translation.locks.filter(kind__in=["term", "refrain"]).values_list("source", flat=True)
    )


def test_fast_extractors_read_ranges_side_by_side(work, standin):
    run = start_translation(work, "ko", Order(profile="quick"))
    assert len(claim_ready()) == 2
    run.steps.filter(status="queued").update(status="ready")

    finished(run)

    first, second = standin.requests("extractor")
    assert "Gulls" in first.prompt and "dinghy" not in first.prompt and "dinghy" in second.prompt
    assert first.body["model"] == "claude-sonnet-5-6"
    assert [seen.body["model"] for seen in standin.requests("glossary_editor")] == [
        "claude-opus-5-6"
    ]


def test_entries_are_merged_checked_against_the_script_and_pruned(work, standin):
    found = ["lantern", "Lantern", "a sail", "night", "Captain Vane", "dinghy", "Otto", " "]
    standin.script(
        "extractor", lambda s: {"entries": [{"kind": "term", "source": f} for f in found]}
    )
    standin.script("glossary_editor", lambda seen: {"drop": ["3"]})

    translation = translate(work).version.translation

    shown = standin.requests("glossary_editor")[0].blocks("candidates")
    assert [text.split("\n")[0] for text in shown.values()] == ["lantern", "a sail", "night"]
    assert terms(translation) == ["lantern", "a sail"]


def test_a_refused_edit_keeps_the_entries(work, standin):
    standin.script("glossary_editor", lambda seen: Say(stop="refusal"))
    assert terms(translate(work).version.translation) == ["lantern"]


@pytest.mark.parametrize("together", [True, False])
def test_a_draft_is_extracted_once_for_all_languages(work, standin, together):
    first = start_translation(work, "ko", Order(profile="quick"))
    if not together:
        finished(first)

    second = finished(start_translation(work, "vi", Order(profile="quick")))

    assert len(standin.requests("extractor")) == 2
    assert terms(first.translation) == terms(second.translation) == ["lantern"]


def test_cancelling_one_language_does_not_strand_the_other(work, standin):
    first, second = (start_translation(work, code, Order(profile="quick")) for code in ("ko", "vi"))
    assert progress_of(second.pk).stage == "Finding what recurs"

    control.cancel(first)

    assert finished(second).status == "finished"
    control.resume(first)
    assert finished(first).status == "finished"
    assert len(standin.requests("extractor")) == 2


def test_a_supplied_glossary_is_approved_and_no_model_looks_for_terms(work, standin):
    translation = translation_into(work, "ko")
    import_glossary(translation, [GlossaryEntry("Mara", "마라"), GlossaryEntry("crowns", "크로네")])

    version = translate(work).version

    assert standin.requests("extractor") == standin.requests("glossary_editor") == []
    assert "MARA" not in standin.requests("lexicon")[0].part("items")
    assert row_with(version, "MARA").target.text == "마라"
    assert "크로네" in row_with(version, "crowns").target.text
    assert translation.locks.filter(status="approved", authority="person").count() == 2


@pytest.fixture
def earlier(work):
    """Two works of one producer, which spell the lantern differently."""
    works = [work, import_script(SCRIPT)]
    for each, spelling in zip(works, ("등불", "호롱"), strict=True):
        lock(translation_into(each, "ko"), "term", "lantern", spelling)
    lock(work.translations.get(), "name", "Otto", "오토")
    lock(work.translations.get(), "term", "harpoon", "작살")
    return works


def sequel(name):
    work = import_script(SCRIPT)
    member(work, "producer", name)
    return {lock.source: lock for lock in translate(work).version.translation.locks.all()}


def test_a_later_work_of_the_same_members_is_offered_the_newest_spellings(earlier, standin):
    locks = sequel("The producer")

    assert (locks["lantern"].target, locks["OTTO"].target) == ("호롱", "오토")
    assert (locks["OTTO"].status, "harpoon" in locks) == ("pending", False)
    assert "OTTO" not in standin.requests("lexicon")[0].part("items")


def test_other_peoples_works_are_not_drawn_on(earlier, standin):
    assert sequel("Somebody else")["OTTO"].target != "오토"


def test_deleting_a_work_removes_its_entries(earlier, standin):
    delete_work(earlier[1])

    assert [entry.target for entry in master_glossary(Work.objects.all())] == [
        "작살",
        "오토",
        "등불",
    ]
    assert sequel("The producer")["lantern"].target == "등불"


@pytest.mark.parametrize(("name", "purpose"), [("The producer", True), ("Somebody else", False)])
def test_a_brief_is_taken_from_the_previous_work_until_confirmed(work, name, purpose):
    answers = {"market": "Seoul", "money": "convert", "purpose": "A secret pitch"}
    confirm_answers(translation_into(work, "ko"), answers, member(work, "producer"))
    later = import_script(SCRIPT)
    producer = member(later, "producer", name)

    korean = translation_into(later, "ko")
    confirm_answers(korean, {"money": "convert"}, producer)

    taken = {item: (a.value, a.confirmed) for item, a in latest_answers(korean).items()}
    assert (taken["market"], taken["money"]) == (("Seoul", False), ("convert", True))
    assert ("purpose" in taken) is purpose
    assert latest_answers(translation_into(later, "vi")) == {}
