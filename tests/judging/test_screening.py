"""The simulated audience and investors, and the director's locks."""

import pytest

from review.screening import Graded, Reaction, differs
from review.services.notes import respond
from review.services.screenings import latest_screening
from studio.presenters.report import report_of
from tests.judging_kit import amending, judge, key_with, rules, set_brief, standard
from tests.studio_kit import author, lock, member
from translation.errors import BadInput
from translation.services import locks, personas
from translation.services.works import translation_into


def flat(reply, seen):
    """The first beat, which the contract puts at 4."""
    reply["reactions"][0]["emotion"] = 1


def found(version):
    return [(each.category, each.severity) for each in version.objections.all()]


def test_four_of_twelve_readers_are_seated_until_the_producer_chooses(version, work, standin):
    judge(version, "screening")
    usual = personas.personas_of(version.translation)
    assert len(usual) == 12
    assert [s.part("you") for s in standin.requests("audience")] == [
        p.description for p in usual[:4]
    ]
    assert standin.requests("source_audience") == [] and found(version) == []

    described, producer = (
        ["A sailor.", *(p.description for p in usual[1:])],
        member(work, "producer"),
    )
    with pytest.raises(BadInput):
        personas.edit_personas(version.translation, described, [], producer)
    personas.edit_personas(version.translation, described, [1], producer)
    standin.seen.clear()
    judge(version, "screening")
    assert [seen.part("you") for seen in standin.requests("audience")] == ["A sailor."]
    assert standin.requests("culture") == []


@pytest.mark.parametrize(("source_too", "severity"), [(False, "fail"), (True, "warn")])
def test_where_reactions_differ_readers_of_the_source_decide_whose_fault_it_is(
    version, standin, source_too, severity
):
    standin.script("audience", amending(flat))
    if source_too:
        standin.script("source_audience", amending(flat))
    judge(version, "screening")

    assert found(version) == [("reaction", severity)]
    baseline = standin.requests("source_audience")
    assert [seen.prompt.count("--- beat") for seen in baseline] == [1] * 4
    assert "Mara polishes" in baseline[0].prompt and baseline[0].prompt.isascii()
    assert "simulated" in version.translation.notes.get().author_name


def test_one_reader_who_differs_is_outvoted(version, standin):
    standin.first("audience", amending(flat))
    judge(version, "screening")
    assert found(version) == []


def test_one_reader_hitting_a_failure_condition_sends_the_scene_to_arbitration(work, standin):
    set_brief(work, member(work, "producer"), genre="The reader is bored; the reader laughs")
    hit = {"condition": 2, "block": key_with(work, "gutters"), "why": "It was silly."}
    standin.first("audience", amending(lambda reply, seen: reply.update(conditions_met=[hit])))

    standard(work, off=["correction"])

    (request,) = standin.requests("arbiter")
    assert "“the reader laughs”. It was silly." in request.part("findings")
    assert "gutters" in request.part("source") and "Flour" not in request.prompt
    assert all("laughs" not in seen.system + seen.prompt for seen in standin.requests("translator"))


@pytest.mark.parametrize(
    ("grades", "expected"),
    [
        ("arrived arrived arrived lost", "arrived"),
        ("arrived arrived lost lost", "partial"),
        ("arrived lost lost lost", "lost"),
        ("", None),
    ],
)
def test_a_question_gets_the_middle_readers_grade(grades, expected):
    assert Graded(1, 1, "", "", tuple(("", grade) for grade in grades.split())).grade == expected


@pytest.fixture
def lost_lantern(work, standin):
    """The director locks "lantern", and the audience then misses what it means."""
    wording = {"kind": "term", "source": "lantern", "target": "등불", "reason": "It returns."}
    standin.script("director_locks", lambda seen: {"addresses": [], "wordings": [wording]})

    def only_the_lantern(reply, seen):
        reply["risks"] = [
            {**r, "quote": "lantern"} for r in reply["risks"] if "polishes" in seen.prompt
        ]

    standin.script("culture", amending(only_the_lantern))
    standin.script(
        "grader", amending(lambda r, seen: [g.update(grade="lost") for g in r["grades"]])
    )


def test_a_loss_reopens_a_directors_lock(work, lost_lantern):
    version = standard(work, off=["arbitration"]).version

    reopened = version.translation.locks.get(source="lantern")
    assert (reopened.authority, reopened.target) == ("director", "등불")
    assert reopened.last_event.action == "reopened" and "screening lost" in reopened.query
    assert version.translation.locks.filter(events__action="reopened").count() == 1
    assert found(version) == [("culture", "fail")] and latest_screening(version)[1].failed


def test_a_loss_on_a_persons_lock_is_only_a_question(work, lost_lantern):
    theirs = lock(translation_into(work, "ko"), "term", "lantern", "초롱")
    version = standard(work, off=["arbitration"]).version

    theirs.refresh_from_db()
    assert (theirs.status, theirs.target, theirs.authority) == ("approved", "초롱", "person")
    assert version.translation.queries.get().lock == theirs


def test_the_director_proposes_a_form_of_address_for_a_stretch_of_scenes(work, standin):
    cliff, last = key_with(work, "CLIFF"), key_with(work, "took your time")
    form = {"speaker": "MARA", "addressee": "OTTO", "form": "plain", "reason": "Old friends."}
    sound = {**form, "stretches": [{"first_scene": cliff, "last_scene": last}]}
    unsound = [{**form, "form": "em/anh"}, {**form, "speaker": "NOBODY"}]
    standin.script("director_locks", lambda seen: {"addresses": [sound, *unsound], "wordings": []})

    translation = standard(work).translation

    address = translation.locks.get(kind="address")
    assert (address.authority, address.status, address.scenes) == ("director", "pending", "4-6")
    assert (address.scope[0], address.scope[-1]) == (cliff, last)
    assert "is not in the cast" in standin.requests("director_locks")[1].prompt
    locks.approve(address, "polite", member(work, "producer"))
    standard(work)
    assert translation.locks.get(kind="address").target == "polite"


def test_five_investors_give_a_verdict_with_reasons(version, standin):
    judge(version, "investors")
    appraisals = version.appraisals.all()
    assert len({each.investor for each in appraisals}) == 5
    assert {(each.verdict, *each.reasons) for each in appraisals} == {
        ("undecided", "A stand-in reason.")
    }


@pytest.mark.parametrize(
    ("meant", "felt", "expected"),
    [
        ("fear", "fear:4 fear:4 unease:4", False),
        ("fear", "fear:3 fear:3 fear:6", True),
        ("fear", "fear:6 fear:6 bored:6 confused:6", False),
        ("fear", "fear:6 bored:6 confused:6", True),
        ("amusement", "amusement:6 calm:6 calm:6", False),
        ("amusement", "joy:6 calm:6 calm:6", True),
    ],
)
def test_a_beat_differs_by_strength_by_losing_most_readers_or_by_no_laugh(meant, felt, expected):
    reactions = [Reaction(each.split(":")[0], int(each[-1])) for each in felt.split()]
    assert differs(Reaction(meant, 6), reactions) == expected


def test_a_loss_is_listed_again_when_a_person_reopens_its_source_level_ruling(
    work, standin, lost_lantern
):
    standin.script("arbiter", rules("source", at_source="keep"))
    version = standard(work).version
    assert report_of(version)["losses"] == []

    respond(version, version.objections.get().note, "reopen", author(work, "producer"))

    assert [loss.found_by for loss in report_of(version)["losses"]] == ["Simulated screening: lost"]


def test_a_wording_that_offers_a_choice_is_sent_back_and_never_locked(work, standin):
    wording = {"kind": "term", "source": "lantern", "target": "등불/초롱", "reason": "It returns."}
    standin.script("director_locks", lambda seen: {"addresses": [], "wordings": [wording]})
    translation = standard(work).translation
    assert "Give one wording" in standin.requests("director_locks")[1].prompt
    assert not translation.locks.filter(target="등불/초롱").exists()
