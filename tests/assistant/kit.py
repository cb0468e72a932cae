"""The `mcp` package's client, talking to the real `mcp` command."""

import json
import sys
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.needs import ROOT
from tests.standin.replies import REPLIES


class Assistant:
    def __init__(self, portal, client):
        self._portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self.client.list_tools).tools}

    def call(self, tool, **arguments):
        result = self._portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self._portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text

    def pages(self, tool, **arguments):
        pages = [self.call(tool, **arguments)]
        while pages[-1]["next"] is not None:
            pages.append(self.call(tool, **arguments, start=pages[-1]["next"]))
        return pages

    def waiting(self, **arguments):
        return self.call("list_requests", wait_seconds=50, **arguments)

    def usual_reply(self, request_id):
        """The stand-in's reply, made from nothing but what the server gave."""
        request = self.call("get_request", request_id=request_id)
        return REPLIES[request["role"]](request["prompt"], request["prompt"])

    def be_the_engine(self, **arguments):
        """Answer until nothing waits. Returns the last listing, and the roles that were asked."""
        roles = []
        while (listing := self.waiting(**arguments))["state"] == "waiting_for_replies":
            for request in listing["requests"]:
                reply = self.usual_reply(request["id"])
                self.call("answer_request", request_id=request["id"], reply=reply, model="Mine")
                roles.append(request["role"])
        return listing, roles


@contextmanager
def connected(environment, folder, **options):
    command = StdioServerParameters(
        command=sys.executable, args=[str(ROOT / "manage.py"), "mcp"], env=environment, cwd=folder
    )
    client = Client(command, read_timeout_seconds=120, **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Assistant(portal, client)
