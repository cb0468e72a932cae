"""People's turns at judging. A person deals in left and right, and never learns which is which."""

from django.db import transaction
from django.utils import timezone

from agents.evaluation.versus import results
from agents.evaluation.versus.sample import Pair, sealed_pairs
from agents.models import Ballot, Evaluation, Seal, Turn
from agents.pipeline.plans import hold
from translation.errors import BadInput, Conflict
from translation.models import Person
from translation.phrases import phrase
from translation.signals import announce

HANDS = ("left", "right", "tie")


def asks_people(evaluation: Evaluation) -> bool:
    return evaluation.kind == Evaluation.Kind.VERSUS and evaluation.options["judges"] != "model"


def is_blind(evaluation: Evaluation, person: Person) -> bool:
    """Whether this person may still judge, and so must not be shown what would sway them."""
    if not asks_people(evaluation):
        return False
    return not evaluation.turns.filter(person=person).exclude(ended_at=None).exists()


def keep_blind(evaluation: Evaluation, person: Person) -> None:
    if is_blind(evaluation, person):
        raise Conflict(
            phrase("This would show which side is which. Finish judging the comparison first.")
        )


def is_sealed(evaluation: Evaluation) -> bool:
    return Seal.objects.filter(evaluation=evaluation).exists()


def to_judge(evaluation: Evaluation) -> list[Pair]:
    pairs = sealed_pairs(evaluation) if is_sealed(evaluation) else []
    return [pair for pair in pairs if not pair.is_identical]


def sides_for(turn: Turn, pair: Pair) -> tuple[str, str]:
    """Which side is on this person's left, and which on their right."""
    return ("first", "second") if pair.first_is_left != turn.swapped else ("second", "first")


def choices_of(turn: Turn) -> dict[int, str]:
    return dict(turn.ballots.values_list("pair", "choice"))


@transaction.atomic
def begin_turn(evaluation: Evaluation, person: Person) -> Turn:
    """The person's turn, which is begun if they have none."""
    if not asks_people(evaluation):
        raise BadInput(phrase("Only a model judges this comparison."))
    hold(evaluation.run.translation_id)
    judging = evaluation.turns.exclude(ended_at__isnull=False, ballots=None)
    turn, _ = evaluation.turns.get_or_create(
        person=person, defaults={"swapped": judging.count() % 2 == 1}
    )
    return turn


@transaction.atomic
def vote(evaluation: Evaluation, person: Person, place: int, hand: str) -> None:
    """`place` counts the pairs to judge from 1, and `hand` is one of HANDS."""
    turn, pairs = begin_turn(evaluation, person), to_judge(evaluation)
    if turn.ended_at:
        raise Conflict(phrase("You have seen the result, so you can no longer judge."))
    if not 1 <= place <= len(pairs):
        raise BadInput(phrase("There is no pair {number}.", number=place))
    pair = pairs[place - 1]
    choices = (*sides_for(turn, pair), Ballot.Choice.TIE)
    turn.ballots.create(pair=pair.key, choice=choices[HANDS.index(hand)])


@transaction.atomic
def end_turn(evaluation: Evaluation, person: Person) -> None:
    """Count the person's ballots, if they cast any, and let them see the result."""
    turn = begin_turn(evaluation, person)
    if turn.ended_at:
        return
    turn.ended_at = timezone.now()
    turn.save(update_fields=["ended_at"])
    if turn.ballots.exists():
        results.conclude(evaluation)
        announce(evaluation.draft.work_id)
