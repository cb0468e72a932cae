"""What every engine takes, gives and raises."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal
from urllib.parse import urlsplit

from agents.credentials import OF_ENGINES, redacted
from translation.phrases import phrase

ROLE_HEADER = "X-Stet-Role"
EFFORTS = ("low", "medium", "high", "xhigh", "max")
MAX_TOKENS = 64_000
"""The longest reply that is asked for. Thinking counts toward this too."""
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RuntimeError, AssertionError)
"""What the SDKs raise on a stream whose events are not JSON, or not the JSON that they expect."""
Tier = Literal["strong", "fast"]


@dataclass(frozen=True)
class Request:
    role: str
    tier: Tier
    system: str
    """The part that is the same for every call of this role in a run."""
    prompt: str
    schema: dict[str, Any]
    model: str = ""
    """As requested: empty asks for the engine's default."""
    effort: str = ""
    max_tokens: int = 0
    """Set when a budget or a trial allows less than the engine's usual limit."""


class Stop(StrEnum):
    FINISHED = "finished"
    TRUNCATED = "truncated"
    TOO_LONG = "too_long"
    REFUSED = "refused"


@dataclass(frozen=True)
class Reply:
    text: str
    stop: Stop = Stop.FINISHED
    model: str = ""
    effort: str = ""
    """The effort that the call ran with. Services do not report it, so it is what was sent."""
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0


class Transient(Exception):
    """The same request may work later: a rate limit, an overload, a broken stream."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.received: str | None = None
        """What had arrived, if the reply had begun. That much is paid for."""


@contextmanager
def receiving() -> Iterator[list[str]]:
    """Collects a stream's text, so that a failure can say how far it got."""
    pieces: list[str] = []
    try:
        yield pieces
    except Transient as error:
        error.received = "".join(pieces) if pieces else None
        raise


class Halt(Exception):
    """No request will work until a person changes something. The message says what."""


class Rejected(Halt):
    """The service answered with an error that trying again will not cure."""

    def __init__(self, message: str, status: int, said: str) -> None:
        super().__init__(message)
        self.status = status
        self.said = said
        """The service's own words, without the advice on resuming a run."""


class NeedsPerson(Exception):
    """The engine's replies come from a person, and this one has not come yet."""


class Engine(ABC):
    name: str
    key_variable = ""
    enforces_blindness = True
    """Whether each request is sure to reach a model that has seen no other."""
    is_metered = True
    """Whether it spends without a person's hand in each request, and so needs an estimate."""
    patience = 600
    """For how many seconds its server may be silent, unless STET_TIMEOUT_SECONDS says otherwise."""

    @abstractmethod
    def send(self, request: Request) -> Reply: ...

    @abstractmethod
    def destination(self) -> str:
        """Where script text goes, for people who must keep it confidential."""

    def model_for(self, role: str, tier: Tier, requested: str) -> str:
        """The model that would be asked, if that is known without asking a server."""
        return requested

    def problem(self) -> str:
        """Why the engine cannot be used, or nothing."""
        return ""

    def without_key(self, text: str) -> str:
        """Some gateways echo the key, in text that is then stored and shown."""
        return redacted(text, OF_ENGINES)

    def key(self) -> str:
        """A file of settings that was written on Windows leaves a carriage return after it."""
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise misset(
                phrase("{variable} has a character that no key has.", variable=self.key_variable)
            )
        return key

    def timeout(self) -> float:
        return float(os.environ.get("STET_TIMEOUT_SECONDS") or self.patience)

    def broken(self, error: Exception) -> Transient:
        """Say how a call ended that got neither a reply nor a refusal."""
        import httpx2

        host = self.destination()
        if any(isinstance(each, httpx2.ReadTimeout) for each in (error, error.__cause__)):
            return Transient(phrase("{host} took too long to answer.", host=host))
        if isinstance(error, UNREADABLE):
            return Transient(phrase("The stream from {host} could not be read.", host=host))
        return Transient(phrase("The connection to {host} failed.", host=host))

    def failure(self, status: int, detail: str, retry_after: str | None = None) -> Exception:
        """Turn an HTTP failure into a retry, or a pause that says what to do."""
        detail = self.without_key(detail)
        said = phrase("{host} said: {detail}", host=self.destination(), detail=detail[:400].strip())
        if status in (408, 409, 429) or status >= 500:
            wait = float(retry_after) if retry_after and retry_after.isdecimal() else 0
            return Transient(phrase("Error {number}. {said_}", number=status, said_=said), wait)
        if status == 401:
            message = phrase(
                "The API key was refused. Correct {variable}, start Stet again and resume. {said_}",
                variable=self.key_variable,
                said_=said,
            )
        elif status == 402:
            message = phrase(
                "The account's credit is spent. Add credit, then resume. {said_}", said_=said
            )
        else:
            message = phrase(
                "The request was refused with error {number}. {said_}", number=status, said_=said
            )
        return Rejected(message, status, said)


def misset(problem: str) -> Halt:
    """Left to the SDKs, these would pass for the server's faults and be tried again."""
    return Halt(phrase("{problem_} Correct it, start Stet again and resume.", problem_=problem))


def checked_address(variable: str, url: str) -> str:
    import httpx2

    with suppress(httpx2.InvalidURL):
        if (parsed := httpx2.URL(url)).scheme in ("http", "https") and parsed.host:
            return url
    raise misset(phrase("{variable} must be like http://HOST:PORT/PATH.", variable=variable))


def configured_model(prefix: str, role: str, tier: Tier) -> str:
    """The model that is set for this role, else for this tier, else for everything."""
    names = (f"{prefix}_{role.upper()}", f"{prefix}_{tier.upper()}", prefix)
    return next(filter(None, map(os.environ.get, names)), "")


def host_of(url: str) -> str:
    """An address without any password or path that it holds."""
    # A password with a slash in it would pass for the host and port.
    return urlsplit(re.sub("//.*@", "//", url)).netloc
