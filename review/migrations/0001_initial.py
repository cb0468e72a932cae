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
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "side",
                    models.CharField(
                        choices=[("translation", "Translation"), ("source", "Source")],
                        default="translation",
                        max_length=16,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("suspect", "Suspect"), ("naturalness", "Naturalness")],
                        max_length=16,
                    ),
                ),
                ("quote", models.TextField()),
                ("comment", models.TextField()),
                ("author_name", models.TextField()),
                ("author_role", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "lock",
                    models.ForeignKey(
                        help_text="Whose change raised it.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="translation.lock",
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
                (
                    "translation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="translation.translation",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        help_text="Where the note was first made.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="translation.version",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Anchor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("found", "Found"),
                            ("not_found", "not found in the text"),
                            ("outdated", "the quoted text has changed"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "start_key",
                    models.PositiveIntegerField(help_text="Kept when outdated.", null=True),
                ),
                ("start", models.PositiveIntegerField(default=0)),
                ("end_key", models.PositiveIntegerField(null=True)),
                ("end", models.PositiveIntegerField(default=0)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="anchors",
                        to="translation.version",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="anchors",
                        to="review.note",
                    ),
                ),
            ],
            options={
                "ordering": ["note_id"],
            },
        ),
        migrations.CreateModel(
            name="NoteEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("reply", "replied"),
                            ("resolve", "resolved this"),
                            ("dismiss", "dismissed this"),
                            ("reopen", "reopened this"),
                            ("fixed", "Fixed"),
                            ("unchanged", "Called fixed, but the text did not change"),
                            ("kept", "Stet"),
                            ("question", "Kept, with a question for you"),
                            ("unanswered", "No answer"),
                        ],
                        max_length=16,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "changed_keys",
                    models.JSONField(default=list, help_text="The blocks that an answer changed."),
                ),
                ("author_name", models.TextField()),
                ("author_role", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="review.note",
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
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="note_events",
                        to="translation.version",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section", models.PositiveIntegerField()),
                ("reviewer", models.TextField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("reads_well", "reads well"),
                            ("needs_work", "needs work"),
                            ("not_run", "not run"),
                        ],
                        max_length=16,
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                (
                    "examined",
                    models.PositiveIntegerField(help_text="How many blocks the reviewer read."),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="translation.version",
                    ),
                ),
            ],
            options={
                "ordering": ["section", "reviewer"],
            },
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("quote", ""), _negated=True), models.Q(("comment", ""), _negated=True)
                ),
                name="note_has_quote_and_comment",
            ),
        ),
        migrations.AddConstraint(
            model_name="anchor",
            constraint=models.UniqueConstraint(
                fields=("note", "version"), name="one_anchor_a_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="anchor",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("state", "found"), _negated=True),
                    models.Q(("end_key__isnull", False), ("start_key__isnull", False)),
                    _connector="OR",
                ),
                name="found_anchor_has_blocks",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(
                fields=("version", "section", "reviewer"), name="one_verdict"
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(("examined__gt", 0), ("outcome", "not_run"), _connector="OR"),
                name="examining_nothing_is_not_run",
            ),
        ),
    ]
