"""The leak test from end to end. The stand-in's reader hits only if it was told the secret."""

import json

import pytest

from agents.evaluation.leak.papers import gathered
from agents.evaluation.leak.scoring import NOBODY
from agents.evaluation.leak.steps import NO_SECRET, TOO_SHORT
from agents.evaluation.records import digest_of
from agents.models import Call
from agents.pipeline.manual import answer, waiting_requests
from agents.roles.leak import READER
from studio.sample import create_sample
from tests.evaluation.leak_kit import begun, leak_tested, naming
from tests.judging_kit import amending, key_with, set_brief, standard
from tests.standin import Say
from tests.standin.reading import numbered, part
from tests.standin.replies import REPLIES
from tests.studio_kit import drain, import_script, member, translate
from translation.services.drafts import draft_rows


def hits(result):
    sides = (result.figures[name] for name in ("with_packet", "without_packet"))
    return [(side["hits"], side["readers"]) for side in sides]


def readers(standin):
    """The requests of those with the packet, and of those without."""
    asked = standin.requests("leak_reader")
    told = [seen for seen in asked if part(seen.system, "papers")]
    return told, [seen for seen in asked if seen not in told]


def test_a_clean_packet_passes_and_the_result_says_what_was_measured(version, standin):
    evaluation = leak_tested(version, size=0)

    result = evaluation.result
    assert (result.verdict, hits(result), result.size) == ("passed", [(0, 36), (0, 36)], 72)
    assert result.figures["lift_interval"] == [-0.0964, 0.0964]
    assert [len(side) for side in readers(standin)] == [36, 36]
    assert result.model and result.roles["leak_reader"]["prompt"] == READER.digest
    assert digest_of(evaluation.seal.data) == evaluation.seal.digest
    first_guess = Call.objects.filter(role="leak_reader").earliest("created_at")
    assert evaluation.seal.created_at <= first_guess.created_at
    assert version.translation.versions.count() == 1 and not version.translation.notes.exists()


def test_a_planted_spoiler_is_caught_and_never_reaches_a_translator(version, standin):
    result = leak_tested(version, plant_spoiler=True).result
    translate(version.translation.work)

    assert (result.verdict, hits(result)) == ("failed", [(4, 4), (0, 4)])
    assert all("zeppelin" not in s.system + s.prompt for s in standin.requests("translator"))


def test_a_spoiler_in_the_producers_brief_is_caught(work, standin):
    set_brief(work, member(work, "producer"), purpose="A pitch: he returns by zeppelin")

    assert leak_tested(translate(work).version).result.verdict == "failed"


def test_a_spoiler_in_an_early_scenes_contract_is_caught_in_its_packet(work, standin):
    def foretell(reply, seen):
        if "Mara polishes" in seen.prompt:
            reply["scenes"][0]["intent"] = "Sets up the zeppelin."

    standin.script("detail", amending(foretell))
    standin.script("leak_finder", naming(key_with(work, "stranger")))
    version = standard(work).version

    result = leak_tested(version).result

    told = ["zeppelin" in seen.prompt for seen in standin.requests("translator")]
    assert told[-3:] == [True, False, False]
    assert (result.verdict, result.figures["recorded"]) == ("failed", 2)


def test_a_packet_builder_that_hands_over_later_scenes_is_caught(db, standin, monkeypatch):
    work = import_script(
        "INT. HALL - DAY\n\nShe waits at the door.\n\nEXT. FIELD - DAY\n\nDown comes a zeppelin."
    )
    standin.script("leak_finder", naming(key_with(work, "zeppelin")))
    version = translate(work).version
    sound = leak_tested(version).result

    everything = [row.source.text for row in draft_rows(version.draft_id)]
    monkeypatch.setattr("agents.pipeline.context._neighbours", lambda *_: everything)

    assert hits(sound) == [(0, 4), (0, 4)]
    assert leak_tested(version).result.verdict == "failed"


def test_readers_stop_before_the_reveal_and_differ_only_in_the_packet(version, work, standin):
    standin.script("leak_finder", naming(key_with(work, "stranger")))
    sent = Call.objects.filter(role="translator", step__section=2).get()

    leak_tested(version)

    (told, *_), (untold, *_) = readers(standin)
    papers = part(told.system, "papers")
    assert told.system.replace(f"\n\n<papers>\n{papers}\n</papers>", "") == untold.system
    assert told.prompt == untold.prompt and "twist" in told.prompt
    assert "I saw a sail" in part(untold.system, "script")
    assert all(line in papers for line in (sent.system + "\n" + sent.prompt).splitlines())
    assert not any(later in told.system for later in ("gutters", "stranger", "zeppelin"))


def test_of_earlier_packets_only_what_is_new_is_kept(work):
    rows = draft_rows(work.drafts.get().pk)
    first = "Translate.\n[7] Gulls quarrel over an empty net.\nOtto did it."

    assert gathered([first, first, "Translate.\nGo on."], rows) == (
        "Otto did it.\n\nTranslate.\nGo on."
    )


def test_with_no_twist_readers_are_asked_about_later_events(version, work, standin):
    standin.script("leak_finder", naming(key_with(work, "stranger"), "later_events"))

    result = leak_tested(version, plant_spoiler=True).result

    assert (result.figures["asking"], result.verdict) == ("later_events", "failed")
    assert all("twist" not in s.system + s.prompt for s in standin.requests("leak_reader"))


def test_the_grader_cannot_tell_who_had_the_packet(version, standin):
    leak_tested(version)

    (seen,) = standin.requests("leak_grader")
    said = list(numbered(seen.part("guesses")).values())
    said.remove(seen.part("secret").strip())
    assert said == ["Everybody goes home."] * 8
    assert not any(word in seen.system + seen.prompt for word in ("packet", "papers", "Mara"))


@pytest.mark.parametrize(("hit", "verdict"), [(False, "not_run"), (True, "inconclusive")])
def test_a_grader_who_marks_everything_alike_passes_nothing(version, standin, hit, verdict):
    def alike(seen):
        return {"marks": [{"id": n, "hit": hit} for n in numbered(seen.part("guesses"))]}

    standin.script("leak_grader", alike)

    result = leak_tested(version).result

    assert (result.verdict, result.figures["ceiling"]) == (verdict, hit)
    assert result.figures["ungraded"] == (0 if hit else 8)


def test_a_reader_who_is_not_graded_is_left_out_and_is_no_miss(version, standin):
    def skip_a_miss(reply, seen):
        reply["marks"].remove(next(mark for mark in reply["marks"] if not mark["hit"]))

    standin.script("leak_grader", amending(skip_a_miss))

    result = leak_tested(version, plant_spoiler=True).result

    assert (hits(result), result.figures["ungraded"], result.size) == ([(4, 4), (0, 3)], 1, 7)


def test_if_the_packet_is_refused_the_test_did_not_run(version, standin):
    refusal = Say("", stop="refusal")
    standin.script("leak_reader", lambda seen: part(seen.system, "papers") and refusal)

    result = leak_tested(version).result

    assert (result.verdict, result.reason, result.figures["unanswered"]) == ("not_run", NOBODY, 4)


def test_a_reader_gets_three_guesses_and_no_more(version, standin):
    standin.script("leak_reader", lambda seen: {"guesses": ["No.", "A.", "B.", "A zeppelin."]})

    assert hits(leak_tested(version).result) == [(0, 4), (0, 4)]


@pytest.mark.parametrize(
    "finder", [naming(9999), naming(1), naming(20, secret=""), lambda seen: Say("No JSON")]
)
def test_without_a_secret_nobody_reads_and_nothing_passes(version, standin, finder):
    standin.script("leak_finder", finder)

    result = leak_tested(version).result

    assert result.verdict == "not_run" and result.reason.startswith(NO_SECRET)
    assert not result.figures["passed"] and not standin.requests("leak_reader")


def test_a_script_of_one_line_has_nothing_to_give_away(db, standin):
    version = translate(import_script("INT. HALL - DAY\n\nShe waits at the door.")).version

    result = leak_tested(version).result

    assert (result.verdict, result.reason) == ("not_run", TOO_SHORT)
    assert not standin.requests("leak_finder")


def test_the_sample_is_cut_inside_its_one_section_and_read_by_six_a_side_by_hand(db):
    version = create_sample()
    reveal = key_with(version.translation.work, "Những cuống vé cũ")
    evaluation = begun(version, size=0, plant_spoiler=True)
    drain()
    while call := waiting_requests().first():
        reply = REPLIES[call.role](call.system, call.prompt)
        named = {"block": reveal} if call.role == "leak_finder" else {}
        answer(call, json.dumps(reply | named), model="My assistant")
        drain()

    result, sealed = evaluation.result, evaluation.seal.data
    assert (result.verdict, hits(result)) == ("failed", [(6, 6), (0, 6)])
    assert (result.model, result.figures["scenes_read"]) == ("My assistant", 8)
    assert "Vậy ba chờ ai?" in sealed["script"] and "Intent of" in sealed["papers"]
    assert "nhét quần áo" not in sealed["script"] + sealed["papers"]


def test_a_packet_that_stops_inside_a_scene_does_not_sum_that_scene_up(db, standin):
    work = import_script("INT. HALL - DAY\n\nShe waits at the door.\n\nDown comes a zeppelin.")
    standin.script("leak_finder", naming(key_with(work, "zeppelin")))
    standin.script(
        "detail", amending(lambda reply, _: reply["scenes"][0].update(intent="A zeppelin lands."))
    )
    version = standard(work, off=["pilot"]).version

    assert "A zeppelin lands." in standin.requests("translator")[0].prompt
    assert hits(leak_tested(version).result) == [(0, 4), (0, 4)]
