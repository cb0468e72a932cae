"""What the forms that act on an auditor's standing send."""

from django import forms

from agents.engines import ENGINES
from agents.engines.base import EFFORTS
from studio.forms.fields import choice_field, text_field


class ConfirmationForm(forms.Form):
    corrections = forms.RegexField(r"^[0-9]{1,10}( [0-9]{1,10})*\Z", strip=True)
    """The ones that the page showed, so that "all" takes in none that nobody saw."""


class ReauditForm(forms.Form):
    engine = choice_field(ENGINES, required=False)
    model = text_field(200)
    effort = choice_field(EFFORTS, required=False)
