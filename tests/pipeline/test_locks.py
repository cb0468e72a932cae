import pytest

from review.services import amendments
from review.services.lock_notes import flag_old_spellings
from review.services.threads import open_threads
from tests.standin import Say
from tests.studio_kit import member, revise, row_with, translate
from translation.errors import BadInput, Conflict
from translation.formats.glossary import GlossaryEntry
from translation.screenplay.locked import Term, TermKind
from translation.services import locks
from translation.services.versions import translation_into, version_rows


def cues(version, name):
    return {row.target.text for row in version_rows(version) if row.source.text == name}


def relock(version, source, target):
    lock = version.translation.locks.get(source=source)
    locks.approve(lock, target, member(version.translation.work, "producer"))
    flag_old_spellings(version)
    return lock


def test_the_cast_places_title_and_recurring_terms_are_proposed_as_pending(version):
    proposed = set(version.translation.locks.values_list("kind", "source", "status"))

    assert proposed == {
        ("title", "The Lantern Keeper", "pending"),
        *(("name", name, "pending") for name in ("MARA", "OTTO", "BAKER")),
        *(("place", name, "pending") for name in ("LIGHTHOUSE", "HARBOUR", "BAKERY", "CLIFF")),
        ("extension", "into radio", "pending"),
        ("term", "lantern", "pending"),
    }


def test_pending_locks_spell_the_cues_and_reach_only_sections_where_they_occur(work, standin):
    version = translate(work).version

    baker = version.translation.locks.get(source="BAKER").target
    assert cues(version, "BAKER") == {baker}
    told = [f"BAKER = {baker}" in seen.part("locks") for seen in standin.requests("translator")]
    assert told == [False, True, False]


def test_a_term_that_is_not_in_the_script_is_not_proposed(work, standin):
    invented = {"kind": "name", "source": "Captain Vane", "target": "베인"}
    standin.first("lexicon", lambda seen: {**seen.usual_reply(), "recurring": [invented]})

    assert not translate(work).version.translation.locks.filter(source="Captain Vane")


def test_a_glossary_is_approved_and_no_model_is_asked_about_it(work, standin):
    translation = translation_into(work, "ko")
    entries = [GlossaryEntry("Mara", "마라", ""), GlossaryEntry("crowns", "크로네", "")]
    locks.import_glossary(translation, entries)

    version = translate(work).version

    assert "MARA" not in standin.requests("lexicon")[0].part("items")
    assert cues(version, "MARA") == {"마라"}
    assert "크로네" in row_with(version, "crowns").target.text
    assert translation.locks.filter(status="approved", authority="person").count() == 2


def test_a_model_never_reopens_a_persons_decision(version):
    lock = relock(version, "OTTO", "오토")

    locks.propose(version.translation, [(Term(TermKind.NAME, "Otto", "오또"), "Better.")])

    lock.refresh_from_db()
    assert (lock.target, lock.status) == ("오토", "approved")
    assert [event.action for event in lock.events.all()] == ["proposed", "edited"]


def test_a_rejected_lock_is_not_sent_and_its_cue_keeps_the_source(version, work, standin):
    locks.reject(version.translation.locks.get(source="BAKER"), member(work, "producer"))

    again = translate(work).version

    assert cues(again, "BAKER") == {"BAKER"}
    assert not any("BAKER =" in seen.prompt for seen in standin.seen)


def test_an_edited_lock_becomes_notes_and_the_revision_carries_it_through(version):
    before = version_rows(version)
    old = version.translation.locks.get(source="MARA").target
    relock(version, "MARA", "마라")
    flag_old_spellings(version)

    threads = open_threads(version)
    expected = [row_with(version, words).key for words in ("Mara polishes", "Tell Mara")]
    assert [(t.anchor.start_key, t.note.quote) for t in threads] == [(k, old) for k in expected]

    revised = revise(version)
    assert cues(revised, "MARA") == {"마라"}
    assert "마라" in row_with(revised, "Tell Mara").target.text
    assert open_threads(revised) == []
    assert version_rows(version) == before


def test_changing_a_lock_back_withdraws_its_notes(version):
    old = version.translation.locks.get(source="MARA").target
    relock(version, "MARA", "마라")
    relock(version, "MARA", "마아라")
    assert {t.note.comment for t in open_threads(version)} == {"“MARA” is now locked as “마아라”."}

    relock(version, "MARA", old)

    assert open_threads(version) == []


def test_cues_can_be_respelled_without_a_model(version, work, standin):
    producer = member(work, "producer")
    with pytest.raises(Conflict):
        amendments.respell(version, producer)
    relock(version, "BAKER", "빵집 주인")
    assert amendments.count_misspelled(version, version_rows(version)) == 1

    child = amendments.respell(version, producer)

    assert (child.origin, child.parent, standin.seen) == ("lock_change", version, [])
    assert cues(child, "BAKER") == {"빵집 주인"}


def test_a_name_that_the_model_refuses_leaves_gaps_until_a_person_spells_it(work, standin):
    standin.script("lexicon", lambda seen: "BAKER\n" in seen.prompt and Say(stop="refusal"))
    version = translate(work).version
    lock = version.translation.locks.get(source="BAKER")
    producer = member(work, "producer")
    assert (lock.target, version.gaps) == ("", 1)
    with pytest.raises(BadInput, match="needs a spelling"):
        locks.approve(lock, " ", producer)

    locks.approve(lock, "빵집 주인", producer)

    assert amendments.respell(version, producer).gaps == 0
