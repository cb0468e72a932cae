"""What a new draft keeps of the analysis and the judging, and which scenes it flags."""

from dataclasses import replace

import pytest

from review.services.objections import source_level
from tests.drafts.kit import catch_up, new_draft, rewritten, studio_notes
from tests.judging_kit import amending, audited, finds, judge, key_with, rules, standard, story
from tests.standin.reading import scenes
from tests.studio_kit import CLEAN_REVIEW, SCRIPT, member, row_with
from translation.services.contracts import contracts_of, correct_contract, stale_scenes, story_of

GULLS = ("Gulls quarrel over an empty net.", "Gulls quarrel over a torn net.")


@pytest.fixture(autouse=True)
def content_reviewers(standin):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)


def read_by(standin, role, tag="script"):
    return [int(key) for seen in standin.requests(role) for key in scenes(seen.part(tag))]


def correct(draft, words, **changes):
    told = story_of(draft)
    scene = next(s for s in told.scenes if any(words in block.text for block in s.source))
    contract = replace(told.contracts[scene.key], **changes)
    correct_contract(draft, scene, contract, member(draft.work, "producer"), revision_seen=1)
    return scene.key


def test_only_the_changed_scene_is_analysed_and_audited_and_nothing_is_flagged(work, standin):
    version = standard(work).version
    new_draft(work, rewritten(*GULLS))
    standin.seen.clear()
    child = catch_up(version)
    harbour = key_with(work, "HARBOUR")
    for role in ("structure", "detail", "address", "director", "auditor_blind"):
        assert read_by(standin, role) == [harbour], role
    assert "Was in scene" in standin.requests("detail")[0].part("earlier_ledger")
    assert audited(child).status == "passed" == audited(version).status
    assert (studio_notes(child), stale_scenes(child, story(child))) == ({}, [])


def test_a_scene_is_audited_again_even_if_its_new_source_gave_the_same_words(work, standin):
    version = standard(work).version
    same = row_with(version, "Gulls").target.text
    standin.script("translator", amending(lambda reply, _: reply["blocks"][0].update(text=same)))
    new_draft(work, rewritten(*GULLS))
    standin.seen.clear()
    catch_up(version)
    assert len(read_by(standin, "auditor_blind")) == 1


def test_a_scene_whose_paragraph_was_only_cut_keeps_its_contract_and_audit(work, standin):
    version = standard(work).version
    new_draft(work, rewritten("hangs in", "hangs\n\nin", "#3#", "#3A#"))
    standin.seen.clear()
    child = catch_up(version)
    assert (standin.seen, audited(child).status) == ([], "passed")
    assert set(work.translations.values_list("audits__model", flat=True)) == {"claude-opus-5-6"}


def test_a_persons_corrections_follow_unchanged_scenes_and_are_asked_about_in_others(work):
    version = standard(work).version
    early = correct(version.draft, "Flour", intent="Pride.")
    correct(version.draft, "Gulls", intent="Want.")
    draft = new_draft(work, rewritten(*GULLS))
    late = correct(version.draft, "bicycle", intent="Hope.")
    assert [contracts_of(draft)[key].intent for key in (early, late)] == ["Pride.", "Hope."]
    anew = correct(draft, "gutters", intent="Doubt.")
    child = catch_up(version)
    assert [scene.key for scene in audited(child).stale] == [early, late, anew]
    assert child.translation.queries.get().key == key_with(work, "HARBOUR")
    assert [scene.key for scene in stale_scenes(child, story(child))] == [early, late, anew]


@pytest.mark.parametrize(
    ("change", "flagged"),
    [(("stays lit", "stays burning"), True), (("he is home", "he is back"), False)],
)
def test_a_payoff_is_flagged_only_if_the_words_of_its_set_up_changed(
    work, standin, change, flagged
):
    plant = {
        "block": key_with(work, "stays lit"),
        "quote": "stays lit",
        "payoff_block": key_with(work, "Let it go out"),
        "payoff_quote": "go out",
        "link": "The vow.",
    }
    standin.script("structure", amending(lambda reply, _: reply.update(setups=[plant])))
    version = standard(work).version
    standin.script("structure", lambda seen: None)
    draft = new_draft(work, rewritten(*change))
    notes = studio_notes(catch_up(version))
    assert list(notes) == ["Let it go out for one single night."] * flagged
    assert all("set-up" in note and "“stays lit”" in note for note in notes.values())
    marks = contracts_of(draft)[key_with(work, "LIGHTHOUSE")].marks
    assert [mark.quote for mark in marks] == ["stays lit"] * (not flagged)


def test_a_changed_ledger_flags_the_later_scenes_about_its_subject_and_no_other(work, standin):
    version = standard(work).version
    broken = {"kind": "prop", "subject": "lantern", "fact": "Its glass is gone."}
    standin.script("detail", amending(lambda reply, _: reply["scenes"][0]["ledger"].append(broken)))
    new_draft(work, rewritten("polishes", "smashes"))
    child = catch_up(version)
    assert "Now true: “lantern (prop): Its glass is gone.”" in studio_notes(child).popitem()[1]
    assert list(studio_notes(child)) == ["INT. LIGHTHOUSE - NIGHT"]
    assert [scene.name for scene in audited(child).stale] == ["5"]
    assert stale_scenes(child, story(child)) == []


def test_a_quick_translation_is_not_flagged_for_contracts_that_it_does_not_write(work):
    standard(work, "vi")
    version = standard(work, profile="quick").version
    new_draft(work, rewritten("polishes", "smashes"))
    child = catch_up(version)
    assert (studio_notes(child), stale_scenes(child, story(child))) == ({}, [])


def test_a_later_screening_asks_the_adviser_about_changed_scenes_and_keeps_other_probes(
    work, standin
):
    version = standard(work).version
    draft = new_draft(work, rewritten("bicycle", "pram"))
    child = catch_up(version)
    standin.seen.clear()
    judge(child, "screening")
    assert read_by(standin, "culture") == [key_with(work, "CLIFF")]
    keys = (
        version.translation.probes.filter(draft=d).values_list("key") for d in work.drafts.all()
    )
    assert set(next(keys)) < set(next(keys)) and draft.number == 2


def test_a_finding_follows_its_line_into_a_split_scene_without_a_second_note(work, standin):
    standin.script("auditor", finds("Oil costs"))
    version = standard(work, off=["arbitration"]).version
    new_draft(work, rewritten("OTTO (V.O.)", "INT. CELLAR - NIGHT\n\nOTTO (V.O.)"))
    (before,), (after,) = audited(version).findings, audited(catch_up(version)).findings
    assert (after.objection.note, after.status) == (before.objection.note, "open")


def test_a_ruling_against_the_source_lapses_when_the_writer_changes_the_line(work, standin):
    standin.script("auditor", finds("empty net", "warm air"))
    standin.script("arbiter", rules("source", at_source="writer"))
    version = standard(work).version
    new_draft(work, rewritten(*GULLS))
    left = [ruling.objection.key for ruling in source_level(catch_up(version))]
    assert (len(source_level(version)), left) == (2, [key_with(work, "warm air")])


def test_another_language_reads_only_what_the_new_draft_changed(work, standin):
    standard(work)
    new_draft(work, SCRIPT + "\nEXT. QUARRY - DAY\n\nINGRID\nStand well back from the edge.\n")
    standin.seen.clear()
    assert standard(work, "vi").version.gaps == 0
    assert read_by(standin, "detail") == [key_with(work, "QUARRY")]
    assert ["Gulls" in seen.prompt for seen in standin.requests("extractor")] == [False]


def test_the_director_proposes_forms_of_address_for_a_new_speaker_only(work, standin):
    version = standard(work).version
    forms = [
        {"speaker": name, "addressee": "MARA", "form": "plain", "reason": "Old friends."}
        for name in ("INGRID", "OTTO")
    ]
    standin.script("director_locks", lambda seen: {"addresses": forms, "wordings": []})
    new_draft(
        work, rewritten("MARA\nYou took", "INGRID\nHere I am.\n\nOTTO\nAh.\n\nMARA\nYou took")
    )
    catch_up(version)
    assert [lock.source for lock in version.translation.locks.filter(kind="address")] == ["INGRID"]


def test_reviewers_read_only_the_changed_scene_which_cannot_clear_its_section(work, standin):
    standin.script("cold_reviewer", lambda seen: None)
    version = standard(work).version
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)
    new_draft(work, rewritten(*GULLS))
    standin.seen.clear()
    child = catch_up(version)
    (scene,) = (each for each in story(child).scenes if each.name == "2")
    (seen,) = standin.requests("cold_reviewer")
    assert list(map(int, seen.blocks("script"))) == scene.keys
    assert read_by(standin, "acting") == [scene.key]
    assert child.verdicts.get(section=scene.section).outcome == "needs_work"
