import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("translation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "attempt",
                    models.PositiveIntegerField(help_text="How often it had been sent back."),
                ),
                ("digest", models.CharField(max_length=64)),
                ("role", models.CharField(max_length=32)),
                ("requested_model", models.CharField(blank=True, max_length=200)),
                ("requested_effort", models.CharField(blank=True, max_length=16)),
                ("system", models.TextField()),
                ("prompt", models.TextField()),
                ("schema", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Response",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("stop", models.CharField(max_length=16)),
                ("model", models.TextField(blank=True)),
                ("effort", models.CharField(blank=True, max_length=16)),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("cache_read_tokens", models.PositiveIntegerField(default=0)),
                ("cache_write_tokens", models.PositiveIntegerField(default=0)),
                (
                    "cost",
                    models.DecimalField(
                        decimal_places=6,
                        help_text="US dollars, if the price is known.",
                        max_digits=12,
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "call",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="response",
                        to="agents.call",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("engine", models.CharField(max_length=32)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("paused", "Paused"),
                            ("cancelled", "Cancelled"),
                            ("finished", "Finished"),
                        ],
                        default="active",
                        max_length=16,
                    ),
                ),
                ("message", models.TextField(blank=True, help_text="Why the run is paused.")),
                (
                    "out_dir",
                    models.TextField(blank=True, help_text="Where a command still owes its files."),
                ),
                (
                    "reserved_until",
                    models.DateTimeField(
                        help_text="While a command works on its own run, the server leaves it alone.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        help_text="The new version becomes current only if this one still is.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="translation.version",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="translation.seat",
                    ),
                ),
                (
                    "translation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="translation.translation",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="translation.version",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("section", models.PositiveIntegerField(default=0)),
                (
                    "interactive",
                    models.BooleanField(default=False, help_text="Someone is waiting: goes first."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("blocked", "waiting for earlier steps"),
                            ("ready", "Ready"),
                            ("queued", "claimed and handed to Celery"),
                            ("running", "Running"),
                            ("parked", "waiting for a pasted reply"),
                            ("stuck", "sent back too often, and waiting for a person"),
                            ("done", "Done"),
                        ],
                        default="blocked",
                        max_length=16,
                    ),
                ),
                ("claim", models.UUIDField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("not_before", models.DateTimeField(null=True)),
                (
                    "failures",
                    models.PositiveIntegerField(
                        default=0, help_text="Transient failures in a row."
                    ),
                ),
                (
                    "lenient",
                    models.BooleanField(default=False, help_text="Keep what is usable and go on."),
                ),
                ("message", models.TextField(blank=True)),
                (
                    "inputs",
                    models.JSONField(
                        default=dict, help_text="Fixed once, so a rerun asks the same."
                    ),
                ),
                (
                    "result",
                    models.JSONField(
                        help_text="While stuck, the reply that was refused.", null=True
                    ),
                ),
                ("needs", models.ManyToManyField(related_name="needed_by", to="agents.step")),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="agents.run",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="call",
            name="step",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="agents.step"
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["status"], name="agents_step_status_9bc0d7_idx"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status__in", ["queued", "running"]), _negated=True),
                    models.Q(("claim__isnull", False), ("lease_until__isnull", False)),
                    _connector="OR",
                ),
                name="claimed_step_has_a_lease",
            ),
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=models.UniqueConstraint(
                fields=("step", "attempt", "digest"), name="call_made_once"
            ),
        ),
    ]
