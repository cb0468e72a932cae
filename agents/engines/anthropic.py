"""Anthropic's Messages API."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from agents.engines.base import (
    MAX_TOKENS,
    ROLE_HEADER,
    UNREADABLE,
    Engine,
    Halt,
    Reply,
    Request,
    Stop,
    Tier,
    Transient,
    checked_address,
    configured_model,
    host_of,
    receiving,
)
from translation.phrases import phrase

if TYPE_CHECKING:
    from anthropic import Anthropic, APIStatusError

MODELS = {"strong": "claude-opus-5-6", "fast": "claude-sonnet-5-6"}
DEFAULT_EFFORT = {"strong": "high", "fast": "medium"}

_STOPS = {
    "max_tokens": Stop.TRUNCATED,
    "model_context_window_exceeded": Stop.TOO_LONG,
    "refusal": Stop.REFUSED,
}
# An error in mid-stream arrives with status 200, so its type stands in for the status.
_STATUS_OF_TYPE = {"authentication_error": 401, "billing_error": 402, "invalid_request_error": 400}


class AnthropicEngine(Engine):
    name = "anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    patience = 300

    def destination(self) -> str:
        return host_of(_base_url())

    def problem(self) -> str:
        return (
            ""
            if os.environ.get(self.key_variable)
            else phrase("{variable} is not set.", variable=self.key_variable)
        )

    def model_for(self, role: str, tier: Tier, requested: str) -> str:
        return requested or configured_model("STET_ANTHROPIC_MODEL", role, tier) or MODELS[tier]

    def send(self, request: Request) -> Reply:
        if problem := self.problem():
            raise Halt(phrase("{problem_} Set it, start Stet again and resume.", problem_=problem))
        with receiving() as received:
            return self._stream(request, received)

    def _stream(self, request: Request, received: list[str]) -> Reply:
        # The SDK takes seconds to import, which no page should wait for.
        import anthropic
        import httpx2

        model = self.model_for(request.role, request.tier, request.model)
        # Not every model takes an effort, so only the default models get one unasked.
        effort = request.effort or DEFAULT_EFFORT[request.tier] * (model in MODELS.values())
        config: Any = {"format": {"type": "json_schema", "schema": request.schema}}
        if effort:
            config["effort"] = effort
        client = _client(
            self.key(), checked_address("ANTHROPIC_BASE_URL", _base_url()), self.timeout()
        )
        try:
            with client.messages.stream(
                model=model,
                max_tokens=request.max_tokens or MAX_TOKENS,
                system=[
                    {"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}
                ],
                messages=[{"role": "user", "content": request.prompt}],
                output_config=config,
                extra_headers={ROLE_HEADER: request.role},
            ) as stream:
                for event in stream:
                    received.append(getattr(event, "text", "") or getattr(event, "thinking", ""))
                message = stream.get_final_message() if received else None
        except anthropic.APIStatusError as error:
            return self._refused(error)
        except (anthropic.APIError, httpx2.HTTPError, *UNREADABLE) as error:
            raise self.broken(error) from error
        if message is None or message.stop_reason is None:
            raise Transient(phrase("The stream from {host} ended early.", host=self.destination()))

        # Any other stop reason leaves text that is validated like a finished reply.
        return Reply(
            text="".join(block.text for block in message.content if block.type == "text"),
            stop=_STOPS.get(message.stop_reason, Stop.FINISHED),
            model=message.model,
            effort=effort,
            input_tokens=message.usage.input_tokens or 0,
            output_tokens=message.usage.output_tokens or 0,
            cache_read_tokens=message.usage.cache_read_input_tokens or 0,
            cache_write_tokens=message.usage.cache_creation_input_tokens or 0,
        )

    def _refused(self, error: "APIStatusError") -> Reply:
        inner = error.body.get("error") if isinstance(error.body, dict) else None
        body = inner if isinstance(inner, dict) else {}
        detail = str(body.get("message", error.message))
        status = error.status_code
        if status == 200:
            status = _STATUS_OF_TYPE.get(body.get("type", ""), 529)
        if status == 413 or (status == 400 and "prompt is too long" in detail):
            return Reply("", Stop.TOO_LONG)
        if status == 400 and "content filtering" in detail:
            return Reply("", Stop.REFUSED)
        if status == 400 and ("credit balance" in detail or "usage limits" in detail):
            status = 402
        raise self.failure(status, detail, error.response.headers.get("retry-after")) from error


def _base_url() -> str:
    return os.environ.get("ANTHROPIC_BASE_URL", "").strip() or "https://api.anthropic.com"


@lru_cache(maxsize=1)
def _client(key: str, base_url: str, timeout: float) -> "Anthropic":
    from anthropic import Anthropic, DefaultHttpxClient

    from agents.engines.deadlines import hooks, limits

    # The queue retries instead, since it holds no worker while it waits.
    http = DefaultHttpxClient(event_hooks=hooks(timeout))
    return Anthropic(
        api_key=key, base_url=base_url, max_retries=0, timeout=limits(timeout), http_client=http
    )
