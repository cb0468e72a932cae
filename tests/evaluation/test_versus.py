"""A blind comparison, from its start to its figures."""

import json

import pytest

from agents.evaluation.records import as_data, digest_of
from agents.evaluation.versus import baseline
from agents.evaluation.versus.judges import kinship, usual_engine
from agents.models import Call, Evaluation, Run
from agents.pipeline import control, manual
from agents.pipeline.estimates import estimate
from agents.pipeline.orders import Order
from tests.evaluation.versus_kit import (
    MARK,
    baseline_of,
    begin,
    compare,
    figures,
    judge_by,
    marked,
)
from tests.standin import Say
from tests.standin.replies import REPLIES
from tests.standin.versus import pairs_in
from tests.studio_kit import SCRIPT, drain, import_script, translate, work_until
from translation.errors import BadInput

LINES = 13


def test_a_judge_that_prefers_the_baseline_makes_it_win(version, standin):
    baseline_of(standin, version, marked)
    judge_by(standin, lambda a, b: "A" if MARK in a else "B")

    found = figures(version)

    assert (found["verdict"], found["win_rate"], found["losses"]) == ("second_better", 0, LINES)
    assert (found["size"], found["seed"], found["scenes"]) == (LINES, 1, 6)
    assert set(found["roles"]) == {"baseline", "versus_judge"}


def test_the_result_names_the_prompts_that_wrote_the_version_and_not_today_s(version, work):
    other = translate(work, purpose="A pitch").version
    hashes = [figures(each)["prompts"] for each in (version, other, version)]
    assert hashes[0] == hashes[2] != hashes[1]


def test_a_judge_that_always_takes_the_first_letter_gives_only_ties(version, standin):
    judge_by(standin, lambda a, b: "A")

    found = figures(version)

    assert (found["verdict"], found["ties"]) == ("no_clear_difference", LINES)
    assert found["judges"]["model"]["order_disagreement_rate"] == 1


def test_each_pair_is_read_both_ways_round_with_no_word_of_whose_it_is(version, standin):
    baseline_of(standin, version, marked)
    compare(version)

    one, other = standin.requests("versus_judge")
    assert pairs_in(one.prompt) == {n: (b, a) for n, (a, b) in pairs_in(other.prompt).items()}
    assert {MARK in a for a, _ in pairs_in(one.prompt).values()} == {True, False}
    assert not any(w in json.dumps(one.body) for w in ("baseline", "pipeline", "v1", "<locks>"))


def test_the_seal_is_made_before_any_judgement_and_can_be_checked(version, standin):
    evaluation = begin(version)
    control.resume(evaluation.run)
    work_until("versus_judge")

    seal = evaluation.seal
    assert not standin.requests("versus_judge")
    assert digest_of(seal.data) == seal.digest
    drain()
    seen, _ = standin.requests("versus_judge")
    assert all(criterion in seen.system for criterion in seal.data["criteria"])
    assert [line["key"] for line in as_data(evaluation)["lines"]] == [
        pair["key"] for pair in seal.data["pairs"]
    ]


def test_identical_lines_tie_without_a_call(version, standin):
    baseline_of(standin, version, lambda source, text: text)

    found = figures(version)

    assert (found["verdict"], found["ties"], found["identical"]) == (
        "no_clear_difference",
        LINES,
        LINES,
    )
    assert not standin.requests("versus_judge")


def test_the_baseline_is_one_request_to_the_versions_model_with_no_locks(work, standin):
    order = {"model": "claude-sonnet-5-6", "effort": "high", "purpose": "For a table read"}
    version = translate(work, **order).version

    compare(version)

    (seen,) = standin.requests("baseline")
    assert seen.body["model"] == "claude-sonnet-5-6"
    assert seen.body["output_config"]["effort"] == "high"
    assert "For a table read" in seen.system
    assert version.translation.language.advice in seen.system
    assert "Mara polishes" in seen.prompt and "You took your time" in seen.prompt
    locked = version.translation.locks.exclude(target="").values_list("target", flat=True)
    assert locked and not any(target in seen.system + seen.prompt for target in locked)
    assert version.translation.versions.count() == 1


def test_a_baseline_that_is_cut_off_goes_on_in_parts_from_its_own_work(version, standin):
    standin.first("baseline", Say("{", stop="max_tokens"))

    evaluation = compare(version)

    assert standin.requests("baseline")[-1].part("earlier_translation")
    assert all(row.target for row in baseline.baseline_rows(evaluation))
    assert as_data(evaluation)["sides"]["second"]["requests"] == 3


def test_a_long_script_is_written_in_parts_that_each_see_all_of_it(version, standin, monkeypatch):
    monkeypatch.setattr(baseline, "LONGEST_REPLY", 300)

    compare(version)

    seen = standin.requests("baseline")
    assert len(seen) > 1
    assert all("Mara polishes" in each.prompt and "took your time" in each.prompt for each in seen)


def test_an_omission_that_the_judge_sees_in_both_orders_is_counted_for_its_side(version, standin):
    def reply(seen):
        usual, pairs = seen.usual_reply(), pairs_in(seen.prompt)
        usual["lines"][0]["leaves_out"] = "A" if MARK in pairs["1"][0] else "B"
        usual["lines"][1]["leaves_out"] = "A"
        return usual

    baseline_of(standin, version, marked)
    standin.script("versus_judge", reply)

    sides = figures(version)["consistency"]

    assert [sides[side]["omissions_judged"]["slips"] for side in ("first", "second")] == [0, 1]


def test_a_line_that_one_side_lacks_is_an_omission_and_not_a_loss(version, standin):
    baseline_of(standin, version, lambda s, text: "" if "Gulls" in s else marked(s, text))

    found = figures(version)

    assert found["size"] == LINES - 1
    assert [found["consistency"][s]["omissions"]["slips"] for s in ("first", "second")] == [0, 1]


@pytest.mark.parametrize("role", ["baseline", "versus_judge"])
def test_a_refusal_gives_not_run_and_no_rate(version, standin, role):
    standin.script(role, lambda seen: Say("", stop="refusal"))

    found = figures(version)

    assert (found["verdict"], found["size"]) == ("not_run", 0)
    assert "refused" in found["reason"] and "win_rate" not in found


def test_a_scene_that_the_judge_refuses_is_left_out_and_counted(version, standin):
    standin.script("versus_judge", lambda s: "Gulls" in s.prompt and Say("", stop="refusal"))

    found = figures(version)

    assert (found["size"], found["unjudged"]) == (LINES - 2, 2)


def test_another_family_judges_but_only_once_the_run_is_accepted(version, standin):
    standin.models = ["qwen3"]
    evaluation = begin(version)
    drain()

    assert (evaluation.run.status, standin.seen) == (Run.Status.PROPOSED, [])
    assert estimate(evaluation.run).tokens_in[0] > 0
    control.resume(evaluation.run)
    drain()
    judge = as_data(evaluation)["judges"]["model"]
    assert (judge["engine"], judge["model"], judge["family"]) == ("openai", "qwen3", "other")


def test_with_one_family_the_result_says_so(version, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")

    assert figures(version)["judges"]["model"]["family"] == "same"


@pytest.mark.parametrize(
    ("asked", "judge"),
    [
        ({"order": Order("anthropic")}, ["anthropic", "", ""]),
        ({"model": "claude-sonnet-5-6"}, ["anthropic", "claude-sonnet-5-6", ""]),
        ({"engine": "manual"}, ["manual", "", ""]),
    ],
)
def test_an_engine_or_model_that_is_named_is_kept_to(version, asked, judge):
    assert list(begin(version, **asked).options["judge"]) == judge


def test_a_script_that_was_kept_in_the_building_stays_there(standin):
    assert usual_engine({"openai"}) == usual_engine({"openai", "anthropic"}) == "openai"
    assert usual_engine({"manual"}) == usual_engine({"manual", "anthropic"}) == "manual"


@pytest.mark.parametrize(
    ("judge", "sides", "found"),
    [
        ("claude-sonnet-5", [["claude-opus-5"], []], "same"),
        ("gpt-5", [["claude-opus-5"], ["claude-opus-5"]], "other"),
        ("gpt-5", [["claude-opus-5"], []], "unknown"),
        ("", [["claude-opus-5"], ["claude-opus-5"]], "unknown"),
    ],
)
def test_kinship_is_never_guessed(judge, sides, found):
    assert kinship([judge], sides) == found


def test_what_cannot_be_compared_is_refused_and_leaves_nothing(version):
    foreign = translate(import_script(SCRIPT)).version
    for other, options in [
        (version, {}),
        (foreign, {}),
        (None, {"size": 2_001}),
        (None, {"judges": "people", "model": "gpt-5"}),
    ]:
        with pytest.raises(BadInput):
            begin(version, other, **options)

    assert not Evaluation.objects.exists()


def test_two_files_are_compared_on_the_command_line(process, standin):
    source = process.file("en.fountain", SCRIPT)
    process.run("translate", source, "--to", "ko", "--profile", "quick", "--yes", "--out", ".")
    korean = (process.folder / "script.ko.fountain").read_text("utf-8")
    other = process.file("b.fountain", korean.replace(".\n", f" {MARK}.\n"))
    judge_by(standin, lambda a, b: "B" if MARK in a else "A")

    found = process.json("evaluate", "versus", source, "script.ko.fountain", other, "--yes")
    again = process.json("evaluate", "versus", "--stored", 3, 2, "--yes")

    assert (found["verdict"], found["losses"]) == ("first_better", 0)
    assert (again["verdict"], again["losses"]) == ("second_better", found["wins"])
    assert "Give a source" in process.run("evaluate", "versus", source, expect=2).stderr
    assert "v1 against v2" in process.run("evaluate", "show", found["id"]).stdout


def test_the_manual_engine_carries_a_comparison_through(version):
    evaluation = compare(version, order=Order("manual"))
    while call := manual.waiting_requests().first():
        reply = REPLIES[call.role](call.system, call.prompt)
        manual.answer(call, json.dumps(reply), model="gpt-5")
        drain()

    found = as_data(evaluation)
    assert Call.objects.filter(step__run=evaluation.run).count() == 3
    assert (found["size"], found["judges"]["model"]["family"]) == (LINES, "same")
