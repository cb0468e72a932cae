"""Which model and prompts gave an answer."""

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from agents.models import Response, Step
from agents.roles import ROLES

AUDITING = ("auditor_blind", "auditor")


class Identity(NamedTuple):
    model: str
    """As it answered. Empty if any reply came without a model's name."""
    prompts: str


def prompts_of(roles: Iterable[str]) -> str:
    return hashlib.sha256(" ".join(ROLES[name].digest for name in roles).encode()).hexdigest()[:16]


def identity_of(steps: Iterable[Step], roles: tuple[str, ...]) -> Identity:
    """Who answered for these roles in these steps. Several models are named together."""
    replies = Response.objects.filter(call__step__in=steps, call__role__in=roles)
    models = set(replies.values_list("model", flat=True))
    return Identity("" if "" in models else " + ".join(sorted(models)), prompts_of(roles))


def roles_in(steps: Iterable[Step]) -> dict[str, dict[str, Any]]:
    replies = Response.objects.filter(call__step__in=steps)
    answered = sorted(set(replies.values_list("call__role", "model", "effort")))
    return {
        name: {
            "models": sorted({model for role, model, _ in answered if role == name and model}),
            "efforts": sorted({effort for role, _, effort in answered if role == name and effort}),
            "prompt": ROLES[name].digest,
        }
        for name, _, _ in answered
    }
