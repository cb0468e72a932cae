"""A model server that hangs or talks nonsense costs a retry, and says which it did."""

import pytest

from agents.engines import ENGINES
from agents.engines.base import Request, Transient
from agents.roles import ROLES
from tests.standin import Say


@pytest.fixture(params=["anthropic", "openai"])
def failure(request, standin):
    def failure(reply):
        standin.first("translator", reply)
        asked = Request("translator", "fast", "Be brief.", "가", ROLES["translator"].schema)
        with pytest.raises(Transient) as raised:
            ENGINES[request.param].send(asked)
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
