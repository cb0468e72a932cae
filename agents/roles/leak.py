"""The leak test's roles: one names the secret, readers guess it, and one grades them."""

from typing import Any

from agents.evaluation.leak.sheets import Asking, FinderSheet, GraderSheet, ReaderSheet
from agents.roles.base import Data, Id, Phrase, Role, id_faults, key_of


class Secret(Data):
    kind: Asking
    secret: Phrase
    block: Id


class Guesses(Data):
    guesses: list[Phrase]


class Match(Data):
    id: Id
    hit: bool


class Matches(Data):
    marks: list[Match]


def _secret_faults(sheet: FinderSheet, reply: Secret) -> list[str]:
    if not reply.secret:
        return ["The secret is empty."]
    if key_of(reply.block) not in sheet.possible:
        return ["`block` must be the number of a block that has some of the story before it."]
    return []


def _guess_faults(sheet: ReaderSheet, reply: Guesses) -> list[str]:
    return [] if any(reply.guesses) else ["Give at least one guess, however unsure you are."]


def _match_faults(sheet: GraderSheet, reply: Matches) -> list[str]:
    return id_faults("ids", [mark.id for mark in reply.marks], required=sheet.guesses)


FINDER = Role("leak_finder", "strong", Secret, _secret_faults)
READER = Role("leak_reader", "fast", Guesses, _guess_faults)
GRADER = Role("leak_grader", "fast", Matches, _match_faults)
ROLES: list[Role[Any, Any]] = [FINDER, READER, GRADER]
