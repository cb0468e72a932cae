"""The data folder, and the environment variables that settings are read from."""

import json
import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    home = Path(os.environ.get("STET_HOME") or user_data_path("stet", appauthor=False))
    home = home.expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()


def listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def prices() -> dict[str, tuple[float, float]]:
    """US dollars for a million tokens in and out, by model."""
    listed_prices = {"claude-opus-5-6": (4, 20), "claude-sonnet-5-6": (2, 10)}
    given = {**listed_prices, **json.loads(os.environ.get("STET_PRICES") or "{}")}
    return {model: (float(fresh), float(out)) for model, (fresh, out) in given.items()}
