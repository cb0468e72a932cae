"""The ways to reach a model. Each is one file and one line here."""

from agents.engines.anthropic import AnthropicEngine
from agents.engines.base import Engine
from agents.engines.manual import ManualEngine
from agents.engines.openai import OpenAIEngine
from translation.errors import BadInput

ENGINES: dict[str, Engine] = {
    engine.name: engine for engine in (AnthropicEngine(), OpenAIEngine(), ManualEngine())
}


def get_engine(name: str = "") -> Engine:
    """With no name: anthropic when it has a key, else manual."""
    if not name:
        name = "manual" if ENGINES["anthropic"].problem() else "anthropic"
    if name not in ENGINES:
        raise BadInput(f"Unknown engine “{name}”. Choose from {', '.join(ENGINES)}.")
    return ENGINES[name]


def usable_engine(name: str = "") -> Engine:
    engine = get_engine(name)
    if problem := engine.problem():
        raise BadInput(f"The {engine.name} engine cannot be used: {problem}")
    return engine
