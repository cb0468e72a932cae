"""Replays what `try_schemas --out tests/live_replies` saved from a live service."""

import json

import pytest

from agents.engines import ENGINES
from agents.engines.base import Request, Stop
from agents.roles import ROLES
from tests.needs import ROOT
from tests.standin import Say

SAVED = sorted((ROOT / "tests" / "live_replies").glob("*.json"))


def replay(path, standin):
    """Stream a saved reply through its engine's SDK, and parse it as its role does today."""
    saved = json.loads(path.read_text("utf-8"))
    role = ROLES[saved["role"]]
    assert saved["schema"] == role.schema, (
        f"The schema has changed since the service took it. Run try_schemas --role {role.name}."
    )
    standin.first(role.name, Say(saved["reply"]))
    request = Request(role.name, "fast", "Replay.", "Replay.", role.schema)
    reply = ENGINES[saved["engine"]].send(request)
    assert (reply.stop, reply.text) == (Stop.FINISHED, saved["reply"])
    return role.parse(reply.text)


@pytest.mark.skipif(not SAVED, reason="No live replies are saved: try_schemas needs an API key.")
@pytest.mark.parametrize("path", SAVED or [None], ids=lambda path: path and path.stem)
def test_a_live_reply_still_fits_its_role(path, standin):
    assert isinstance(replay(path, standin), ROLES[path.name.partition(".")[0]].reply_type)
