"""Keeping the environment's keys and passwords out of whatever is shown, logged or stored."""

import os
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

HIDDEN = "[key]"
OF_ENGINES = (
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_BASE_URL",
    "OPENAI_API_KEY",
    "OPENAI_BASE_URL",
)
OF_THE_STUDIO = (*OF_ENGINES, "DATABASE_URL", "REDIS_URL", "STET_SECRET_KEY")


def redacted(text: str, variables: Iterable[str] = OF_THE_STUDIO) -> str:
    secrets = {secret for variable in variables for secret in _secrets_in(variable)}
    # JSON may write a slash with a backslash before it.
    secrets |= {secret.replace("/", r"\/") for secret in secrets}
    for secret in sorted(filter(_is_distinctive, secrets), key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def _is_distinctive(secret: str) -> bool:
    """Local servers are given keys like `anything`, and a script may well use that word."""
    return len(secret) >= (16 if secret.isalpha() else 8)


def _secrets_in(variable: str) -> Iterator[str]:
    value = os.environ.get(variable, "").strip()
    if not variable.endswith("_URL"):
        yield value
        return
    # Not urlsplit, which misreads just the addresses that end up in error messages.
    login = value.partition("//")[2].rpartition("@")[0]
    user, colon, password = login.partition(":")
    in_query = re.findall(r"(?i)[?&][\w-]*(?:password|key|token)=([^&]*)", value)
    for secret in (password if colon else user, *in_query):
        yield from (secret, unquote(secret), *re.split("[/?#@]", secret))
    if login:
        yield f"{login}@"
        yield b64encode(unquote(f"{user}:{password}").encode(errors="replace")).decode()
