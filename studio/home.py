"""The data folder, and the environment variables that settings are read from."""

import json
import math
import os
import secrets
import sys
from pathlib import Path
from typing import NoReturn

from platformdirs import user_data_path


def data_folder() -> Path:
    home = Path(os.environ.get("STET_HOME") or user_data_path("stet", appauthor=False))
    home = home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse(f"STET_HOME must name a folder that can be made. {home}: {error.strerror}.")
    return home


def secret_key(home: Path) -> str:
    """Web processes on several machines are given one. Others share the data folder's."""
    if given := os.environ.get("STET_SECRET_KEY"):
        if len(given) < 32:
            refuse("STET_SECRET_KEY must be at least 32 random characters.")
        return given
    path = home / "secret-key"
    if not path.exists() or not path.stat().st_size:
        try:
            path.touch(mode=0o600)
            # Processes that start together may each add a line, and all then use the first.
            with path.open("a", encoding="utf-8") as file:
                file.write(f"{secrets.token_urlsafe(50)}\n")
        except OSError as error:
            refuse(f"Cannot write {path}: {error.strerror}.")
    return path.read_text("utf-8").partition("\n")[0]


def listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def prices() -> dict[str, tuple[float, float]]:
    """US dollars for a million tokens in and out, by model."""
    listed_prices = {"claude-opus-5-6": (4, 20), "claude-sonnet-5-6": (2, 10)}
    try:
        given = {**listed_prices, **json.loads(os.environ.get("STET_PRICES") or "{}")}
        return {model: (float(fresh), float(out)) for model, (fresh, out) in given.items()}
    except (TypeError, ValueError):
        refuse('STET_PRICES must be JSON like {"model": [4, 20]}.')


def number(variable: str, default: float, *, least: float) -> float:
    try:
        value = float(os.environ.get(variable) or default)
    except ValueError:
        value = math.nan
    if not least <= value < math.inf:
        refuse(f"{variable} must be a number of at least {least:g}.")
    return value


def refuse(message: str) -> NoReturn:
    """Settings are read before any command could catch an error."""
    print(message, file=sys.stderr)
    sys.exit(2)
