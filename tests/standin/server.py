import json
import re
import sys
import threading
import time
from dataclasses import asdict, dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin import wire
from tests.standin.reading import numbered, part
from tests.standin.replies import REPLIES

PROTOCOLS = {
    "/v1/messages": (wire.anthropic_refusal, wire.anthropic_events),
    "/v1/chat/completions": (wire.openai_refusal, wire.openai_events),
}


@dataclass
class Seen:
    """A request that reached the stand-in."""

    role: str
    body: dict
    key: str = ""

    @property
    def system(self):
        return _text(self.body.get("system") or self.body["messages"][0]["content"])

    @property
    def prompt(self):
        return _text(self.body["messages"][-1]["content"])

    def part(self, tag):
        return part(self.prompt, tag)

    def blocks(self, tag="source"):
        return numbered(self.part(tag))

    @property
    def schema(self):
        asked = self.body.get("output_config", {}).get("format")
        return (asked or self.body["response_format"]["json_schema"])["schema"]

    def usual_reply(self):
        if self.prompt.startswith("<schema_trial>"):
            return wire.example_of(self.schema)
        return REPLIES[self.role](self.system, self.prompt)


def _text(content):
    return content if isinstance(content, str) else "".join(block["text"] for block in content)


class StandIn(ThreadingHTTPServer):
    """Speaks Anthropic's and OpenAI's streaming APIs. GET /seen lists the requests so far."""

    request_queue_size = 128

    def __init__(self, port=0, latency=0.0):
        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.latency = latency
        self.models = ["standin"]
        self.seen = []
        self.scripts = {}

    def start(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def stop(self):
        self.shutdown()
        self.server_close()

    def script(self, role, reply):
        """`reply(seen)` gives a Say, a Fail, a reply's JSON, or None for the usual reply."""
        self.scripts[role] = reply

    def first(self, role, *replies):
        """Give these replies, or what these functions return, and after them the usual ones."""
        remaining = iter(replies)

        def reply(seen):
            scripted = next(remaining, None)
            return scripted(seen) if callable(scripted) else scripted

        self.script(role, reply)

    def requests(self, role):
        return [seen for seen in self.seen if seen.role == role]

    def reply_to(self, seen):
        if seen.role not in REPLIES:
            return wire.Fail(400, "invalid_request_error", f"No reply for role {seen.role!r}.")
        self.seen.append(seen)
        time.sleep(self.latency)
        reply = self.scripts.get(seen.role, lambda seen: None)(seen) or seen.usual_reply()
        return reply if isinstance(reply, wire.Say | wire.Fail) else wire.Say(reply)

    def handle_error(self, request, client_address):
        # Tests kill clients in mid-request on purpose.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path == "/seen":
            self.send_json(200, [asdict(seen) for seen in self.server.seen])
        elif self.path == "/v1/models":
            self.send_json(200, {"data": [{"id": name} for name in self.server.models]})
        else:
            self.send_json(404, wire.Fail(404, "not_found_error").body)

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["content-length"]))
        path, body = self.path.partition("?")[0], json.loads(raw)
        if path not in PROTOCOLS:
            self.send_json(404, wire.Fail(404, "not_found_error").body)
            return
        refusal, events = PROTOCOLS[path]
        key = self.headers.get("x-api-key") or self.headers.get("authorization", "")
        seen = Seen(self.headers.get("x-stet-role", ""), body, key.removeprefix("Bearer "))
        reply = refusal(self.headers, body) or self.server.reply_to(seen)
        if isinstance(reply, wire.Fail):
            self.send_json(reply.status, reply.body, reply.headers)
            return
        stream = "".join(events(reply, body["model"], reply.tokens_in or len(raw) // 4))
        if reply.garbage:
            stream = re.sub("data: .*", lambda _: f"data: {reply.garbage}", stream, count=1)
        if reply.hang != "start":
            missing = 10**9 * bool(reply.cut or reply.hang)
            self.send(200, "text/event-stream", stream.encode(), {}, missing)
        # Both end when the client leaves.
        while reply.hang == "pinging":
            self.wfile.write(b": still here\n\n")
            time.sleep(0.02)
        if reply.hang:
            self.rfile.read(1)

    def send_json(self, status, body, headers=None):
        self.send(status, "application/json", json.dumps(body).encode(), headers or {})

    def send(self, status, media_type, data, headers, missing=0):
        self.send_response(status)
        for name, value in {"content-type": media_type, "connection": "close", **headers}.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(data) + missing))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass
