"""A producer's own rules."""

import json

from django.db import transaction

from translation.errors import BadInput, Conflict
from translation.gates.rules import describe, dump, parse_rules
from translation.languages.terms import fold
from translation.models import Person, Rule, Translation
from translation.services.drafts import cast_of
from translation.services.history import record_decision
from translation.signals import announce


def rules_from_json(text: str) -> list[dict[str, object]]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"The rules are not valid JSON: {error}.") from None
    return [dump(rule) for rule in parse_rules([data] if isinstance(data, dict) else data)]


def wording(rule: Rule) -> str:
    return describe(parse_rules([rule.data])[0])


@transaction.atomic
def add_rules(
    translation: Translation, rules: list[dict[str, object]], person: Person | None
) -> None:
    language = translation.work.language
    cast = {fold(name, language) for name in cast_of(translation.work)}
    for data in rules:
        if (speaker := data.get("speaker")) and fold(str(speaker), language) not in cast:
            raise BadInput(f"A rule names the speaker “{speaker}”, who is not in the source.")
        rule = translation.rules.create(data=data, status=Rule.Status.CONFIRMED)
        record_decision(translation, person, f"Added the rule: {wording(rule)}")


@transaction.atomic
def propose_rules(translation: Translation, rules: list[dict[str, object]], sentence: str) -> None:
    for data in rules:
        translation.rules.create(data=data, sentence=sentence, status=Rule.Status.PENDING)
    announce(translation.work_id)


@transaction.atomic
def decide_rule(rule: Rule, *, confirm: bool, person: Person) -> None:
    status = Rule.Status.CONFIRMED if confirm else Rule.Status.REMOVED
    if not Rule.objects.filter(pk=rule.pk).exclude(status=status).update(status=status):
        raise Conflict(f"That rule is already {status}.")
    record_decision(rule.translation, person, f"{status.label} the rule: {wording(rule)}")
