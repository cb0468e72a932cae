"""An assistant as the manual engine. No `serve` is running in any of these."""

import json
import signal
import threading

import pytest

from agents.roles.versus import BASELINE, JUDGE
from tests.assistant.kit import connected
from tests.gates.subjects import SAMPLE
from tests.processes import wait_until
from tests.studio_kit import SCRIPT

QUICK = ("--profile", "quick", "--yes")


@pytest.fixture
def assistant(process):
    with connected(process.environment, process.folder) as assistant:
        yield assistant


def begin(process, *options):
    script = process.file("a.fountain", SCRIPT)
    arguments = ("--to", "ko", "--out", "out", "--engine", "manual", *options)
    process.run("translate", script, *arguments, expect=3)


def test_an_assistant_takes_a_script_through_the_standard_profile(process, assistant, standin):
    begin(process, "--yes")

    listing, roles = assistant.be_the_engine()

    assert listing["state"] == "finished"
    assert {"extractor", "translator", "cold_reviewer", "auditor"} <= set(roles)
    assert "`stet resume` writes its files" in listing["runs"][-1]["advice"]
    version_id = listing["runs"][-1]["version_id"]
    read = assistant.call("read_version", version_id=version_id)
    assert (read["version"]["engine"], read["version"]["model"]) == ("manual", "Mine")
    assert all(block["translation"] for block in read["blocks"])
    assert not standin.seen
    process.run("resume")
    assert process.json("read", "out/script.ko.fountain")["language"] == "ko"


def test_the_assistant_stops_where_only_the_producer_can_approve(process, assistant):
    begin(process)

    listing, _ = assistant.be_the_engine()

    (run,) = listing["runs"]
    assert (listing["state"], listing["requests"]) == ("waiting_for_producer", [])
    assert "the producer's approval" in run["advice"]
    assert "not written yet" in assistant.error("read_version", version_id=run["version_id"])


def test_a_bad_reply_loses_nothing_and_a_good_one_is_taken_once(process, assistant):
    begin(process, *QUICK)
    number = assistant.waiting()["requests"][0]["id"]
    request, reply = assistant.call("get_request", request_id=number), assistant.usual_reply(number)
    assert "fresh chat" in request.pop("reminder")
    assert request in process.json("requests")

    def refusal(**changed):
        sound = {"request_id": number, "reply": reply, "model": ""}
        return assistant.error("answer_request", **sound | changed)

    assert "not valid JSON" in refusal(reply="Sure! Here you go.")
    assert "still waiting" in refusal(reply={"nothing": []})
    assert "Unknown effort" in refusal(effort="heroic")
    assert "no request with the id" in refusal(request_id=10**30)
    assistant.call("answer_request", request_id=number, reply=json.dumps(reply), model="")
    assert "is not waiting" in refusal()
    assert "is not waiting" in assistant.error("get_request", request_id=number)


def test_a_faulty_reply_comes_back_with_reasons_even_in_a_later_session(process):
    begin(process, *QUICK)
    with connected(process.environment, process.folder) as first:
        while (request := first.waiting()["requests"][0])["role"] != "translator":
            reply = first.usual_reply(request["id"])
            first.call("answer_request", request_id=request["id"], reply=reply, model="")
        reply = first.usual_reply(request["id"])
        dropped = reply["blocks"].pop()
        first.call("answer_request", request_id=request["id"], reply=reply, model="")

    with connected(process.environment, process.folder, mode="legacy") as second:
        (again,) = second.waiting()["requests"]
        assert (again["role"], again["sent_back"]) == ("translator", 1)
        prompt = second.call("get_request", request_id=again["id"])["prompt"]
        assert f"Missing ids: {dropped['id']}." in prompt
        assert second.be_the_engine()[0]["state"] == "finished"


def test_the_server_takes_up_no_run_that_costs_money(process, standin):
    released = threading.Event()
    standin.first("extractor", lambda seen: released.wait(60) and None)
    # A shell's background job ignores Ctrl+C, and so would its children.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    paid = process.start("translate", process.file("b.fountain", SCRIPT), "--to", "vi", *QUICK)
    signal.signal(signal.SIGINT, inherited)
    wait_until(lambda: standin.seen)
    paid.send_signal(signal.SIGINT)  # Leaves its run active, with steps that are ready.
    paid.wait()
    released.set()
    begin(process, *QUICK)
    standin.seen.clear()

    with connected(process.environment, process.folder) as assistant:
        assert assistant.be_the_engine()[0]["state"] == "finished"
        assert "on the anthropic engine" in assistant.error("list_requests", run_id=1)

    assert not standin.seen
    process.run("resume", "--run", 1)
    assert standin.requests("translator")


def compare(process, *options):
    """Begin a blind comparison of the sample's translation with the baseline."""
    files = (SAMPLE / "vi.fountain", SAMPLE / "ko.fountain")
    process.run("evaluate", "versus", *files, "--size", 10, "--yes", *options, expect=3)


def test_an_assistant_answers_an_evaluation(process, assistant):
    compare(process, "--engine", "manual", "--judge-engine", "manual")

    listing, roles = assistant.be_the_engine()

    assert set(roles) == {BASELINE.name, JUDGE.name}
    assert "`stet evaluate show 1`" in listing["runs"][-1]["advice"]
    assert process.json("evaluate", "list")[0]["verdict"]


def test_a_paid_judge_in_a_manual_run_is_left_for_a_person_to_start(process, assistant, standin):
    compare(process, "--engine", "manual", "--judge-engine", "anthropic")

    listing, roles = assistant.be_the_engine()

    assert (listing["state"], set(roles)) == ("waiting_for_producer", {BASELINE.name})
    assert "another engine" in listing["runs"][-1]["advice"]
    assert not standin.seen


def test_an_assistant_can_be_the_judge_in_a_paid_run(process, assistant, standin):
    compare(process, "--engine", "anthropic", "--judge-engine", "manual")

    _, roles = assistant.be_the_engine()

    assert set(roles) == {JUDGE.name}
    process.run("resume")
    assert process.json("evaluate", "list")[0]["verdict"]
    assert not standin.requests(JUDGE.name)
