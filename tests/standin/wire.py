"""The two protocols: what each service refuses, and how it streams a reply."""

import json
from dataclasses import dataclass, field

_GONE = ("temperature", "top_p", "top_k")
_EFFORTS = (None, "low", "medium", "high", "xhigh", "max")
_UNSUPPORTED = ("minimum", "maximum", "minLength", "maxLength", "maxItems")
_EXAMPLES = {"string": "Stand-in", "integer": 1, "number": 1, "boolean": True, "null": None}


@dataclass
class Say:
    """A scripted reply. `stop` is Anthropic's stop reason; None ends the stream early."""

    content: object = ""
    stop: str | None = "end_turn"
    error_event: str = ""
    """An error of this type in mid-stream."""
    cut: bool = False
    """Drop the connection in mid-stream."""
    hang: str = ""
    """Never finish: silent at the "start" or "midway", or "pinging" from midway on."""
    garbage: str = ""
    """This in place of the JSON of the stream's first event."""
    tokens_in: int = 0
    """Reported in place of the request's size. It is stored, so it can name this very reply."""

    @property
    def text(self):
        is_text = isinstance(self.content, str)
        return self.content if is_text else json.dumps(self.content, ensure_ascii=False)


@dataclass
class Fail:
    """A scripted HTTP error."""

    status: int
    type: str = "api_error"
    message: str = "Scripted failure."
    headers: dict = field(default_factory=dict)

    @property
    def body(self):
        error = {"type": self.type, "code": self.type, "message": self.message}
        return {"type": "error", "error": error}


def anthropic_refusal(headers, body):
    if not (headers.get("x-api-key") or headers.get("authorization")):
        return Fail(401, "authentication_error", "an API key is required")
    if not str(body.get("model")).startswith("claude-"):
        return Fail(404, "not_found_error", f"model: {body.get('model')}")
    config, messages = body.get("output_config", {}), body.get("messages") or [{}]
    forced_tool = body.get("tool_choice", {}).get("type") in ("any", "tool")
    problems = {
        "anthropic-version: header is required": not headers.get("anthropic-version"),
        "max_tokens: must be from 1 to 128000": not 0 < body.get("max_tokens", 0) <= 128_000,
        "this stand-in only streams": not body.get("stream"),
        "sampling parameters are not supported": any(name in body for name in _GONE),
        "forced tool_choice is not supported": forced_tool,
        "the conversation must end with a user message": messages[-1].get("role") != "user",
        "messages: content must be non-empty": not all(m.get("content") for m in messages),
        "output_config.effort: unknown value": config.get("effort") not in _EFFORTS,
    }
    problem = next((message for message, found in problems.items() if found), None)
    problem = problem or schema_problem(config.get("format", {}).get("schema", {}))
    return Fail(400, "invalid_request_error", problem) if problem else None


def openai_refusal(headers, body):
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    problem = schema_problem(schema, all_required=True)
    return Fail(400, "invalid_request_error", problem) if problem else None


def schema_problem(schema, *, all_required=False):
    definitions = schema.get("$defs", {})

    def problems(node, path):
        if reference := node.get("$ref", "").rpartition("/")[2]:
            if reference in path:
                yield "recursive schemas are not supported"
            else:
                yield from problems(definitions[reference], [*path, reference])
        if node.get("type") == "object":
            if node.get("additionalProperties") is not False:
                yield "additionalProperties must be false"
            if all_required and set(node.get("required", ())) != set(node["properties"]):
                yield "every property must be required"
        yield from (f"{word} is not supported" for word in _UNSUPPORTED if word in node)
        children = [*node.get("properties", {}).values(), *node.get("anyOf", ()), node.get("items")]
        for child in filter(None, children):
            yield from problems(child, path)

    return next(problems(schema, []), None)


def example_of(schema):
    """Some value that fits a schema, with one item in each list."""

    def example(node):
        if reference := node.get("$ref", "").rpartition("/")[2]:
            return example(schema["$defs"][reference])
        if "anyOf" in node:
            return example(node["anyOf"][0])
        if "enum" in node or "const" in node:
            return node.get("enum", [node.get("const")])[0]
        if node["type"] == "object":
            return {name: example(field) for name, field in node["properties"].items()}
        if node["type"] == "array":
            return [example(node["items"])]
        return _EXAMPLES[node["type"]]

    return example(schema)


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def anthropic_events(say, model, tokens_in):
    def event(name, **data):
        return f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n"

    usage = {"input_tokens": tokens_in, "output_tokens": 1}
    message = {"id": "msg_standin", "type": "message", "role": "assistant", "content": []}
    yield event("message_start", message={**message, "model": model, "usage": usage})
    thinking = {"type": "thinking", "thinking": "", "signature": ""}
    yield event("content_block_start", index=0, content_block=thinking)
    yield event("content_block_stop", index=0)
    yield event("content_block_start", index=1, content_block={"type": "text", "text": ""})
    for piece in _halves(say.text):
        yield event("content_block_delta", index=1, delta={"type": "text_delta", "text": piece})
        if say.error_event:
            yield event("error", error={"type": say.error_event, "message": "Scripted failure."})
        if say.error_event or say.cut or say.hang or say.stop is None:
            return
    yield event("content_block_stop", index=1)
    yield event(
        "message_delta",
        delta={"stop_reason": say.stop, "stop_sequence": None},
        usage={"output_tokens": len(say.text.encode()) // 4},
    )
    yield event("message_stop")


def openai_events(say, model, tokens_in):
    def event(**data):
        chunk = {"id": "standin", "object": "chat.completion.chunk", "created": 0, "model": model}
        return f"data: {json.dumps({**chunk, **data})}\n\n"

    for piece in _halves(say.text):
        yield event(choices=[{"index": 0, "delta": {"content": piece}}])
        if say.error_event:
            yield event(error={"type": say.error_event, "message": "Scripted failure."})
        if say.error_event or say.cut or say.hang or say.stop is None:
            return
    finish = {"max_tokens": "length", "refusal": "content_filter"}.get(say.stop, "stop")
    yield event(choices=[{"index": 0, "delta": {}, "finish_reason": finish}])
    tokens = {"prompt_tokens": tokens_in, "completion_tokens": len(say.text.encode()) // 4}
    yield event(choices=[], usage={**tokens, "total_tokens": sum(tokens.values())})
    yield "data: [DONE]\n\n"
