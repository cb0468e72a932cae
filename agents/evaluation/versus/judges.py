"""Where the model judge runs, and whether it is kin to a model that it judges."""

import re
from collections.abc import Collection, Iterable
from typing import Literal

from agents.engines import ENGINES, get_engine
from translation.models import Version

Kinship = Literal["same", "other", "unknown"]

_OPENAIS_OWN = "api.openai.com"
_OTHER_ENGINE = {"anthropic": "openai", "openai": "anthropic"}
_FAMILY_ON = {"anthropic": "claude", "openai": "gpt"}
_FAMILIES = {
    "claude": "claude|opus|sonnet|haiku",
    "gpt": r"gpt|\bo\d\b",
    "gemini": "gemini|gemma",
    "deepseek": "deepseek",
    "qwen": "qwen|qwq",
    "llama": "llama",
    "mistral": "mistral|mixtral|magistral",
    "grok": "grok",
    "exaone": "exaone",
}


def engine_of(version: Version) -> str:
    return get_engine(version.seat.engine or version.answered_engine).name


def keeps_text_in(engine: str) -> bool:
    """Whether this engine may have been chosen so that no service gets the script."""
    own_server = engine == "openai" and ENGINES[engine].destination() != _OPENAIS_OWN
    return own_server or engine == "manual"


def usual_engine(engines: Collection[str], model: str = "") -> str:
    """The judge's engine for texts from these, if nobody chooses one. `model` may be chosen."""
    if kept_in := sorted(filter(keeps_text_in, engines)):
        return kept_in[0]
    own = min(engines)
    if model and _family(model) != _FAMILY_ON[_OTHER_ENGINE[own]]:
        return own
    return own if ENGINES[_OTHER_ENGINE[own]].problem() else _OTHER_ENGINE[own]


def authors_of(version: Version) -> list[str]:
    """The models that are known to have written any of it."""
    named = (each.answered_model.split(", ") for each in version.lineage())
    return sorted({model for models in named for model in models if model})


def kinship(judges: Iterable[str], sides: Iterable[Collection[str]]) -> Kinship:
    """By the names that the models answered with. `sides` has each translation's authors."""
    own = {_family(model) for model in judges}
    theirs = {_family(model) for authors in sides for model in authors or [""]}
    if own & theirs - {""}:
        return "same"
    return "other" if own and own | theirs <= set(_FAMILIES) else "unknown"


def _family(model: str) -> str:
    """A model of no known family is kin only to itself."""
    name = model.lower()
    return next((family for family, said in _FAMILIES.items() if re.search(said, name)), name)
