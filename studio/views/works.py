"""The home page, a work's page and the studio's settings."""

from django.conf import settings
from django.contrib import messages
from django.db import connection, transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from agents.engines import ENGINES, get_engine
from agents.engines.base import EFFORTS
from agents.pipeline.errands import start_planning
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from agents.stages import PROFILES, STAGES
from studio.accounts import members_of
from studio.archives import limits
from studio.archives.erasing import erase
from studio.forms import OrderForm, submitted
from studio.permissions import ABILITIES, Visit, allow, owner_only
from studio.presenters.overview import summaries
from studio.sample import create_sample
from studio.visits import news_for
from translation.errors import BadInput
from translation.formats.limits import MAX_BYTES
from translation.formats.readers import READERS
from translation.languages import LANGUAGES
from translation.models import Role, Work
from translation.phrases import phrase
from translation.screenplay.model import Kind
from translation.screenplay.text import one_line
from translation.services.memos import in_passing
from translation.services.works import translation_into, visible_to


@require_GET
def home(request: Visit) -> HttpResponse:
    works = []
    for work in visible_to(request.user):
        role = work.role_of(request.user) or Role.REVIEWER
        with in_passing():
            into = [(each, news_for(request.user, each.translation)) for each in summaries(work)]
        works.append({"work": work, "role": role, "can": ABILITIES[role], "into": into})
    context = {
        "works": works,
        "uploads": request.user.uploads.filter(work=None).only("name", "person"),
        "languages": LANGUAGES.values(),
        "suffixes": list(READERS),
        "max_bytes": MAX_BYTES,
        "max_archive_bytes": limits.MAX_BYTES,
    }
    return render(request, "home.html", context)


@require_POST
@owner_only
def add_sample(request: Visit) -> HttpResponse:
    return redirect("version", create_sample().pk)


@require_GET
@owner_only
def studio_settings(request: Visit) -> HttpResponse:
    context = {
        "engines": ENGINES.values(),
        "default": get_engine(),
        "home": settings.STET_HOME,
        "prices": settings.STET_PRICES.items(),
    }
    return render(request, "settings.html", context)


@require_GET
@allow("read", Work)
def work(request: Visit, work: Work) -> HttpResponse:
    draft = work.drafts.latest()
    context = {
        "work": work,
        "draft": draft,
        "scenes": draft.blocks.filter(kind=Kind.HEADING).count(),
        "speeches": draft.blocks.filter(kind=Kind.CHARACTER).count(),
        "summaries": summaries(work),
        "targets": [language for language in LANGUAGES.values() if language is not work.language],
        "engines": ENGINES.values(),
        "default": get_engine(),
        "efforts": EFFORTS,
        "stages": [
            (name, stage, [profile for profile in PROFILES if name in PROFILES[profile].stages])
            for name, stage in STAGES.items()
        ],
        "has_contracts": draft.contracts.exists(),
        "uploads": work.uploads.filter(person=request.user).only("name", "work"),
        "max_bytes": MAX_BYTES,
        "on_postgresql": connection.vendor == "postgresql",
        "memberships": members_of(work),
    }
    return render(request, "work.html", context)


@require_POST
@allow("translate", Work)
def translate(request: Visit, work: Work) -> HttpResponse:
    form = submitted(OrderForm, request)
    wish = form.pop("wish")
    for way in ("on", "off"):
        form[way] = [name for name in STAGES if request.POST.get(f"stage-{name}") == way]
    order = Order(**{name: value for name, value in form.items() if value not in ("", None)})
    languages = request.POST.getlist("to")
    if not languages:
        raise BadInput(phrase("Choose a language to translate into."))
    if request.POST.get("action") == "prepare":
        prepared = [translation_into(work, code) for code in languages]
        return redirect("desk", prepared[0].pk)
    if wish:
        return redirect("run", start_planning(work, languages, wish, order, request.user).pk)
    metered = get_engine(order.engine).is_metered
    with transaction.atomic():
        runs = [
            start_translation(work, code, order, request.user, estimate_first=metered)
            for code in languages
        ]
    return redirect("run", runs[0].pk) if len(runs) == 1 else redirect("work", work.pk)


@require_POST
@allow("delete", Work)
def delete(request: Visit, work: Work) -> HttpResponse:
    if one_line(request.POST.get("title", "")).casefold() != work.title.casefold():
        raise BadInput(phrase("To delete this work, type its title: {title}", title=work.title))
    remains = erase(work)
    messages.info(request, _("The work is deleted."))
    if remains.in_database_files:
        said = _(
            "The database was too busy or too full to be written anew, so its files may hold "
            "scraps of the text until it is next vacuumed."
        )
        messages.warning(request, said)
    for path in remains.backups:
        said = _("This backup could not be cleared of it. Delete the file yourself: %(path)s")
        messages.warning(request, said % {"path": path})
    return redirect("home")
