"""Marking scenes done, approving a version and delivering it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.pipeline.plans import why_busy
from studio.deliveries import pack
from studio.forms import submitted
from studio.forms.workbench import ApprovalForm, DeliveryForm, MarkForm
from studio.permissions import Visit, allow
from studio.presenters.exports import export_choices
from studio.presenters.patches import patched
from studio.presenters.signoff import readiness_of
from studio.receipts import once
from studio.views.downloads import attachment
from studio.views.lines import address_of, sheet_for
from translation.errors import Conflict
from translation.formats.options import Options
from translation.models import Approval, Delivery, Translation, Version
from translation.services import signoff
from translation.services.copies import others_copies
from translation.services.editing import line_in
from translation.services.exports import file_stem


@require_POST
@allow("translate", Translation)
def mark_scene(request: Visit, translation: Translation) -> HttpResponse:
    key, _space, digest = submitted(MarkForm, request)["scene"].partition(" ")
    signoff.mark_scene(translation, request.user, int(key), digest)
    sheet = sheet_for(request, translation)
    row = line_in(sheet.copy.rows, int(key)).row
    return patched(request, address_of(translation, row.key), sheet.around(row, row.section))


@require_GET
@allow("read", Version)
def sign_off(request: Visit, version: Version) -> HttpResponse:
    translation = version.translation
    deliveries = Delivery.objects.filter(approval__version__translation=translation)
    is_current = version.pk == translation.current_id
    context = {
        "version": version,
        "translation": translation,
        "ready": readiness_of(version),
        "busy": why_busy(version),
        "approval": Approval.objects.filter(version=version).first(),
        "others": others_copies(translation, request.user) if is_current else [],
        "deliveries": deliveries.select_related("approval__version", "person").order_by("-id"),
        **export_choices(version),
    }
    return render(request, "sign_off.html", context)


@require_POST
@allow("decide", Version)
def approve(request: Visit, version: Version) -> HttpResponse:
    form, ready = submitted(ApprovalForm, request), readiness_of(version)
    if form["seen"] != ready.stamp:
        raise Conflict(
            _("The notes, gates or locks changed since this page was drawn. Look again.")
        )
    with once(request) as receipt:
        signoff.approve_version(version, request.user, ready.outstanding, form["remark"])
        receipt.location = reverse("sign_off", args=[version.pk])
    return redirect(receipt.location)


@require_POST
@allow("decide", Version)
def deliver(request: Visit, version: Version) -> HttpResponse:
    form = submitted(DeliveryForm, request)
    recipient = signoff.checked_recipient(form["recipient"])
    if not (approval := Approval.objects.filter(version=version).first()):
        raise Conflict(_("Approve %(version)s before you deliver it.") % {"version": version})
    options = Options(form["layout"], form["paper"], recipient if form["marked"] else "")
    data = pack(version, options, since=form["since"], notes=form["notes"])
    name = f"{file_stem(version)}.zip"
    with once(request) as receipt:
        delivery = signoff.record_delivery(approval, request.user, recipient, name, data)
        receipt.location = reverse("delivery", args=[delivery.pk])
    return redirect(receipt.location)


@require_GET
@allow("download", Delivery)
def delivery(request: Visit, delivery: Delivery) -> HttpResponse:
    return attachment(delivery.parcel.name, "application/zip", bytes(delivery.parcel.data))
