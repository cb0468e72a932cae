"""The addresses of a team's services. No message repeats one, because it may hold a password."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

from studio.home import refuse

_ESCAPING = "Percent-encode any of @ / ? # % [ ] in the password."


def postgresql() -> dict[str, Any] | None:
    """DATABASE_URL, as Django's settings for it."""
    problem = f"DATABASE_URL must be like postgresql://USER:PASSWORD@HOST:5432/NAME. {_ESCAPING}"
    if not (url := _url("DATABASE_URL", ("postgresql", "postgres"), problem)):
        return None
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = {"connect_timeout": 5, **conninfo_to_dict(url)}
    except (ProgrammingError, UnicodeError):
        refuse(problem)
    if not options.get("dbname"):
        refuse(problem)
    named = {key.upper(): options.pop(key, "") for key in ("user", "password", "host", "port")}
    name = options.pop("dbname")
    return {"ENGINE": "studio.postgresql", "NAME": name, **named, "OPTIONS": options}


def redis() -> str:
    problem = f"REDIS_URL must be like redis://:PASSWORD@HOST:6379/0, or rediss://. {_ESCAPING}"
    url = _url("REDIS_URL", ("redis", "rediss"), problem)
    parts = urlsplit(url)
    if url and not (parts.hostname and re.fullmatch("/?[0-9]*", parts.path)):
        refuse(problem)
    return url


def public() -> str:
    """Where people reach the studio, when that is through a proxy."""
    problem = "STET_PUBLIC_URL must be like https://stet.example.com, with no path."
    if not (url := _url("STET_PUBLIC_URL", ("https", "http"), problem)):
        return ""
    parts = urlsplit(url.rstrip("/").lower())
    if not parts.hostname or parts.path or parts.query or "@" in parts.netloc:
        refuse(problem)
    # Browsers leave a default port out of the origin that they send.
    default = {"https": ":443", "http": ":80"}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.removesuffix(default)}"


def _url(variable: str, schemes: tuple[str, ...], problem: str) -> str:
    if not (url := os.environ.get(variable, "").strip()):
        return ""
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018  (raises unless it is a number)
    except ValueError:
        refuse(problem)
    # A stray @ would make part of the password the host, which connection errors then name.
    stray = url.count("@") > ("@" in parts.netloc)
    if not url.startswith(tuple(f"{scheme}://" for scheme in schemes)) or stray or parts.fragment:
        refuse(problem)
    return url
