"""`try_schemas`, against the stand-in. That shows nothing about the live service."""

import io
import json

import pytest
from django.core.management import call_command

from agents.roles import ROLES
from agents.roles.base import Malformed
from tests.pipeline.test_live_replies import replay
from tests.standin import Fail, Say

KEY = "sk-test-key"
TWO = ("--role", "lexicon", "--role", "translator")


@pytest.fixture
def attempt(standin, tmp_path):
    """Runs the command, checks its exit code, and gives all that it printed."""

    def attempt(*arguments, expect=0, printed=None):
        printed, code = printed or io.StringIO(), 0
        try:
            call_command(
                "try_schemas", "--out", tmp_path, *arguments, stdout=printed, stderr=printed
            )
        except SystemExit as leaving:
            code = leaving.code
        assert code == expect, printed.getvalue()
        return printed.getvalue()

    return attempt


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_every_role_is_tried_once_and_its_fixture_replays(process, standin, engine):
    done = process.run("try_schemas", "--engine", engine)

    assert f"Valid: {len(ROLES)} of {len(ROLES)}." in done.stdout
    asked = [(seen.role, seen.schema) for seen in standin.seen]
    assert asked == [(name, role.schema) for name, role in ROLES.items()]
    for name, role in ROLES.items():
        path = process.folder / "live-replies" / f"{name}.{engine}.json"
        assert isinstance(replay(path, standin), role.reply_type)


def test_even_a_strong_role_is_asked_cheaply(attempt, standin):
    attempt("--role", "translator")

    (body,) = (seen.body for seen in standin.seen)
    assert (body["model"], body["output_config"]["effort"]) == ("claude-sonnet-5-6", "low")
    assert body["max_tokens"] == 1000


def test_the_cost_is_shown_before_anything_is_sent(attempt, standin):
    printed, by_then = io.StringIO(), []
    standin.first("lexicon", lambda seen: by_then.append(printed.getvalue()))

    said = attempt(*TWO, printed=printed)

    assert "Estimate: about $0.0" in by_then[0]
    assert "Cost: $0.00" in said and "Cost: $0.000" not in said


def test_an_estimate_sends_nothing(attempt, standin, tmp_path):
    assert f"Roles to try: {len(ROLES)}," in attempt("--estimate")
    assert "Estimate: unknown" in attempt("--estimate", "--model", "claude-unpriced")
    assert not standin.seen and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Fail(400, "invalid_request_error", "Schema is too complex."), "Schema is too complex."),
        (Say('{"items": 3}'), "invalid: The reply does not fit the schema"),
        (Say('{"items": [', "max_tokens"), "cut off"),
        (Say("", "refusal"), "refused"),
        (Fail(529), "not run: Tried 3 times."),
    ],
)
def test_a_failure_is_named_and_replaces_no_sound_fixture(attempt, standin, tmp_path, reply, said):
    attempt("--role", "lexicon")
    sound = (tmp_path / "lexicon.anthropic.json").read_bytes()
    standin.script("lexicon", lambda seen: reply)

    printed = attempt(*TWO, expect=1)

    assert said in printed and "Valid: 1 of 2." in printed
    assert (tmp_path / "lexicon.anthropic.json").read_bytes() == sound
    assert (tmp_path / "failed" / "lexicon.anthropic.json").exists() == isinstance(reply, Say)


def test_a_broken_stream_is_tried_again(attempt, standin):
    standin.first("lexicon", Say("{}", cut=True), Fail(429))
    assert "Valid: 2 of 2." in attempt(*TWO)


def test_it_gives_up_on_a_service_that_is_down(attempt, standin):
    for name in ROLES:
        standin.script(name, lambda seen: Fail(503))
    assert f"Valid: 0 of {len(ROLES)}. Not tried: {len(ROLES) - 3}." in attempt(expect=1)


def test_a_refused_key_stops_it_and_is_not_printed(attempt, standin):
    standin.first("lexicon", Fail(401, "authentication_error", f"Bad key {KEY}"))

    printed = attempt(*TWO, expect=1)

    assert "ANTHROPIC_API_KEY was refused" in printed and "Not tried: 2." in printed
    assert KEY not in printed


def test_a_fixture_holds_no_key_even_if_a_gateway_echoes_it(attempt, standin, tmp_path):
    standin.first("lexicon", lambda seen: json.dumps(seen.usual_reply()).replace("Stand-in", KEY))

    attempt("--role", "lexicon")

    saved = (tmp_path / "lexicon.anthropic.json").read_text("utf-8")
    assert "[key]" in saved and KEY not in saved and "127.0.0.1" not in saved


@pytest.mark.parametrize(
    ("changed", "error"), [({"schema": {}}, AssertionError), ({"reply": "{}"}, Malformed)]
)
def test_the_replay_fails_on_a_stale_fixture(attempt, standin, tmp_path, changed, error):
    attempt("--role", "lexicon")
    path = tmp_path / "lexicon.anthropic.json"
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | changed))

    with pytest.raises(error):
        replay(path, standin)


def test_bad_input_is_refused_before_anything_is_spent(attempt, standin, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "Unknown role “poet”" in attempt("--role", "poet", expect=2)
    assert "at least 1" in attempt("--max-tokens", "0", expect=2)
    assert "Cannot make the folder" in attempt("--out", tmp_path / "file", expect=2)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert "ANTHROPIC_API_KEY is not set" in attempt(expect=2)
    assert not standin.seen
