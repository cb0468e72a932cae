"""Each of the director's routes, the one correction round, and precedents."""

import pytest

from agents.roles.wording import choice_fault
from review.models import Objection, Precedent
from review.services import precedents
from review.services.notes import respond
from review.services.threads import open_threads, threads_on
from tests.judging_kit import about, amending, audited, finds, judge, rules, standard
from tests.standin.reading import numbered
from tests.studio_kit import (
    CLEAN_REVIEW,
    SCRIPT,
    author,
    import_script,
    member,
    model_note,
    person_note,
    revise,
    row_with,
)
from translation.models.base import Frozen
from translation.screenplay.locked import Term, TermKind
from translation.services import direction, locks
from translation.services.versions import version_rows
from translation.services.works import delete_work


@pytest.fixture(autouse=True)
def no_cold_notes(standin):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)


def changed(parent, child):
    pairs = zip(version_rows(parent), version_rows(child), strict=True)
    return [old.source.text.split()[0] for old, new in pairs if old.target != new.target]


def remark(run):
    return run.steps.get(kind="trial").result["remark"]


def test_the_worst_scene_goes_first_and_the_rest_follow_in_one_round(work, standin):
    standin.script("auditor", finds("Gulls", "Flour", "charity", once=True))

    run = standard(work)

    parent, child = run.version, run.sequels.get().version
    assert len(standin.requests("arbiter")) == 1
    worst, rest = standin.requests("reviser")
    assert "Flour" in worst.part("source") and "bicycle" not in worst.part("source")
    assert "Ruling, to the translator: Upheld." in rest.part("notes")
    assert changed(parent, child) == ["Gulls", "Flour", "Tell"]
    assert (child.origin, child.parent, child.translation.current) == ("revision", parent, child)
    assert child.answered_model == "claude-opus-5-6" and child.examinations.exists()
    assert (audited(parent).status, audited(child).status) == ("failed", "passed")
    assert {thread.status for thread in threads_on(child)} == {"fixed"}
    assert child.verdicts.count() == 3 and len(standin.requests("cold_reviewer")) == 3 + 2
    assert [seen.prompt.count("=== scene") for seen in standin.requests("auditor_blind")[3:]] == [
        1,
        1,
    ]


def test_the_round_stops_if_the_worst_scene_does_not_improve(work, standin):
    standin.script("auditor", finds("Gulls", "Flour", "charity"))

    run = standard(work)

    assert run.status == "finished" and "did not improve" in remark(run)
    assert len(standin.requests("reviser")) == run.translation.versions.count() == 1
    assert len(open_threads(run.version)) == 3 and audited(run.version).status == "failed"


def test_a_reviser_who_changes_nothing_stops_the_round(work, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("reviser", amending(lambda reply, seen: reply.update(blocks=[])))
    assert "changed nothing" in remark(standard(work))


def test_a_finding_that_comes_back_is_repeated_and_starts_no_second_round(work, standin):
    fixable, stubborn = finds("Flour", "charity", once=True), finds("Gulls")
    standin.script("auditor", lambda seen: (stubborn if "Gulls" in seen.prompt else fixable)(seen))

    child = standard(work).sequels.get().version

    (found,) = audited(child).findings
    assert found.objection.repeated and found.objection.note.comment.startswith("Repeated.")
    assert child.translation.versions.count() == 2 and len(standin.requests("arbiter")) == 1
    assert Objection.objects.count() == 4
    with pytest.raises(Frozen):
        Objection.objects.all().delete()


def test_a_dismissed_finding_keeps_its_reason_and_is_not_raised_again(work, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", rules("dismissed"))
    version = standard(work).version

    (thread,) = threads_on(version)
    assert (thread.status, thread.events[0].text) == ("dismissed", "Because.")
    assert standin.requests("reviser") == [] and audited(version).status == "passed"
    person_note(version, "charity")
    child = revise(version)
    assert [thread.note.author_role for thread in open_threads(child)] == ["translator"]
    assert audited(child).status == "passed"


def test_a_source_level_block_is_frozen_and_left_out_of_the_score(work, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", rules("source", at_source="writer"))
    version = standard(work).version

    report = audited(version)
    assert (report.status, report.beats, report.beats_held) == ("passed", 5, 5)
    model_note(version, "Flour")
    child = revise(version)
    assert changed(version, child) == []
    person_note(child, "Flour")
    assert changed(child, revise(child)) == ["Flour"]


def test_a_doubted_contract_goes_to_a_person_and_is_not_rewritten(work, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", rules("contract"))
    run = standard(work)
    assert run.translation.queries.get().about_contract
    assert run.version.draft.contracts.count() == 6 and standin.requests("reviser") == []


def to_the_lock(seen):
    number = next(n for n, text in numbered(seen.part("locks")).items() if "name: BAKER" in text)
    return rules("lock", lock=number, new_target="빵집 주인")(seen)


@pytest.mark.parametrize("persons", [False, True])
def test_the_director_changes_a_models_lock_but_only_asks_about_a_persons(
    version, work, standin, persons
):
    baker = version.translation.locks.get(source="BAKER")
    was = baker.target
    if persons:
        locks.approve(baker, was, member(work, "producer"))
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", to_the_lock)

    judge(version, "correction")

    baker.refresh_from_db()
    expected = (was, "person", 1) if persons else ("빵집 주인", "director", 0)
    assert (baker.target, baker.authority, baker.queries.count()) == expected
    current = version.translation.versions.last()
    assert baker.target in [row.target.text for row in version_rows(current)]
    assert (current != version, audited(current).unaudited) == (not persons, [])


@pytest.mark.parametrize("persons", [False, True])
def test_the_director_lifts_a_models_term_before_the_line_is_revised(
    version, work, standin, persons
):
    flour = row_with(version, "Flour").target.text.split()[0]
    locks.propose(version.translation, [locks.Proposal(Term(TermKind.TERM, "Flour", flour))])
    lock = version.translation.locks.get(source="Flour")
    if persons:
        locks.approve(lock, flour, member(work, "producer"))
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", about("term: Flour", "translator", "lift"))

    judge(version, "correction")

    lock.refresh_from_db()
    expected = ("approved", 1) if persons else ("rejected", 0)
    assert (lock.status, lock.queries.count()) == expected
    assert ("term: Flour" in standin.requests("reviser")[0].prompt) is persons


def test_a_lock_that_one_ruling_lifted_is_not_reworded_by_the_next(version):
    locks.propose(version.translation, [locks.Proposal(Term(TermKind.TERM, "Flour", "밀가루"))])
    lock = version.translation.locks.get(source="Flour")

    direction.lift(lock, 1, "No one word fits.")
    direction.rule_on(lock, 2, "가루", "Shorter.")

    lock.refresh_from_db()
    assert (lock.is_lifted, lock.target, lock.reason) == (True, "밀가루", "No one word fits.")


@pytest.mark.parametrize(
    ("target", "settled", "refused"),
    [
        ("anh/chị", "선배", True),
        ("형 / 누나", "tiền bối", True),
        ("sunbae (đàn anh)", "선배", True),
        ("24/7", "연중무휴", False),
        ("거실/부엌", "PHÒNG KHÁCH/BẾP", False),
        ("란 (과거)", "LAN (QUÁ KHỨ)", False),
        ("란 (19)", "LAN 19 TUỔI", False),
    ],
)
def test_a_lock_may_not_offer_a_choice(target, settled, refused):
    assert bool(choice_fault(target, settled)) is refused


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (about("name: BAKER", "lock", "lock", new_target="제빵사/주인"), "Give one wording"),
        (about("name: BAKER", "translator", "lift"), "names a term or refrain"),
        (rules("source"), "at_source"),
        (rules("lock", lock="999", new_target="x"), "Name a lock"),
        (rules("dismissed", reason=" "), "Give the reason"),
        (lambda seen: {"rulings": []}, "Missing findings"),
    ],
)
def test_an_unusable_ruling_is_sent_back_and_then_left_to_a_person(work, standin, reply, fault):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", reply)
    run = standard(work)
    assert fault in standin.requests("arbiter")[3].prompt and run.status == "finished"
    assert [found.ruling for found in audited(run.version).failures] == [None]


def test_a_finding_that_a_person_dismissed_does_not_reach_the_director(version, work, standin):
    standin.script("auditor", finds("Flour"))
    judge(version, "audit")
    respond(version, version.translation.notes.get(), "dismiss", author(work))
    judge(version, "correction")
    assert standin.requests("arbiter") == [] and audited(version).status == "passed"


def teaching(lesson):
    lessons = [{"category": "meaning", "lesson": lesson}]
    return amending(lambda reply, seen: reply.update(lessons=lessons))


@pytest.mark.parametrize(
    ("failing", "lesson", "offered"),
    [
        (("Flour", "Gulls"), "Keep concrete nouns concrete.", True),
        (("Flour", "charity"), "Keep concrete nouns concrete.", False),
        (("Flour", "Gulls"), "Mind lines like bread is not charity.", False),
        (("Flour", "Gulls"), "Let Otto stay curt.", False),
        (("Flour", "Gulls"), "Keep “rusted bicycle” literal.", False),
        (("Flour", "Gulls"), "Be literal in a lighthouse.", False),
    ],
)
def test_a_failure_that_recurs_across_scenes_is_offered_if_it_quotes_nothing(
    work, standin, failing, lesson, offered
):
    standin.script("auditor", finds(*failing))
    standin.script("arbiter", teaching(lesson))
    standard(work)
    assert [(p.text, p.status) for p in Precedent.objects.all()] == [(lesson, "offered")] * offered


def test_an_accepted_precedent_is_told_to_later_works_until_a_screening_fails(work, standin):
    def told(language="ko"):
        standin.seen.clear()
        version = standard(import_script(SCRIPT), language).version
        return version if "Be concrete." in standin.requests("translator")[-1].prompt else None

    precedent = standard(work).translation.precedents.create(text="Be concrete.", scenes=2)
    assert not told()
    precedents.decide(precedent, accept=True, person=member(import_script(SCRIPT), "producer"))
    assert not told("vi")
    version = told()
    assert [use.version for use in precedent.uses.all()] == [version]

    standin.script(
        "grader", amending(lambda r, seen: [g.update(grade="lost") for g in r["grades"]])
    )
    judge(version, "screening")

    assert Precedent.objects.get().status == "reopened" and not told()
    delete_work(work)
    assert row_with(version, "Flour").target and not Precedent.objects.exists()


def test_a_precedent_stays_among_the_works_of_its_members(work, standin):
    standard(work).translation.precedents.create(text="Be concrete.", scenes=2, status="accepted")
    member(work, "producer")
    standard(import_script(SCRIPT))
    assert all("Be concrete." not in seen.prompt for seen in standin.seen)
