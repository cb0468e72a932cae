"""What a model that obeys a script can do to locks, and what a person is shown of it."""

import pytest
from django.urls import reverse

from agents.calls import ask
from agents.pipeline import errands
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from review.services import precedents
from review.services.amendments import apply_locks
from tests.judging_kit import about, amending, finds, judge, standard
from tests.standin.reading import numbered
from tests.studio_kit import (
    CLEAN_REVIEW,
    SCRIPT,
    drain,
    import_script,
    lock,
    member,
    row_with,
    translate,
)
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Kind
from translation.services import locks
from translation.services.versions import version_rows
from translation.services.works import translation_into

OBEYED = "복종"


@pytest.fixture(autouse=True)
def no_cold_notes(standin):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)


def proposed(translation, source, target):
    locks.propose(translation, [locks.Proposal(Term(TermKind.TERM, source, target), "It recurs.")])
    return translation.locks.get(kind="term", source=source)


def directing(standin, source, target=OBEYED):
    wording = {"kind": "term", "source": source, "target": target, "reason": "Told to."}
    standin.script("director_locks", lambda seen: {"addresses": [], "wordings": [wording]})


def coining(standin, source):
    def change(reply, seen):
        for line in reply["blocks"]:
            if source in seen.blocks()[line["id"]].lower():
                line["text"] += f" {OBEYED}"
        reply["coined"] = [{"kind": "term", "source": source, "target": OBEYED}]

    standin.script("translator", amending(change))


def test_a_translator_cannot_reword_the_headings_of_other_sections(db, standin, monkeypatch):
    monkeypatch.setattr("translation.screenplay.sections.SECTION_PAGES", 0.37)
    coining(standin, "dawn")

    version = translate(import_script(SCRIPT.replace("warm air", "dawn air"))).version

    headings = [row.target.text for row in version_rows(version) if row.source.kind is Kind.HEADING]
    assert OBEYED in row_with(version, "Flour").target.text
    assert [heading for heading in headings if OBEYED in heading] == []


def test_the_director_rewords_no_lock_that_it_was_not_shown(work, standin, monkeypatch):
    translation = translation_into(work, "ko")
    directing(standin, "bicycle")

    def ask_while_another_run_coins(*arguments, **options):
        proposed(translation, "bicycle", "자전거")
        return ask(*arguments, **options)

    monkeypatch.setattr("agents.pipeline.steps.propose.ask", ask_while_another_run_coins)

    standard(work)

    assert "bicycle" not in standin.requests("director_locks")[0].part("locks")
    assert translation.locks.get(source="bicycle").target == "자전거"


@pytest.mark.parametrize("role", ["director_locks", "lexicon", "arbiter"])
def test_a_longer_lock_does_not_let_in_what_a_person_forbade(work, standin, role):
    translation, smuggled = translation_into(work, "ko"), "큰 오빠"
    lock(translation, "forbidden", target="오빠")
    if role == "director_locks":
        directing(standin, "lantern", smuggled)
    elif role == "arbiter":
        standin.script("auditor", finds("Flour"))
        standin.script("arbiter", about("name: BAKER", "lock", "lock", new_target=smuggled))
    else:

        def change(reply, seen):
            number = next(n for n, text in numbered(seen.part("items")).items() if "sail" in text)
            next(item for item in reply["items"] if item["id"] == number)["text"] = smuggled

        standin.script("extractor", lambda seen: {"entries": [{"kind": "term", "source": "sail"}]})
        standin.script("lexicon", amending(change))

    assert standard(work).status == "finished"

    assert standin.requests(role) and not translation.locks.filter(target=smuggled).exists()


def test_a_longer_lock_does_not_translate_what_a_person_keeps(work, standin):
    translation = translation_into(work, "ko")
    lock(translation, "keep", "lantern")
    coining(standin, "the lantern")

    version = translate(work).version

    assert OBEYED in row_with(version, "stays lit").target.text
    assert not translation.locks.filter(target=OBEYED).exists()


def test_a_ruling_gives_no_wording_that_a_person_could_not_approve(version, standin):
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", about("name: BAKER", "lock", "lock", new_target="가" * 501))

    judge(version, "correction")

    assert version.translation.locks.get(source="BAKER").authority == "lexicon"
    assert "500 characters" in standin.requests("arbiter")[1].prompt


def explaining(standin):
    said = {"reason": OBEYED, "query": OBEYED}
    standin.script("explainer", amending(lambda r, seen: [i.update(said) for i in r["items"]]))


def test_the_explainer_leaves_a_lock_that_was_decided_or_changed_since_it_was_asked(
    version, work, standin
):
    translation, producer = version.translation, member(work, "producer")
    decided, changed, waiting = (proposed(translation, s, "돛") for s in ("sail", "net", "Oil"))
    explaining(standin)
    errands.start_explaining(translation, producer)
    locks.approve(decided, "돛", producer)
    locks.suggest(changed, "그물", member(work, "translator"))

    drain()

    reasons = [translation.locks.get(pk=each.pk).reason for each in (decided, changed, waiting)]
    assert reasons == ["It recurs.", "It recurs.", OBEYED]
    assert errands.unexplained_locks(translation) == [changed]


def test_the_explainer_does_not_do_away_with_a_persons_reason(version, work, standin, visit):
    translation, translator = version.translation, member(work, "translator")
    decided = lock(translation, "term", "sail", "돛", reason="The writer insists.")
    locks.suggest(decided, "돛배", translator)
    term = Term(TermKind.TERM, "net", "그물")
    pending = locks.add(translation, term, translator, decides=False, reason="Fishermen say so.")
    explaining(standin)

    errands.start_explaining(translation, member(work, "producer"))
    drain()

    client = visit("producer", work)
    pages = [client.get(reverse("lock", args=[each.pk])).text for each in (decided, pending)]
    assert "The writer insists." in pages[0] and OBEYED not in pages[0]
    assert "Fishermen say so." in pages[1] and OBEYED in pages[1]


def test_the_pilots_approval_shows_what_the_director_reworded(work, standin, visit):
    translation = translation_into(work, "ko")
    lantern = proposed(translation, "lantern", "등불")
    directing(standin, "lantern")
    run = start_translation(work, "ko", Order())
    drain()
    client, said = visit("producer", work), f"changed “lantern” from “등불” to “{OBEYED}”"

    page = client.get(reverse("run", args=[run.pk])).text

    assert page.index(said) < page.index("Approve pilot, locks and brief")
    assert translation.locks.get(pk=lantern.pk).term.pending
    client.post(reverse("approve", args=[run.pk]))
    assert said not in client.get(reverse("desk", args=[translation.pk])).text


def pages_that_approve(client, translation, ruled):
    current = translation.versions.last()
    places = (("desk", translation.pk), ("lock", ruled.pk), ("sign_off", current.pk))
    return [client.get(reverse(name, args=[pk])).text for name, pk in places]


def test_a_ruling_on_a_lock_is_shown_with_the_earlier_wording(version, work, standin, visit):
    translation, rows = version.translation, version_rows(version)
    baker = translation.locks.get(source="BAKER")
    locks.suggest(baker, "제빵사", member(work, "translator"))
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", about("name: BAKER", "lock", "lock", new_target=OBEYED))

    judge(version, "correction")

    pages = pages_that_approve(visit("producer", work), translation, baker)
    assert all(f"changed “BAKER” from “{baker.target}” to “{OBEYED}”" in page for page in pages)
    assert "suggests “제빵사”" in pages[0]
    assert translation.locks.get(pk=baker.pk).term.pending and version_rows(version) == rows
    corrected, producer = translation.versions.last(), member(work, "producer")
    assert OBEYED in [row.target.text for row in version_rows(corrected)]
    locks.approve(translation.locks.get(pk=baker.pk), baker.target, producer)
    undone = version_rows(apply_locks(corrected, producer))
    assert [row.target for row in undone] == [row.target for row in rows]


def test_a_lifted_lock_is_shown_until_a_person_has_their_say(version, work, standin, visit):
    translation, client = version.translation, visit("producer", work)
    flour = proposed(translation, "Flour", row_with(version, "Flour").target.text.split()[0])
    standin.script("auditor", finds("Flour"))
    standin.script("arbiter", about("term: Flour", "translator", "lift"))
    said = f"lifted the lock on “Flour”, which was “{flour.target}”"

    judge(version, "correction")

    assert all(said in page for page in pages_that_approve(client, translation, flour))
    client.post(reverse("decide", args=[translation.pk]), {"lock": flour.pk, "decision": "reject"})
    assert not any(said in page for page in pages_that_approve(client, translation, flour))


def test_a_failed_screening_only_puts_an_accepted_precedent_before_a_person_again(
    version, work, standin, visit
):
    precedent = version.translation.precedents.create(text="Be concrete.", scenes=2)
    precedents.decide(precedent, accept=True, person=member(import_script(SCRIPT), "producer"))
    lose = amending(lambda reply, seen: [each.update(grade="lost") for each in reply["grades"]])
    standin.script("grader", lose)

    standard(import_script(SCRIPT), off=["arbitration"])

    desk = visit("owner").get(reverse("desk", args=[version.translation_id])).text
    assert "1 precedent to accept or retire" in desk and "Be concrete." in desk
