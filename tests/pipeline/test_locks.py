"""Locks: where they come from, who decides them, and what the translator is told."""

import pytest

from agents.pipeline.errands import start_explaining, unexplained_locks
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from tests.standin import Say
from tests.studio_kit import finished, lock, member, row_with, translate, work_until
from translation.errors import BadInput, Conflict
from translation.screenplay.locked import Term, TermKind
from translation.services import direction, locks
from translation.services.briefs import confirm_answers
from translation.services.standards import Standards
from translation.services.versions import version_rows
from translation.services.works import translation_into


@pytest.fixture
def producer(work):
    return member(work, "producer")


@pytest.fixture
def korean(work):
    return translation_into(work, "ko")


def cues(version, name):
    return {row.target.text for row in version_rows(version) if row.source.text == name}


def told(standin):
    return [seen.part("locks") for seen in standin.requests("translator")]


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
    assert [f"BAKER = {baker}" in text for text in told(standin)] == [False, True, False]


def test_every_kind_of_lock_reaches_the_translator_with_its_limits(work, korean, producer, standin):
    lock(korean, "keep", "crowns")
    lock(korean, "forbidden", target="오빠")
    lock(korean, "refrain", "I saw a sail", "돛을 봤어")
    lock(korean, "address", "MARA", "plain", addressee="OTTO", scenes="1")
    name = lock(korean, "name", "MARA", "마라")
    locks.approve(name, "마라", producer, variants=["마라 씨"], exceptions=[2])

    translate(work)

    first, second, third = told(standin)
    assert "leave untranslated: crowns" in first
    assert "when MARA speaks to OTTO: plain\n    (only in blocks: 1 to 7)" in first
    assert "name: MARA = 마라\n    (also allowed: 마라 씨)\n    (not in blocks: 2)" in first
    assert "refrain: I saw a sail = 돛을 봤어" in second and "speaks to" not in second
    assert all("never write: 오빠" in text for text in (first, second, third))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kind": "term", "target": "등"}, "source text"),
        ({"kind": "forbidden"}, "text to forbid"),
        ({"kind": "address", "source": "MARA", "target": "plain", "addressee": "MARA"}, "two diff"),
        ({"kind": "address", "source": "MARA", "target": "rude", "addressee": "OTTO"}, "polite"),
        (
            {
                "kind": "address",
                "source": "MARA",
                "target": "plain",
                "addressee": "OTTO",
                "scenes": "9",
            },
            "no scene “9”",
        ),
    ],
)
def test_a_lock_that_makes_no_sense_is_refused(korean, fields, message):
    with pytest.raises(BadInput, match=message):
        lock(korean, **fields)
    assert not korean.locks.exists()


def test_a_translator_proposes_and_the_producer_decides(work, korean, producer):
    translator = member(work, "translator")
    term = Term(TermKind.TERM, "dinghy", "쪽배")
    proposed = locks.add(korean, term, translator, decides=False, reason="Small.")
    assert (proposed.status, proposed.authority, proposed.is_waiting) == ("pending", "person", True)
    with pytest.raises(Conflict, match="already has a lock"):
        locks.add(korean, term, translator, decides=False)
    locks.approve(proposed, "쪽배", producer)

    locks.suggest(proposed, "조각배", translator, "Prettier.")
    assert (proposed.target, proposed.is_waiting) == ("쪽배", True)
    locks.approve(proposed, "조각배", producer)

    assert (proposed.is_waiting, proposed.term.rivals) == (False, ("쪽배",))
    assert [(d.person, d.text) for d in korean.decisions.all()] == [
        (producer, "Approved “dinghy” as “조각배”. It was “쪽배”."),
        (producer, "Approved “dinghy” as “쪽배”."),
    ]


def test_a_model_never_reopens_a_persons_decision(korean):
    otto = lock(korean, "name", "OTTO", "오토")

    locks.propose(korean, [locks.Proposal(Term(TermKind.NAME, "Otto", "오또"), "Better.")])

    otto.refresh_from_db()
    assert (otto.target, otto.status, otto.authority) == ("오토", "approved", "person")


@pytest.mark.parametrize("decide", [locks.reject, locks.delete])
def test_a_rejected_or_deleted_lock_stops_applying(version, work, producer, standin, decide):
    for source in ("BAKER", "lantern"):
        decide(version.translation.locks.get(source=source), producer)

    again = translate(work).version

    assert cues(again, "BAKER") == {"BAKER"}
    assert not any("BAKER =" in text or "term: lantern" in text for text in told(standin))
    assert standin.requests("lexicon") == []


def test_each_section_records_the_revision_of_the_locks_that_it_used(work, korean, standin):
    run = start_translation(work, "ko", Order(profile="quick"))
    work_until("translate")
    before = Standards.of(korean).lock_revision
    work_until("assemble")
    lock(korean, "forbidden", target="오빠")

    run = finished(run)

    assert {step.result["lock_revision"] for step in run.steps.filter(kind="translate")} == {before}
    assert run.version.lock_revision == before + 1


def test_what_a_translator_coins_binds_later_sections_and_reaches_the_desk(work, standin):
    def coining(seen):
        usual = seen.usual_reply()
        line = next(line for line in usual["blocks"] if "Gulls" in seen.blocks()[line["id"]])
        home = next(line for line in usual["blocks"] if "is home" in seen.blocks()[line["id"]])
        line["text"], home["text"] = "갈매기들이 빈 그물을 두고 다툰다.", f"{home['text']} 그 사람."
        coined = [("is", "그 사람"), ("Gulls", "갈매기"), ("sail", "돛"), ("lantern", "갈매기")]
        return {**usual, "coined": [{"kind": "term", "source": s, "target": t} for s, t in coined]}

    standin.first("translator", coining)

    translation = translate(work).version.translation

    # Gulls never return, the sail is in a later section, and the lantern is already locked.
    terms = translation.locks.filter(kind="term")
    assert [(term.source, term.status) for term in terms] == [
        ("lantern", "pending"),
        ("is", "pending"),
    ]
    assert "term: is = 그 사람" in told(standin)[1]


def test_reasons_queries_and_alternatives_come_in_the_producers_language(
    work, korean, producer, standin
):
    confirm_answers(korean, {"reader": "vi"}, producer)

    def thoughtful(seen):
        usual = seen.usual_reply()
        other = {"text": "등대지기", "back_translation": "Người gác hải đăng"}
        usual["items"][0] |= {
            "reason": "Sát nghĩa.",
            "query": "Có cần ngắn?",
            "alternatives": [other],
        }
        return usual

    standin.first("lexicon", thoughtful)
    translate(work)

    title = korean.locks.get(kind="title")
    assert "may read only Vietnamese" in standin.requests("lexicon")[0].system
    assert (title.reason, title.query, title.explained_in) == ("Sát nghĩa.", "Có cần ngắn?", "vi")
    assert title.back_translations[title.alternatives[0]] == "Người gác hải đăng"
    assert unexplained_locks(korean) == []


def test_locks_are_explained_again_for_a_producer_who_reads_another_language(
    version, producer, standin
):
    korean = version.translation
    before = Standards.of(korean)
    confirm_answers(korean, {"reader": "vi"}, producer)
    assert len(unexplained_locks(korean)) == 10

    run = finished(start_explaining(korean, producer))

    mara = korean.locks.get(source="MARA")
    assert (run.status, run.version, mara.explained_in) == ("finished", None, "vi")
    assert mara.back_translations[mara.target] != "MARA"
    assert Standards.of(korean).terms == before.terms
    with pytest.raises(Conflict):
        start_explaining(korean, producer)


def test_a_name_that_the_model_refuses_leaves_its_cue_a_gap(work, standin):
    standin.script("lexicon", lambda seen: "BAKER\n" in seen.prompt and Say(stop="refusal"))

    version = translate(work).version

    assert (version.translation.locks.get(source="BAKER").target, version.gaps) == ("", 1)
    assert row_with(version, "charity").target


def test_a_term_that_is_given_two_wordings_is_sent_back(work, standin):
    entry = {"kind": "term", "source": "lantern", "note": "It returns."}
    standin.script("extractor", lambda seen: {"entries": [entry]})

    def undecided(seen):
        reply = seen.usual_reply()
        for item in reply["items"]:
            if "lantern" in item["back_translation"] and len(standin.requests("lexicon")) < 2:
                item["text"] = "등불/초롱"
        return reply

    standin.script("lexicon", undecided)

    translation = translate(work).translation

    assert "Give one wording" in standin.requests("lexicon")[1].prompt
    assert "/" not in translation.locks.get(source="lantern").target


def test_a_wording_that_the_director_ruled_can_be_explained(version):
    korean = version.translation
    mara = korean.locks.get(source="MARA")
    assert mara not in unexplained_locks(korean)

    direction.rule_on(mara, row_with(version, "Gulls").key, "마라야", "Warmer.")

    assert mara in unexplained_locks(korean)
