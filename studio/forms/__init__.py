"""What each form may send. Forms check shapes; services check meaning."""

from typing import Any

from django import forms
from django.http import HttpRequest

from agents.engines.base import EFFORTS
from agents.roles.cold_reviewer import REVIEWERS
from review.models import Note
from studio.forms.fields import LARGEST_ID as LARGEST_ID
from studio.forms.fields import LONGEST_TEXT as LONGEST_TEXT
from studio.forms.fields import choice_field, number_field, text_field
from studio.wording import worded
from translation.errors import BadInput
from translation.models import Role, Upload
from translation.screenplay.corrections import CORRECTABLE
from translation.screenplay.locked import TermKind


def submitted(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    """A form's cleaned data, or a BadInput that names each field at fault."""
    form = form_class(request.POST if request.method == "POST" else request.GET, request.FILES)
    if not form.is_valid():
        problems = (
            f"{worded(form[name].label)}: {errors[0]}" for name, errors in form.errors.items()
        )
        raise BadInput(" ".join(problems))
    return form.cleaned_data


class UploadForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)
    language = text_field(16)
    prose = forms.BooleanField(required=False)


class WorkUploadForm(UploadForm):
    purpose = choice_field([Upload.Purpose.DRAFT, Upload.Purpose.TRANSLATION])


class CorrectionForm(forms.Form):
    action = choice_field(["kind", "split", "join", "merge"])
    seen = number_field(required=True)
    block = number_field()
    kind = choice_field(CORRECTABLE, required=False)
    offset = number_field()
    wrong = text_field()
    right = text_field()


class ImportForm(forms.Form):
    title = text_field(300)
    override = text_field()


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=100)
    role = choice_field(role for role in Role.values if role != Role.OWNER)


class BudgetForm(forms.Form):
    budget = forms.DecimalField(required=False)


class OrderForm(BudgetForm):
    wish = text_field(2000)
    engine = text_field(32)
    model = text_field(200)
    effort = text_field(16)
    purpose = text_field(1000)
    profile = text_field(16)
    reviewers = forms.IntegerField(min_value=1, max_value=len(REVIEWERS), required=False)


class RevisionForm(forms.Form):
    instruction = text_field()
    children_seen = number_field()


class CurrentForm(forms.Form):
    replaces = number_field()


class NoteForm(forms.Form):
    side = choice_field(Note.Side.values)
    block = number_field(required=True)
    offset = number_field()
    quote = text_field()
    comment = text_field()
    kind = choice_field(Note.Kind.values)


class ResponseForm(forms.Form):
    action = forms.CharField(max_length=16)
    text = text_field()


class AnswerForm(forms.Form):
    reply = forms.CharField(strip=False)
    model = text_field(200)
    effort = choice_field(EFFORTS, required=False)


class ComparisonForm(forms.Form):
    left = number_field()
    right = number_field()


class ExportOptionsForm(forms.Form):
    layout = text_field(16)
    paper = text_field(16)
    notes = forms.BooleanField(required=False)
    since = number_field()


class ExportForm(ExportOptionsForm):
    file = forms.CharField(max_length=32)
    watermark = text_field(100)


class NewLockForm(forms.Form):
    kind = choice_field(kind for kind in TermKind if kind not in ("title", "place", "extension"))
    source = text_field(500)
    target = text_field()
    addressee = text_field(500)
    scenes = text_field(500)
    reason = text_field(1000)


class LockEditForm(forms.Form):
    target = text_field()
    variants = text_field(2000)


class SuggestionForm(forms.Form):
    target = text_field()
    reason = text_field(1000)


class RuleForm(forms.Form):
    rule = forms.CharField(max_length=LONGEST_TEXT)


class GlossaryForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)


class GlossaryExportForm(forms.Form):
    file = choice_field(["csv", "xlsx"])


class RevisionSeenForm(forms.Form):
    revision_seen = number_field()


class WaiverForm(forms.Form):
    action = choice_field(["waive", "note", "save"])
    reason = text_field(1000)


class QueryForm(forms.Form):
    answer = text_field(1000)


class ReportForm(forms.Form):
    file = choice_field(["pdf", "html", "json"])
