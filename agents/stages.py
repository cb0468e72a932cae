"""The model stages that a run can switch, and the profiles that choose among them.

Names, the relay and the gates are not here, because they cannot be switched off.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from translation.errors import BadInput
from translation.phrases import phrase


class Stage(NamedTuple):
    title: str
    does: str
    needs: tuple[str, ...] = ()
    while_writing: bool = False
    """Such a stage cannot be run on a version that already exists."""


# Each comes after those that it needs.
STAGES = {
    "contracts": Stage(
        phrase("Contracts"), phrase("Fixes from the source what must survive in each scene")
    ),
    "pilot": Stage(
        phrase("Pilot"), phrase("Translates one scene, then waits for the producer"), (), True
    ),
    "continuity": Stage(
        phrase("Continuity"),
        phrase("Checks each section for inventions before the next"),
        ("contracts",),
        True,
    ),
    "polish": Stage(
        phrase("Polish"), phrase("A second writer tries other wordings for each line"), (), True
    ),
    "cold_review": Stage(
        phrase("Cold review"), phrase("Reviewers read the translation alone and leave notes")
    ),
    "acting": Stage(phrase("Acting"), phrase("Notes on speakability and each character’s voice")),
    "adviser": Stage(
        phrase("Adviser"), phrase("Notes on the craft that the brief names, if it names one")
    ),
    "format": Stage(phrase("Format"), phrase("Notes on screenplay conventions")),
    "audit": Stage(
        phrase("Audit"), phrase("Reads each scene blind, then against the source"), ("contracts",)
    ),
    "screening": Stage(
        phrase("Simulated screening"),
        phrase("An audience reacts, and answers cultural questions"),
        ("contracts",),
    ),
    "investors": Stage(
        phrase("Simulated investors"), phrase("Five simulated investors give a verdict")
    ),
    "leak": Stage(
        phrase("Leak test"),
        phrase("Tests whether a translator’s packet gives away the twist, once per draft"),
    ),
    "arbitration": Stage(
        phrase("Arbitration"), phrase("The director rules on every finding"), ("contracts",)
    ),
    "correction": Stage(
        phrase("Correction"),
        phrase("One round of revision, the worst scene first"),
        ("audit", "arbitration"),
    ),
}

TITLES = {
    "names": phrase("Names and terms"),
    **{name: stage.title for name, stage in list(STAGES.items())[:2]},
    "relay": phrase("Relay"),
    "polish": STAGES["polish"].title,
    "revision": phrase("Revision"),
    "gates": phrase("Assembly and gates"),
    **{name: stage.title for name, stage in STAGES.items()},
    "evaluation": phrase("Evaluation"),
}
"""Every stage in the order of a run, with those that cannot be switched."""


class Profile(NamedTuple):
    stages: tuple[str, ...]
    reviewers: int


_ONLY_THOROUGH = ("continuity", "format", "investors", "leak")
PROFILES = {
    "quick": Profile(("cold_review",), 1),
    "standard": Profile(tuple(name for name in STAGES if name not in _ONLY_THOROUGH), 1),
    "thorough": Profile(tuple(STAGES), 3),
}


def chosen_stages(
    start: Iterable[str], on: Collection[str] = (), off: Collection[str] = ()
) -> list[str]:
    """Switching a stage on brings what it needs, and switching one off drops what needs it."""
    if unknown := [name for name in (*on, *off) if name not in STAGES]:
        raise BadInput(
            phrase(
                "Unknown stage “{name}”. Choose from {choices}.",
                name=unknown[0],
                choices=", ".join(STAGES),
            )
        )
    wanted = set(on)
    for name in reversed(STAGES):
        if name in wanted:
            wanted.update(STAGES[name].needs)
    if clash := next((name for name in off if name in wanted), None):
        raise BadInput(
            phrase("The {clash} stage is switched off, but it is asked for or needed.", clash=clash)
        )
    wanted.update(start)
    chosen: list[str] = []
    for name, stage in STAGES.items():
        if name in wanted and name not in off and set(stage.needs) <= set(chosen):
            chosen.append(name)
    return chosen
