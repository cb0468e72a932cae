"""What each form may send. Forms check shapes; services check meaning."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest

from agents.engines.base import EFFORTS
from agents.roles.cold_reviewer import REVIEWERS
from review.models import Note
from translation.errors import BadInput
from translation.models import Role
from translation.screenplay.corrections import CORRECTABLE
from translation.screenplay.locked import TermKind

LONGEST_TEXT = 10_000
LARGEST_ID = 2**31 - 1


def submitted(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """A form's cleaned data, or a BadInput that names each field at fault."""
    form = form_class(request.POST if request.method == "POST" else request.GET, request.FILES)
    if not form.is_valid():
        problems = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        raise BadInput(" ".join(problems))
    return form.cleaned_data


def _choice(values: Iterable[str], *, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=required)


def _text(longest: int = LONGEST_TEXT) -> forms.CharField:
    return forms.CharField(max_length=longest, required=False)


def _number(*, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=required)


class UploadForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    language = _text(16)
    prose = forms.BooleanField(required=False)


class CorrectionForm(forms.Form):
    action = _choice(["kind", "split", "join", "merge"])
    seen = _number(required=True)
    block = _number()
    kind = _choice(CORRECTABLE, required=False)
    offset = _number()
    wrong = _text()
    right = _text()


class ImportForm(forms.Form):
    title = _text(300)
    override = _text()


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=100)
    role = _choice(role for role in Role.values if role != Role.OWNER)


class BudgetForm(forms.Form):
    budget = forms.DecimalField(required=False)


class OrderForm(BudgetForm):
    wish = _text(2000)
    engine = _text(32)
    model = _text(200)
    effort = _text(16)
    purpose = _text(1000)
    profile = _text(16)
    reviewers = forms.IntegerField(min_value=1, max_value=len(REVIEWERS), required=False)


class RevisionForm(forms.Form):
    instruction = _text()
    children_seen = _number()


class CurrentForm(forms.Form):
    replaces = _number()


class NoteForm(forms.Form):
    side = _choice(Note.Side.values)
    block = _number(required=True)
    offset = _number()
    quote = _text()
    comment = _text()
    kind = _choice(Note.Kind.values)


class ResponseForm(forms.Form):
    action = forms.CharField(max_length=16)
    text = _text()


class AnswerForm(forms.Form):
    reply = forms.CharField(strip=False)
    model = _text(200)
    effort = _choice(EFFORTS, required=False)


class ComparisonForm(forms.Form):
    left = _number()
    right = _number()


class ExportForm(forms.Form):
    file = forms.CharField(max_length=32)
    layout = _text(16)
    paper = _text(16)
    watermark = _text(100)


class NewLockForm(forms.Form):
    kind = _choice(kind for kind in TermKind if kind not in ("title", "place", "extension"))
    source = _text(500)
    target = _text()
    addressee = _text(500)
    scenes = _text(500)
    reason = _text(1000)


class LockEditForm(forms.Form):
    target = _text()
    variants = _text(2000)


class SuggestionForm(forms.Form):
    target = _text()
    reason = _text(1000)


class RuleForm(forms.Form):
    rule = forms.CharField(max_length=LONGEST_TEXT)


class GlossaryForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)


class GlossaryExportForm(forms.Form):
    file = _choice(["csv", "xlsx"])


class RevisionSeenForm(forms.Form):
    revision_seen = _number()


class WaiverForm(forms.Form):
    action = _choice(["waive", "note", "save"])
    reason = _text(1000)


class QueryForm(forms.Form):
    answer = _text(1000)


class ReportForm(forms.Form):
    file = _choice(["pdf", "html"])
