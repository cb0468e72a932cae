"""What every form that starts an evaluation sends."""

from typing import Any

from django import forms

from agents.engines import ENGINES
from agents.engines.base import EFFORTS
from agents.evaluation.records import Setup
from agents.pipeline.orders import Order
from studio.forms.fields import choice_field, number_field, text_field
from translation.errors import BadInput
from translation.models import Person, Translation, Version
from translation.phrases import phrase


class EvaluationForm(forms.Form):
    version = number_field(required=True)
    seed = number_field()
    size = number_field()
    engine = choice_field(ENGINES, required=False)
    model = text_field(200)
    effort = choice_field(EFFORTS, required=False)


def setup_of(form: dict[str, Any], person: Person) -> Setup:
    order = Order(form["engine"], form["model"], form["effort"])
    return Setup(order, 1 if form["seed"] is None else form["seed"], form["size"] or 0, person)


def version_of(translation: Translation, number: int) -> Version:
    version = translation.versions.filter(number=number).exclude(frozen_at=None).first()
    if not version:
        raise BadInput(phrase("There is no finished version {number}.", number=number))
    return version
