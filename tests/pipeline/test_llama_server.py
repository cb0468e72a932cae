"""The openai engine against a server and a model that we did not write. Run on request:

STET_TEST_GGUF=smol.gguf python3 run.py test -m llama
"""

import os
import socket
import subprocess
import urllib.request

import pytest

from agents.engines import ENGINES
from agents.engines.base import Request, Stop
from agents.roles.base import Data, Role
from tests.needs import missing, program
from tests.processes import wait_until
from tests.studio_kit import import_script, translate

pytestmark = pytest.mark.llama


class Colour(Data):
    is_blue: bool


SKY = Role("sky", "fast", Colour, lambda packet, reply: [])


@pytest.fixture(scope="module")
def server_url():
    model = os.environ.get("STET_TEST_GGUF") or missing("STET_TEST_GGUF does not name a model")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = ["-m", model, "--host", "127.0.0.1", "--port", str(port), "-c", "2048", "-np", "1"]
    server = subprocess.Popen([program("llama-server"), *options], stderr=subprocess.DEVNULL)

    def healthy():
        assert server.poll() is None, "llama-server stopped."
        try:
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").status == 200
        except OSError:
            return False

    try:
        wait_until(healthy)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def ask(server_url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server_url)
    return lambda text: ENGINES["openai"].send(Request("sky", "fast", "Answer.", text, SKY.schema))


def test_a_reply_follows_the_schema(ask):
    reply = ask("Is the sky blue?")

    assert reply.stop == Stop.FINISHED
    assert isinstance(SKY.parse(reply.text).is_blue, bool)
    assert reply.model.endswith(".gguf") and reply.input_tokens and reply.output_tokens


def test_truncation_is_recognised(ask, monkeypatch):
    monkeypatch.setenv("STET_OPENAI_MAX_TOKENS", "2")
    assert ask("Is the sky blue?").stop == Stop.TRUNCATED


def test_too_long_a_context_is_recognised(ask):
    assert ask("Is the sky blue? " * 1000).stop == Stop.TOO_LONG


@pytest.mark.django_db(transaction=True)
def test_a_model_too_small_to_translate_never_breaks_a_run(ask, monkeypatch):
    monkeypatch.setenv("STET_OPENAI_MAX_TOKENS", "60")
    work = import_script("She is at the door.")

    run = translate(work, "vi", engine="openai")

    assert run.steps.filter(kind="translate", calls__response__output_tokens__gt=0).exists()
    assert run.status == "finished" or run.steps.filter(status="stuck").exists()
