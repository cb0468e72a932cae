"""A model server that hangs or talks nonsense costs a retry, and says which it did."""

import os

import pytest

from agents.engines import ENGINES
from agents.engines.base import Halt, Request, Transient
from agents.roles import ROLES
from tests.standin import Say

ASKED = Request("translator", "fast", "Be brief.", "가", ROLES["translator"].schema)


@pytest.fixture(params=["anthropic", "openai"])
def failure(request, standin):
    def failure(reply):
        standin.first("translator", reply)
        with pytest.raises(Transient) as raised:
            ENGINES[request.param].send(ASKED)
        return raised.value

    return failure


@pytest.mark.parametrize("hang", ["start", "midway", "pinging"])
def test_a_hanging_call_is_given_up(failure, monkeypatch, hang):
    monkeypatch.setenv("STET_TIMEOUT_SECONDS", "0.1")

    assert "took too long to answer" in str(failure(Say("{}", hang=hang)))


def test_what_arrived_before_a_hang_counts_as_paid_for(failure, monkeypatch):
    monkeypatch.setenv("STET_TIMEOUT_SECONDS", "1")

    assert "half" in failure(Say("halfrest", hang="midway")).received


@pytest.mark.parametrize(
    "garbage", ['{"type": "mess', "<html>", "[]", "7", '{"choices": [7]}', '{"choices": [{}]}']
)
def test_a_stream_that_is_not_the_expected_json_is_tried_again(failure, garbage):
    assert "could not be read" in str(failure(Say("{}", garbage=garbage)))


@pytest.mark.parametrize(
    ("engine", "variable", "value"),
    [
        ("anthropic", "ANTHROPIC_BASE_URL", "127.0.0.1:{port}"),
        ("anthropic", "ANTHROPIC_API_KEY", "“sk-pasted”"),
        ("openai", "OPENAI_BASE_URL", "localhost:{port}/v1"),
        ("openai", "OPENAI_BASE_URL", "http://127.0.0.1:port/v1"),
        ("openai", "OPENAI_API_KEY", "“sk-pasted”"),
        ("openai", "STET_OPENAI_MAX_TOKENS", "8k"),
    ],
)
def test_a_wrong_setting_is_named_and_not_blamed_on_the_server(
    standin, monkeypatch, engine, variable, value
):
    monkeypatch.setenv(variable, value.format(port=standin.server_port))

    with pytest.raises(Halt, match=f"^{variable} .* Correct it"):
        ENGINES[engine].send(ASKED)


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_settings_may_have_windows_line_ends(standin, monkeypatch, engine):
    address = f"{engine.upper()}_BASE_URL"
    monkeypatch.setenv(address, f"{os.environ[address]}\r")
    monkeypatch.setenv(ENGINES[engine].key_variable, "sk-test-key\r")
    standin.first("translator", Say("{}"))

    assert ENGINES[engine].send(ASKED).text == "{}"
    assert standin.seen[0].key == "sk-test-key"
