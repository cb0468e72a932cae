"""What every engine with a server behind it must do. A new engine is one more row."""

import pytest

from agents.engines import ENGINES, get_engine, usable_engine
from agents.engines.base import Halt, Request, Stop, Transient
from agents.roles import ROLES
from tests.standin import Fail, Say
from tests.standin.wire import anthropic_refusal, schema_problem
from translation.errors import BadInput

TOO_LONG = {
    "anthropic": Fail(400, "invalid_request_error", "prompt is too long"),
    "openai": Fail(400, "context_length_exceeded"),
}
NO_CREDIT = {
    "anthropic": Fail(400, "invalid_request_error", "Your credit balance is too low"),
    "openai": Fail(429, "insufficient_quota"),
}


@pytest.fixture(params=sorted(set(ENGINES) - {"manual"}))
def name(request):
    return request.param


@pytest.fixture
def send(name, standin):
    def send(reply, **fields):
        standin.script("translator", lambda seen: reply)
        schema = ROLES["translator"].schema
        return ENGINES[name].send(
            Request("translator", "strong", "Be good.", "가", schema, **fields)
        )

    return send


def test_a_reply_comes_with_the_model_that_answered_and_its_tokens(send, standin):
    reply = send(Say("Chị đợi 기다려"), model="claude-other", effort="low")

    assert (reply.text, reply.stop) == ("Chị đợi 기다려", Stop.FINISHED)
    assert (reply.model, reply.effort) == ("claude-other", "low")
    assert reply.input_tokens > reply.output_tokens > 0
    (seen,) = standin.seen
    assert (seen.role, seen.system, seen.prompt) == ("translator", "Be good.", "가")


@pytest.mark.parametrize(
    ("stop", "expected"), [("max_tokens", Stop.TRUNCATED), ("refusal", Stop.REFUSED)]
)
def test_truncation_and_refusal_are_told_apart(send, stop, expected):
    assert send(Say("{", stop=stop)).stop == expected


def test_too_long_a_request_is_a_reason_to_split(send, name):
    assert send(TOO_LONG[name]).stop == Stop.TOO_LONG


@pytest.mark.parametrize(
    "trouble",
    [
        Fail(429, "rate_limit_error"),
        Fail(529, "overloaded_error"),
        Fail(500),
        Say("{}", error_event="overloaded_error"),
        Say("{}", stop=None),
        Say("{}", cut=True),
    ],
)
def test_passing_trouble_is_transient_and_the_sdk_does_not_retry_it(send, standin, trouble):
    with pytest.raises(Transient):
        send(trouble)
    assert len(standin.seen) == 1


def test_the_wait_that_the_service_asks_for_is_passed_on(send):
    with pytest.raises(Transient) as raised:
        send(Fail(429, headers={"retry-after": "17"}))
    assert raised.value.retry_after == 17


def test_a_bad_key_halts_and_is_never_quoted(send, name, monkeypatch):
    monkeypatch.setenv(ENGINES[name].key_variable, "sk-secret")
    with pytest.raises(Halt, match=r"API key was refused.*_API_KEY") as raised:
        send(Fail(401, "authentication_error", "Incorrect key sk-secret"))
    assert "sk-secret" not in str(raised.value)


def test_spent_credit_halts(send, name):
    with pytest.raises(Halt, match="credit is spent"):
        send(NO_CREDIT[name])


def test_a_model_is_set_by_role_before_tier(standin, send, name, monkeypatch):
    prefix = f"STET_{name.upper()}_MODEL"
    monkeypatch.setenv(f"{prefix}_STRONG", "claude-tier")
    assert send(Say("{}")).model == "claude-tier"
    monkeypatch.setenv(f"{prefix}_TRANSLATOR", "claude-role")
    assert send(Say("{}")).model == "claude-role"


@pytest.mark.parametrize("name", ["openai"])
def test_a_server_with_several_models_needs_one_named(send, standin):
    standin.models = ["small", "large"]
    with pytest.raises(Halt, match="STET_OPENAI_MODEL"):
        send(Say("{}"))


def test_the_default_engine_follows_the_key(monkeypatch):
    assert get_engine().name == "manual"
    with pytest.raises(BadInput, match="ANTHROPIC_API_KEY is not set"):
        usable_engine("anthropic")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-test-key")
    assert get_engine().name == "anthropic"


@pytest.mark.parametrize("role", ROLES.values(), ids=ROLES)
def test_each_role_has_a_schema_that_strict_decoding_accepts(role):
    assert schema_problem(role.schema, all_required=True) is None


@pytest.mark.parametrize(
    "change",
    [
        {"temperature": 0.3},
        {"messages": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "{"}]},
        {"tool_choice": {"type": "any"}},
        {"output_config": {"format": {"schema": {"type": "object", "properties": {}}}}},
        {"model": "unknown"},
    ],
)
def test_the_standin_refuses_what_the_service_refuses(change):
    headers = {"authorization": "Bearer k", "anthropic-version": "2023-06-01"}
    messages = [{"role": "user", "content": "a"}]
    body = {"model": "claude-x", "max_tokens": 9, "stream": True, "messages": messages}

    assert anthropic_refusal(headers, body) is None
    assert anthropic_refusal(headers, {**body, **change}).status in (400, 404)
