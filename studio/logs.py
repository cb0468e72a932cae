"""Log records without secrets. A filter would miss the handlers of Uvicorn and Celery."""

import logging
import re
from typing import Any

from agents.credentials import HIDDEN, redacted

_SIGN_IN_TOKEN = re.compile(r"(?<=/sign-in/)[\w-]{20,}")


def discreet_record(*arguments: Any, **options: Any) -> logging.LogRecord:
    record = logging.LogRecord(*arguments, **options)
    try:
        message = record.getMessage()
    except (TypeError, ValueError, KeyError):
        # A library's faulty call to log must not become an exception in that library.
        message = record.msg = f"{record.msg} {record.args}"
        record.args = ()
    if (discreet := _without_secrets(message)) != message:
        record.msg, record.args = discreet, ()
    if record.exc_info:
        record.exc_text = _without_secrets(logging.Formatter().formatException(record.exc_info))
    return record


def _without_secrets(text: str) -> str:
    return _SIGN_IN_TOKEN.sub(HIDDEN, redacted(text))
