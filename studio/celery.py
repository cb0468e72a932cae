import os

from celery import Celery

# Celery obeys these over its configuration, and another project's broker must not get our steps.
for variable in ("CELERY_BROKER_URL", "CELERY_RESULT_BACKEND"):
    os.environ.pop(variable, None)

app = Celery("stet", include=["agents.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
