from django import forms

from studio.forms.evaluations import EvaluationForm


class LeakForm(EvaluationForm):
    plant_spoiler = forms.BooleanField(required=False)
