"""What a translation is requested with."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from agents.engines.base import EFFORTS
from agents.roles.cold_reviewer import REVIEWERS
from agents.stages import PROFILES, chosen_stages
from translation.errors import BadInput
from translation.models import Seat, Translation
from translation.phrases import phrase
from translation.screenplay.text import one_line

LONGEST_MODEL = 200


@dataclass(frozen=True)
class Order:
    """An empty field asks for the default."""

    engine: str = ""
    model: str = ""
    effort: str = ""
    purpose: str = ""
    profile: str = "standard"
    on: Sequence[str] = ()
    off: Sequence[str] = ()
    """Stages to switch on and off, from the profile's."""
    reviewers: int = 0
    """How many cold reviewers, if not the profile's number."""
    budget: Decimal | None = None
    unattended: bool = False
    """Go on past the producer's approvals, which stay pending."""


def checked_model(name: str) -> str:
    if len(name := one_line(name)) > LONGEST_MODEL:
        raise BadInput(
            phrase("A model's name has at most {count} characters.", count=LONGEST_MODEL)
        )
    return name


def seat_for(translation: Translation, order: Order) -> Seat:
    if order.effort not in ("", *EFFORTS):
        raise BadInput(
            phrase(
                "Unknown effort “{effort}”. Choose from {choices}.",
                effort=order.effort,
                choices=", ".join(EFFORTS),
            )
        )
    if order.profile not in PROFILES:
        raise BadInput(
            phrase(
                "Unknown profile “{profile}”. Choose from {choices}.",
                profile=order.profile,
                choices=", ".join(PROFILES),
            )
        )
    profile = PROFILES[order.profile]
    reviewers = [{"name": name, "focus": focus} for name, focus in REVIEWERS.items()]
    return translation.seats.create(
        engine=order.engine,
        model=checked_model(order.model),
        effort=order.effort,
        purpose=one_line(order.purpose),
        profile=order.profile,
        reviewers=reviewers[: order.reviewers or profile.reviewers],
        stages=chosen_stages(profile.stages, order.on, order.off),
    )
