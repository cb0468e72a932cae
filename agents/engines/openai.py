"""Any server that speaks OpenAI's chat completions: llama-server, Ollama, or OpenAI's own."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from agents.engines.base import (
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
    misset,
    receiving,
)
from translation.phrases import phrase

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

_STOPS = {"length": Stop.TRUNCATED, "content_filter": Stop.REFUSED}
_TOO_LONG = ("context_length_exceeded", "exceed_context_size_error")


class OpenAIEngine(Engine):
    name = "openai"
    key_variable = "OPENAI_API_KEY"

    def destination(self) -> str:
        return host_of(_base_url())

    def problem(self) -> str:
        if os.environ.get(self.key_variable) or os.environ.get("OPENAI_BASE_URL"):
            return ""
        return phrase("Neither OPENAI_BASE_URL nor {variable} is set.", variable=self.key_variable)

    def model_for(self, role: str, tier: Tier, requested: str) -> str:
        return requested or configured_model("STET_OPENAI_MODEL", role, tier)

    def send(self, request: Request) -> Reply:
        if problem := self.problem():
            raise Halt(phrase("{problem_} Set one, start Stet again and resume.", problem_=problem))
        import httpx2
        import openai

        address = checked_address("OPENAI_BASE_URL", _base_url())
        # Local servers take no key, but the SDK insists on one.
        client = _client(self.key() or "none", address, self.timeout())
        with receiving() as received:
            try:
                return self._stream(client, request, received)
            except openai.APIStatusError as error:
                return self._refused(error)
            except (openai.APIError, httpx2.HTTPError, *UNREADABLE) as error:
                raise self.broken(error) from error

    def _stream(self, client: "OpenAI", request: Request, text: list[str]) -> Reply:
        optional: dict[str, Any] = {"reasoning_effort": request.effort} if request.effort else {}
        limits = (_most_tokens(), request.max_tokens)
        if limit := min(filter(None, limits), default=0):
            optional["max_completion_tokens"] = limit
        asked = self.model_for(request.role, request.tier, request.model)
        model, finish, refused, usage = "", None, False, None
        with client.chat.completions.create(
            model=asked or self._only_model(client),
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.prompt},
            ],
            response_format={
                "type": "json_schema",
                "json_schema": {"name": request.role, "schema": request.schema, "strict": True},
            },
            stream=True,
            stream_options={"include_usage": True},
            extra_headers={ROLE_HEADER: request.role},
            **optional,
        ) as stream:
            for chunk in stream:
                model, usage = chunk.model or model, chunk.usage or usage
                for choice in chunk.choices or []:
                    text.append(choice.delta.content or "")
                    refused = refused or bool(choice.delta.refusal)
                    finish = choice.finish_reason or finish
        if finish is None:
            raise Transient(phrase("The stream from {host} ended early.", host=self.destination()))
        return Reply(
            text="".join(text),
            stop=Stop.REFUSED if refused else _STOPS.get(finish, Stop.FINISHED),
            model=model,
            effort=request.effort,
            input_tokens=(usage.prompt_tokens or 0) if usage else 0,
            output_tokens=(usage.completion_tokens or 0) if usage else 0,
        )

    def _only_model(self, client: "OpenAI") -> str:
        models = [model.id for model in client.models.list()]
        if len(models) != 1:
            raise Halt(
                phrase(
                    "{host} offers {count} models. Name one in STET_OPENAI_MODEL, start Stet "
                    "again and resume.",
                    host=self.destination(),
                    count=len(models),
                )
            )
        return models[0]

    def _refused(self, error: "APIStatusError") -> Reply:
        body = error.body if isinstance(error.body, dict) else {}
        kinds = (body.get("code"), body.get("type"))
        detail = str(body.get("message", error.message))
        too_long = any(kind in _TOO_LONG for kind in kinds) or "maximum context length" in detail
        if too_long or error.status_code == 413:
            return Reply("", Stop.TOO_LONG)
        if "content_filter" in kinds:
            return Reply("", Stop.REFUSED)
        # Spent credit comes as a 429, like a rate limit.
        status = 402 if "insufficient_quota" in kinds else error.status_code
        raise self.failure(status, detail, error.response.headers.get("retry-after")) from error


def _most_tokens() -> int:
    variable = "STET_OPENAI_MAX_TOKENS"
    if not (most := os.environ.get(variable, "").strip() or "0").isdecimal():
        raise misset(phrase("{variable} must be a whole number.", variable=variable))
    return int(most)


def _base_url() -> str:
    return os.environ.get("OPENAI_BASE_URL", "").strip() or "https://api.openai.com/v1"


@lru_cache(maxsize=1)
def _client(key: str, base_url: str, timeout: float) -> "OpenAI":
    from openai import DefaultHttpxClient, OpenAI

    from agents.engines.deadlines import hooks, limits

    http = DefaultHttpxClient(event_hooks=hooks(timeout))
    return OpenAI(
        api_key=key, base_url=base_url, max_retries=0, timeout=limits(timeout), http_client=http
    )
