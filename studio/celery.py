import os
from typing import Any

from celery import Celery
from celery.signals import worker_init

# Celery obeys these over its configuration, and another project's broker must not get our steps.
for variable in ("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"):
    os.environ.pop(variable, None)
# `celery -A studio worker` starts here, and not in studio.cli.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")

app = Celery("stet", include=["agents.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@worker_init.connect
def _join_the_team(sender: Any, **_: Any) -> None:
    if isinstance(sender, app.Worker):
        from studio.team_worker import prepare

        prepare(sender)
