"""The commands as real processes, with a real Celery worker."""

import json
import re
import sqlite3
import threading
from collections import Counter
from contextlib import closing

import pytest

from tests.judging_kit import finds
from tests.needs import corpus
from tests.processes import wait_until
from tests.standin import Fail, Say
from tests.standin.replies import REPLIES
from tests.studio_kit import SCRIPT, rewording

QUICK = ("--profile", "quick", "--yes")
LONG_SCRIPT = "".join(
    f"INT. ROOM {n} - DAY\n\n" + f"ANA\nThe clock in room {n} is not right.\n\n" * 20
    for n in range(30)
)


def outline(blocks):
    return [(block["kind"], block["scene"]) for block in blocks]


@pytest.mark.parametrize(
    ("name", "scenes", "speeches"),
    [("lizard-people/draft3.fountain", 98, 929), ("big-fish/script.fdx", 192, 768)],
)
def test_a_feature_goes_through_with_every_scene_and_speech(process, name, scenes, speeches):
    process.run("translate", corpus(name), "--to", "ko", "--to", "vi", "--out", "out", "--yes")

    source = process.json("read", corpus(name))["blocks"]
    for language in ("ko", "vi"):
        result = process.json("read", f"out/script.{language}.fountain")
        kinds = Counter(block["kind"] for block in result["blocks"])
        assert (result["language"], kinds["heading"]) == (language, scenes)
        assert kinds["character"] == speeches
        assert outline(result["blocks"]) == outline(source)
        cast = {
            (ours["text"], theirs["text"])
            for ours, theirs in zip(source, result["blocks"], strict=True)
            if ours["kind"] == "character"
        }
        assert len(cast) == len(dict(cast))
    written = {path.name for path in (process.folder / "out").iterdir()}
    assert {f"script.ko.{ending}" for ending in ("fountain", "pdf", "docx", "fdx")} <= written


def test_a_killed_run_is_resumed_without_paying_again_for_a_stored_call(process, standin):
    killed = threading.Event()
    # The second section's first reply is stored and sent back; the kill comes during its retry.
    standin.first("translator", None, Say("not JSON"), lambda seen: killed.wait(60) and None)
    running = process.start(
        "translate", process.file("a.fountain", LONG_SCRIPT), "--to", "ko", *QUICK
    )
    wait_until(lambda: len(standin.requests("translator")) == 3)
    running.kill()
    running.wait()
    killed.set()

    process.run("resume", "--out", "later")

    counts = Counter(json.dumps(seen.body) for seen in standin.seen)
    repeated = [body for body, count in counts.items() if count > 1]
    assert repeated == [json.dumps(standin.requests("translator")[2].body)]
    blocks = process.json("read", "later/script.ko.fountain")["blocks"]
    assert Counter(block["kind"] for block in blocks)["dialogue"] == 600
    assert process.run("resume").stdout == "No run is unfinished.\n"


def test_a_killed_server_finishes_the_run_when_it_starts_again(process, standin):
    standin.first("lexicon", Fail(401))
    script = process.file("a.fountain", SCRIPT)
    paused = process.run("translate", script, "--to", "vi", "--out", "out", *QUICK, expect=1)
    assert "API key was refused" in paused.stderr
    killed = threading.Event()
    standin.first("translator", lambda seen: killed.wait(60) and None)

    with closing(sqlite3.connect(process.folder / "home" / "stet.sqlite3", timeout=30)) as database:
        with database:
            database.execute("UPDATE agents_run SET status = 'active'")
        server, _ = process.serve()
        wait_until(lambda: standin.requests("translator"))
        server.kill()
        server.wait()
        killed.set()
        server, _ = process.serve()
        status = "SELECT status FROM agents_run"
        wait_until(lambda: database.execute(status).fetchone() == ("finished",))

    assert len(standin.requests("lexicon")) == 2
    server.terminate()
    assert server.wait(30) == 0
    process.run("resume")
    assert (process.folder / "out" / "script.vi.fountain").exists()


def test_with_no_key_a_person_answers_each_request(process, standin):
    process.without_key()
    script = process.file("a.fountain", SCRIPT)
    process.run("translate", script, "--to", "ko", "--profile", "quick", "--out", "out", expect=3)

    roles = ["extractor", "glossary_editor", "lexicon", "translator", "cold_reviewer"]
    for role, code in zip(roles, [3, 3, 3, 3, 0], strict=True):
        (request,) = process.json("requests")
        assert (set(request), request["role"]) == ({"id", "role", "prompt", "schema"}, role)
        if role == "lexicon":
            refused = process.run("answer", request["id"], script, expect=2)
            assert "not valid JSON" in refused.stderr
        reply = process.folder / "reply.json"
        usual = REPLIES[role](request["prompt"], request["prompt"])
        reply.write_text(json.dumps(usual, ensure_ascii=False), "utf-8-sig")
        process.run("answer", request["id"], reply)
        process.run("resume", expect=code)

    assert process.json("read", "out/script.ko.fountain")["language"] == "ko"
    assert standin.seen == []


def test_a_gap_is_written_marked_and_the_command_does_not_say_done(process, standin):
    standin.script("translator", lambda seen: "charity" in seen.prompt and Say(stop="refusal"))
    script = process.file("a.fountain", SCRIPT)
    glossary = process.file("g.csv", "source,target\nOtto,오토\n")

    result = process.run(
        "translate", script, "--to", "ko", "--glossary", glossary, "--yes", expect=3
    )

    text = (process.folder / "script.ko.fountain").read_text("utf-8")
    assert "incomplete" in result.stderr and "done" not in result.stdout
    assert "[NOT TRANSLATED] Tell Mara" in text
    assert len(re.findall("^@오토", text, re.MULTILINE)) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.fountain", "--to", "ko"], "Cannot read missing.fountain"),
        (["a.fountain", "--to", "fr"], "Unknown language"),
        (["a.fountain", "--to", "ko", "--to", "en"], "already in English"),
        (["a.fountain", "--to", "ko", "--out", "a.fountain"], "Cannot make the folder"),
        (["a.fountain", "--to", "ko", "--glossary", "a.fountain"], "header row"),
        (["a.fountain", "--to", "ko", "--rules", "rules.json"], "rhymes"),
        (["a.fountain", "--to", "ko", "--with", "juggling"], "Unknown stage"),
        (["a.fountain", "--to", "ko", "--with", "audit", "--without", "contracts"], "needed"),
        (["a.fountain", "--to", "ko", "--budget", "nan"], "A budget is from"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_spends_nothing(process, standin, arguments, cause):
    process.file("a.fountain", SCRIPT)
    process.file("rules.json", '[{"type": "rhymes"}]')

    result = process.run("translate", *arguments, expect=2)

    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert standin.seen == []


def test_serve_names_a_port_that_is_taken(process, standin):
    result = process.run("serve", "--port", standin.server_port, "--no-browser", expect=2)
    assert "Choose another with --port" in result.stderr


def test_a_section_that_breaks_a_rule_waits_for_a_person_or_leaves_a_gap(process, standin):
    standin.script("translator", rewording("Flour", "밀가루가 날린다."))
    script = process.file("a.fountain", SCRIPT)
    rules = process.file("rules.json", '[{"type": "forbidden", "text": "밀가루"}]')

    stuck = process.run("translate", script, "--to", "ko", "--rules", rules, "--yes", expect=3)
    assert "Sent back 3 times" in stuck.stderr and "밀가루" in stuck.stderr
    assert not (process.folder / "script.ko.fountain").exists()
    process.run("resume", "--leave-gaps", expect=3)

    text = (process.folder / "script.ko.fountain").read_text("utf-8")
    assert text.count("[NOT TRANSLATED]") == 1 and "밀가루" not in text


def test_without_yes_the_command_waits_at_the_estimate_and_spends_nothing(process, standin):
    script = process.file("a.fountain", SCRIPT)
    waiting = process.run("translate", script, "--to", "ko", "--out", "out", expect=3)
    assert re.search(
        r"Estimate for The Lantern Keeper in Korean: .* \$\d+\.\d\d-\$\d+\.\d\d", waiting.stderr
    )
    process.run("resume", expect=3)
    assert standin.seen == []

    paused = process.run("resume", "--yes", "--budget", "0.01", expect=1)
    assert "resume --run 1 --budget" in paused.stderr and standin.seen == []

    standin.script("auditor", finds("Flour", once=True))
    done = process.run("resume", "--budget", "50")

    assert "sent for correction as v2" in done.stdout and "Audit: passed" in done.stdout
    assert "Auditor: never tested (claude-opus-5-6). Corrections to confirm: 1." in done.stdout
    report = (process.folder / "out" / "report.ko.html").read_text("utf-8")
    assert "report on Korean v2" in report and "The pilot was not approved" in report


def test_a_bad_key_pauses_every_language_instead_of_leaving_one_waiting(process, standin):
    standin.script("detail", lambda seen: Fail(401))
    script = process.file("a.fountain", SCRIPT)
    result = process.run("translate", script, "--to", "ko", "--to", "vi", "--yes", expect=1)
    assert result.stderr.count("API key was refused") == 2


def test_a_kill_during_the_correction_repeats_only_the_call_in_flight(process, standin):
    killed, auditor = threading.Event(), finds("Flour", once=True)

    def audit(seen):
        if len(standin.requests("auditor")) == 2:
            killed.wait(60)
        return auditor(seen)

    standin.script("auditor", audit)
    running = process.start("translate", process.file("a.fountain", SCRIPT), "--to", "ko", "--yes")
    wait_until(lambda: len(standin.requests("auditor")) == 2)
    running.kill()
    running.wait()
    killed.set()

    assert "Korean v2: done" in process.run("resume").stdout

    counts = Counter((seen.role, seen.prompt) for seen in standin.seen)
    assert [role for (role, _), count in counts.items() if count > 1] == ["auditor"]


def test_yes_never_spends_on_a_work_that_was_not_meant(process, standin):
    script = process.file("a.fountain", SCRIPT)
    for _ in range(2):
        process.run("translate", script, "--to", "ko", "--profile", "quick", expect=3)

    assert "--run: 1 (" in process.run("resume", "--yes", expect=2).stderr
    process.run("resume", "--run", 2, "--yes")

    assert len(standin.requests("translator")) == 1


def test_resume_writes_the_version_in_which_the_gaps_were_filled(process, standin):
    standin.script("translator", lambda seen: "charity" in seen.prompt and Say(stop="refusal"))
    process.run("translate", process.file("a.fountain", SCRIPT), "--to", "ko", *QUICK, expect=3)
    assert process.run("resume").stdout == "No run is unfinished.\n"
    fill = (
        "from review.services.amendments import *; v = Version.objects.get();"
        "fill_gaps(v, {fillable_gaps(v)[0].key: '빵은 적선이 아니야.'}, None)"
    )
    process.run("shell", "-c", fill)

    assert "Korean v2: done" in process.run("resume").stdout
    assert "적선" in (process.folder / "script.ko.fountain").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "value"), [("STET_PRICES", '{"x": 1}'), ("STET_CONCURRENCY", "0")]
)
def test_a_bad_setting_is_named(process, name, value):
    process.environment[name] = value
    assert process.run("requests", expect=2).stderr.startswith(name)
