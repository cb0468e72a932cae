"""A producer's own rules."""

import json

from django.db import transaction

from translation.errors import BadInput, Conflict
from translation.gates.rules import describe, dump, parse_rules
from translation.languages.terms import fold
from translation.models import Person, Rule, Translation
from translation.phrases import phrase
from translation.services.drafts import cast_of
from translation.services.history import record_decision
from translation.signals import announce


def rules_from_json(text: str) -> list[dict[str, object]]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(phrase("The rules are not valid JSON: {error}.", error=error)) from None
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
            raise BadInput(
                phrase(
                    "A rule names the speaker “{speaker}”, who is not in the source.",
                    speaker=speaker,
                )
            )
        rule = translation.rules.create(data=data, status=Rule.Status.CONFIRMED)
        record_decision(translation, person, phrase("Added the rule: {rule_}", rule_=wording(rule)))


@transaction.atomic
def propose_rules(translation: Translation, rules: list[dict[str, object]], sentence: str) -> None:
    for data in rules:
        translation.rules.create(data=data, sentence=sentence, status=Rule.Status.PENDING)
    announce(translation.work_id, translation.pk)


@transaction.atomic
def decide_rule(rule: Rule, *, confirm: bool, person: Person) -> None:
    status = Rule.Status.CONFIRMED if confirm else Rule.Status.REMOVED
    if not Rule.objects.filter(pk=rule.pk).exclude(status=status).update(status=status):
        raise Conflict(phrase("That rule is already {status_}.", status_=status))
    said = phrase("Confirmed the rule: {rule_}") if confirm else phrase("Removed the rule: {rule_}")
    record_decision(rule.translation, person, said.format(rule_=wording(rule)))
