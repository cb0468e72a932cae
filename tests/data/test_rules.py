"""What keeps archives whole as the models change."""

from django.apps import apps
from django.db import connection

from agents.pipeline.steps import STEPS
from studio.archives import references, rules
from tests.data import kit
from tests.data.production import produce
from translation.models import Version
from translation.services.gating import gate_report

TABLES = {m._meta.label_lower: m for m in apps.get_models(include_auto_created=True)}

JSON_WITHOUT_IDS = {
    "agents.call": {"schema"},
    "agents.evaluation": {"options"},
    "agents.result": {"roles"},
    # A backtest's seal has a contract's id, as a record that nothing looks up.
    "agents.seal": {"data"},
    "review.appraisal": {"reasons"},
    "review.audit": {"reading", "points"},
    "review.noteevent": {"changed_keys"},
    "review.objection": {"keys"},
    "review.probe": {"options"},
    "translation.analysis": {"data"},
    "translation.approval": {"outstanding"},
    "translation.block": {"spans", "extensions"},
    "translation.contract": {"data"},
    "translation.draft": {"intake", "descent"},
    "translation.edit": {"changes"},
    "translation.entry": {"spans", "extensions", "structure"},
    "translation.examination": {"results"},
    "translation.glossary": {"entries"},
    "translation.lock": {"variants", "exceptions", "scope", "alternatives", "back_translations"},
    "translation.rule": {"data"},
    "translation.scenemark": {"blocks"},
    "translation.seat": {"reviewers", "stages"},
    "translation.upload": {"script"},
    "translation.version": {"relocked", "bases"},
}


def test_every_table_has_one_rule():
    ruled = [*rules.LEFT_OUT, *rules.STUDIO_ONLY, rules.PEOPLE, *rules.PATHS_TO_WORK]

    assert [label for label in TABLES if ruled.count(label) != 1] == []


def test_a_works_rows_point_only_at_tables_that_go_with_it():
    for label in rules.PATHS_TO_WORK:
        related = (f.related_model for f in TABLES[label]._meta.concrete_fields if f.is_relation)
        assert {each._meta.label_lower for each in related} <= {*rules.PATHS_TO_WORK, rules.PEOPLE}


def test_every_json_field_has_its_ids_listed_or_is_known_to_have_none():
    for label in rules.PATHS_TO_WORK:
        fields = TABLES[label]._meta.concrete_fields
        listed = {path.split(".")[0] for path in references.IN_ROWS.get(label, ())}
        stored = {field.name for field in fields if field.get_internal_type() == "JSONField"}
        assert stored == listed | JSON_WITHOUT_IDS.get(label, set()), label
    assert references.IN_STEPS.keys() <= STEPS.keys()


def _with_ids(value, new):
    """Whatever looks like one of these ids is changed, wherever it is."""
    if isinstance(value, dict):
        return {_with_ids(key, new): _with_ids(item, new) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item, new) for item in value]
    return type(value)(new[str(value)]) if str(value) in new else value


def test_an_import_is_the_same_work_with_every_id_changed(db, standin):
    # Each table counts in a range of its own, so an id is known by its look.
    with connection.cursor() as cursor:
        for place, label in enumerate(rules.PATHS_TO_WORK, 700):
            name = TABLES[label]._meta.db_table
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, place << 17])
            else:
                cursor.execute(f"ALTER TABLE {name} ALTER id RESTART {place << 17}")
    work = produce(standin)
    kit.evaluate(work)
    first = Version.objects.first()
    first.precedent_uses.create(precedent=first.translation.precedents.get())
    before = kit.contents()
    assert [label for label in rules.PATHS_TO_WORK if not before[label]] == []
    assert references.IN_STEPS.keys() <= {step["kind"] for step in before["agents.step"]}

    copy = kit.imported(kit.exported(work)).work

    after = kit.contents()
    added = {label: after[label][len(rows) :] for label, rows in before.items()}
    assert all(after[label][: len(rows)] == rows for label, rows in before.items())
    copied = rules.PATHS_TO_WORK.keys() - {rules.MEMBERS}
    assert {label for label, rows in added.items() if rows} == copied
    new = {
        str(old["id"]): row["id"]
        for label in copied
        for old, row in zip(before[label], added[label], strict=True)
    }
    for label in copied:
        for old, row in zip(before[label], added[label], strict=True):
            expected = _with_ids(old, new)
            if label == "agents.seal":
                expected["data"] = old["data"]
            if label == "translation.examination":
                expected["standards"] = row["standards"]
            if label == "agents.run" and old["status"] == "active":
                expected |= {"status": "paused", "message": row["message"]}
            assert row == expected, label

    def stale(each):
        written = Version.objects.filter(translation__work=each).exclude(frozen_at=None)
        return [gate_report(version).stale for version in written]

    assert stale(copy) == stale(work) and set(stale(work)) == {True, False}
