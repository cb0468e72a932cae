from django import forms

from agents.engines import ENGINES
from agents.evaluation.versus.starting import JUDGES
from agents.evaluation.versus.voting import HANDS
from studio.forms.evaluations import EvaluationForm
from studio.forms.fields import choice_field, number_field, text_field


class VersusForm(EvaluationForm):
    other = number_field()
    judges = choice_field(JUDGES)
    judge_engine = choice_field(ENGINES, required=False)
    judge_model = text_field(200)


class PlaceForm(forms.Form):
    pair = number_field()


class VoteForm(forms.Form):
    pair = number_field(required=True)
    choice = choice_field(HANDS)
