from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from studio import health
from studio.permissions import Visit


@login_not_required
@require_safe
def show(request: Visit) -> HttpResponse:
    """The owner gets the page. Anyone else learns only which of the services are down."""
    checks = health.services(served=True)
    missing = health.failed(checks)
    # Sessions are in the database. And only without it should a proxy stop sending readers here.
    unusable = "database" in missing
    if unusable or not request.user.is_superuser:
        return JsonResponse(
            {"ok": not missing, "missing": missing}, status=503 if unusable else 200
        )
    checks += health.surroundings()
    wanting = [check for check in checks if check.status in ("failed", "warning")]
    context = {"checks": checks, "wanting": wanting, "failed": health.failed(checks)}
    return render(request, "health.html", context)
