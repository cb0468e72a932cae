"""What each role is sent, checked on the requests that reached the server."""

import re
from dataclasses import replace

import pytest

from agents.layout import tokens
from agents.pipeline import control
from agents.pipeline.asked_line import AskedLine
from agents.pipeline.context import context_for
from agents.pipeline.questions import ask_alternatives
from agents.roles import ROLES
from tests.judging_kit import amending, finds, key_with, set_brief, standard
from tests.standin.wire import Fail, schema_problem
from tests.studio_kit import SCRIPT, finished, import_script, member, translate
from translation.formats.readers import read_screenplay
from translation.languages import LANGUAGES
from translation.screenplay.contracts import SceneContract, Story
from translation.screenplay.model import Kind
from translation.screenplay.rows import Row
from translation.screenplay.scenes import scenes_of
from translation.services.drafts import draft_rows

BLIND = ("cold_reviewer", "auditor_blind", "acting", "format", "audience", "investor")
COMMENTING = (
    *("cold_reviewer", "acting", "format", "adviser", "auditor_blind", "auditor", "continuity"),
    *("culture", "investor", "arbiter", "reviser", "audience", "translator", "polisher"),
)


def played(work):
    rows = draft_rows(work.drafts.latest().pk)
    return [
        r for r in rows if r.source.kind in (Kind.ACTION, Kind.DIALOGUE) and len(r.source.text) > 9
    ]


def sent(seen):
    return (seen.system + seen.prompt).replace("*", "")


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_every_role_has_a_prompt_and_a_schema_that_both_services_take(role):
    assert role.template.is_valid() and len(role.template.template) > 300
    assert schema_problem(role.schema, all_required=True) is None


def test_no_blind_role_sees_the_source_or_anything_made_from_it(work, standin):
    set_brief(work, member(work, "producer"), purpose="A pitch about Mara", adviser="Sea jargon")
    standin.script("auditor", finds("Flour", once=True))
    standard(work, profile="thorough")

    secrets = [row.source.text for row in played(work)]
    secrets += [
        "Mara",
        "MARA",
        "Lantern",
        "Intent of",
        "Beat at",
        "Point of",
        "Meaning of",
        "Risk at",
    ]
    for role in BLIND:
        assert standin.requests(role)
        for seen in standin.requests(role):
            assert [secret for secret in secrets if secret in sent(seen)] == []


def test_every_role_that_comments_is_told_the_language_that_the_members_chose(db, standin):
    work = import_script("NỘI. BẾP - ĐÊM\n\nLan rửa bát rất lâu.\n\nLAN\nVề thôi, muộn rồi.")
    set_brief(work, member(work, "producer"), comments="ko", reader="ko", adviser="Cooking")
    standin.script("auditor", finds("rửa bát", once=True))
    standard(work, profile="thorough")

    for role in COMMENTING:
        system = standin.requests(role)[0].system
        assert "English" not in system and "language of the note" not in system, role
    assert "Reviewers comment in" not in standin.requests("translator")[0].system


def test_a_reviewer_who_is_asked_again_keeps_the_language_of_the_first_request(work, standin):
    producer = member(work, "producer")
    set_brief(work, producer, comments="vi")
    standin.script("cold_reviewer", lambda seen: Fail(401, "authentication_error"))
    run = translate(work)
    set_brief(work, producer, comments="en")
    standin.scripts.clear()
    control.resume(run)
    finished(run)

    first, *others = standin.requests("cold_reviewer")
    assert "Write comments in Vietnamese" in first.system
    assert [seen.system for seen in others if seen.prompt == first.prompt] == [first.system]


def test_contracts_are_made_from_the_source_alone_once_for_all_languages(work, standin):
    set_brief(work, member(work, "producer"), market="Busan")
    standard(work, "ko")
    standard(work, "vi")

    readers = {
        role: standin.requests(role) for role in ("structure", "detail", "address", "director")
    }
    assert [len(seen) for seen in readers.values()] == [1, 3, 3, 3]
    for seen in (seen for requests in readers.values() for seen in requests):
        assert not re.search("Korean|Busan|[가-힣]", sent(seen))
    assert work.drafts.get().contracts.count() == 6


def test_a_translator_sees_no_later_scene_payoff_or_twist(work, standin):
    setup, payoff = key_with(work, "stays lit"), key_with(work, "took your time")
    oil = key_with(work, "Oil")

    def plant(reply, seen):
        link = {"payoff_quote": "took your time", "link": "SPOILER: he comes home."}
        reply["setups"] = [
            {"block": setup, "quote": "until he is home", "payoff_block": payoff, **link},
            {"block": oil, "quote": "SPOILER", "payoff_block": payoff, **link},
        ]
        reply["twists"] = [{"block": payoff, "reveals": "SPOILER: alive."}]
        for scene in reply["scenes"]:
            scene["function"] = "SPOILER"

    standin.script("structure", amending(plant))
    standard(work)

    pilot, *relay = standin.requests("translator")
    polishers = standin.requests("polisher")
    for section, seen in [(1, pilot), *enumerate(relay, 1), *enumerate(polishers, 1)]:
        later = [row.source.text for row in played(work) if row.section > section]
        assert [text for text in (*later, "SPOILER", "Point of") if text in sent(seen)] == []
    assert all("ask, do not invent" in seen.system for seen in (pilot, *relay))
    for seen in (relay[0], polishers[0]):
        assert f"carry weight:\n- block {setup}: “until he is home”" in seen.part("context")
    assert "SPOILER" in standin.requests("director")[0].prompt


def test_only_an_echo_between_sections_is_offered_for_locking(work, standin):
    setup, payoff = key_with(work, "stays lit"), key_with(work, "took your time")
    near = key_with(work, "Oil")

    def plant(reply, seen):
        link = {"block": setup, "quote": "until he is home"}
        reply["setups"] = [
            {**link, "payoff_block": payoff, "payoff_quote": "took your time", "link": "Far."},
            {**link, "payoff_block": near, "payoff_quote": "Oil", "link": "Near."},
        ]

    standin.script("structure", amending(plant))
    standard(work)

    planted = standin.requests("director_locks")[0].part("planted")
    assert (planted.count("Far."), planted.count("Near.")) == (2, 0)


def test_the_next_translator_gets_the_handoff_and_nothing_private(work, standin):
    def confide(reply, seen):
        key = reply["blocks"][-1]["id"]
        reply["losses"] = [{"id": key, "note": "PRIVATE loss"}]
        reply["queries"] = [{"block": key, "question": "PRIVATE doubt?"}]
        reply["handoff"] = f"Otto is curt up to {key}."

    standin.script("translator", amending(confide))
    standard(work, off=["pilot"])

    first, second, third = standin.requests("translator")
    assert first.part("handoff") == ""
    assert second.part("handoff") == f"Otto is curt up to {list(first.blocks())[-1]}."
    assert "PRIVATE" not in second.prompt + third.prompt


def test_the_context_has_the_ledger_of_those_present_intents_and_neighbours(work, standin):
    standard(work, off=["pilot"])

    context = standin.requests("translator")[2].part("context")
    keys = [key_with(work, words) - 2 for words in ("Mara polishes", "gutters", "bicycle")]
    first, own, before = (key + 1 for key in keys)
    assert f"MARA (knows): Was in scene {first}." in context
    assert "BAKER" not in context and f"Was in scene {own}." not in context
    assert f"Intent of {own}." in context and f"Intent of {before}." not in context
    assert f"The scene before opens with: Opening of {before}." in context


@pytest.mark.parametrize(
    ("place", "opening", "told"),
    [
        ("LIGHTHOUSE", "Otto waits.", True),
        ("LIGHTHOUSE", "The Baker at work.", False),
        ("BAKERY", "Otto waits.", False),
    ],
)
def test_the_next_scene_is_not_mentioned_if_it_has_a_newcomer_or_a_new_place(
    db, standin, monkeypatch, place, opening, told
):
    monkeypatch.setattr("translation.screenplay.sections.SECTION_PAGES", 0.37)
    work = import_script(SCRIPT.replace("BAKERY", place))
    standin.script(
        "detail", amending(lambda reply, seen: reply["scenes"][0].update(opening=opening))
    )
    standard(work, off=["pilot"])
    assert (opening in standin.requests("translator")[0].prompt) == told


@pytest.mark.parametrize(("place", "told"), [("MARA’S HUT", True), ("OTTO’S HUT", False)])
def test_a_place_is_not_new_for_being_typed_another_way(place, told):
    text = f"INT. MARA'S HUT - DAY\n\nRain.\n\nINT. {place} - NIGHT\n\nSnow."
    blocks = read_screenplay(text.encode(), "a.fountain", language="en").blocks
    first, second = scenes_of(Row(replace(b, key=key), 1) for key, b in enumerate(blocks))
    story = Story([first, second], {second.key: SceneContract(opening="Snow.")}, LANGUAGES["en"])

    context = context_for(first.source, story, {"answers": [], "precedents": []}, "")

    assert bool(context.neighbours) == told


@pytest.mark.parametrize(("heard_by", "told"), [("OTTO", False), ("BAKER", True), (None, True)])
def test_a_form_of_address_is_not_told_before_the_two_speak_to_each_other(
    db, standin, heard_by, told
):
    work = import_script("INT. HALL - DAY\n\nMARA\nCome in.\n\nOTTO\nNo.\n\nBAKER\nBread!")
    form = {"speaker": "MARA", "addressee": "BAKER", "form": "polite", "reason": "Strangers."}
    standin.script("director_locks", lambda seen: {"addresses": [form], "wordings": []})
    speeches = [{"cue": str(key_with(work, "MARA")), "to": heard_by}] if heard_by else []
    standin.script("address", amending(lambda reply, seen: reply.update(speeches=speeches)))
    version = standard(work, off=["pilot"]).version
    person = member(work, "translator")
    line = AskedLine.of(version, person, key_with(work, "Come in"))
    finished(ask_alternatives(line, LANGUAGES["en"], person).run)

    for role in ("translator", "alternatives"):
        assert ("MARA speaks to BAKER" in standin.requests(role)[0].prompt) == told


def test_the_context_stays_near_a_thousand_tokens_and_keeps_a_death(db, standin, monkeypatch):
    monkeypatch.setattr("translation.screenplay.sections.SECTION_PAGES", 2)
    work = import_script("INT. HALL - DAY\n\nAna paces.\n\nANA\nI am still here.\n\n" * 45)

    def ramble(reply, seen):
        for scene in reply["scenes"]:
            scene["intent"] = "word " * 40
            fact = {"kind": "knows", "subject": "Ana", "fact": f"{scene['scene']} " + "thing " * 20}
            death = {"kind": "dead", "subject": "Ana", "fact": "Drowned."}
            scene["ledger"] = [death] if scene["scene"] == "1" else [fact]

    standin.script("detail", amending(ramble))
    standard(work, off=["pilot", "audit", "screening"])

    context = standin.requests("translator")[-1].part("context")
    assert 600 < tokens(context) < 1000
    assert "Ana (dead): Drowned." in context and "(knows): 5 " not in context


def test_each_roles_system_prompt_is_one_cached_prefix(work, standin):
    standard(work)
    for role in {seen.role for seen in standin.seen}:
        systems = [seen.body["system"] for seen in standin.requests(role)]
        assert all(system == systems[0] for system in systems)
        assert systems[0][-1]["cache_control"] == {"type": "ephemeral"}


def test_a_cultural_question_that_gives_the_game_away_reaches_no_reader(work, standin):
    def leak(reply, seen):
        for risk in reply["risks"]:
            risk["question"] = f"What is meant by {seen.blocks('script')[risk['block']]}"

    standin.script("culture", amending(leak))
    run = standard(work)

    assert "quotes the source" in standin.requests("culture")[-1].prompt
    assert not run.translation.probes.exists()
    assert standin.requests("audience")[0].part("questions") == ""


def test_every_set_up_is_marked_however_many_lines_are_to_be_preserved(db, standin):
    line = "Ana counts the cracked plates on the kitchen shelf again, slowly and with care."
    work = import_script(f"INT. HALL - DAY\n\n{line}\n\n" * 30)
    plant = {"block": 58, "quote": "cracked plates", "payoff_block": 60, "link": "Later."}

    def preserve(reply, seen):
        for scene in reply["scenes"]:
            key = int(scene["scene"]) + 1
            scene["marks"] = [{"kind": "preserve", "block": key, "quote": line, "note": "Fine."}]

    standin.script("detail", amending(preserve))
    standin.script("structure", amending(lambda reply, seen: reply.update(setups=[plant])))
    standard(work, profile="quick", on=["contracts"])
    assert "- block 58: “cracked plates”\n" in standin.requests("translator")[0].part("context")
