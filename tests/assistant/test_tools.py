"""Reading, gates, rules and notes. The server is a real process on the tests' own database."""

import json
import os
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from agents.pipeline import control
from agents.pipeline.plans import start_revision
from review.models import Note
from review.services.notes import respond
from studio import accounts
from studio.assistant.paging import PAGE_CHARACTERS
from studio.sample import create_sample
from tests.assistant.kit import connected
from tests.gates.subjects import SAMPLE
from tests.studio_kit import author, finished, rewording, row_with, translate
from tests.workbench.kit import Editor
from translation.errors import Conflict
from translation.services.versions import version_rows

SOURCE, KOREAN = str(SAMPLE / "vi.fountain"), str(SAMPLE / "ko.fountain")
RULES = [{"type": "forbidden", "text": "아빠"}]
READING = {
    *("list_works", "list_versions", "read_file", "read_draft", "read_version"),
    *("gate_files", "gate_version", "validate_rules"),
    *("list_notes", "list_requests", "get_request"),
}


@pytest.fixture(scope="module")
def assistant(django_db_setup, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    environment, name = {**os.environ, "STET_HOME": str(home)}, connection.settings_dict["NAME"]
    if url := os.environ.get("STET_TEST_DATABASE_URL"):
        environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{name}").geturl()
    else:
        (home / "stet.sqlite3").symlink_to(name)
    with connected(environment, home) as assistant:
        yield assistant


pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def sample():
    return create_sample()


@pytest.fixture
def remark(sample):
    row = next(row for row in version_rows(sample) if "아무도 없는데" in row.target.text)
    place = {"version_id": sample.pk, "block_id": row.key, "quote": "아무도 없는데"}
    return {**place, "comment": "<b>Stiff</b> {0} %s", "kind": "naturalness"}


def test_the_list_of_tools_is_closed(assistant):
    tools = assistant.tools()

    assert set(tools) == READING | {"add_note", "answer_request"}
    assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == READING
    assert "Unknown tool" in assistant.error("approve_locks")


def test_no_tool_changes_a_lock_or_a_version(assistant, sample, remark):
    def stored():
        with connection.cursor() as cursor:
            tables = connection.introspection.table_names(cursor)
            return {t: cursor.execute(f'SELECT * FROM "{t}"').fetchall() for t in tables}

    before = stored()
    assistant.call("list_works")
    assistant.call("list_requests")
    assistant.call("list_versions", translation_id=sample.translation_id)
    assistant.call("read_draft", draft_id=sample.draft_id)
    assistant.call("read_file", path=SOURCE)
    assistant.call("gate_files", source=SOURCE, translation=KOREAN)
    assistant.call("validate_rules", rules=RULES)
    for tool in ("read_version", "gate_version", "list_notes"):
        assistant.call(tool, version_id=sample.pk)
    assert stored() == before

    assistant.call("add_note", **remark)
    changed = {table for table, rows in stored().items() if rows != before[table]}
    assert changed == {"review_note", "review_anchor"}


def test_a_version_is_found_from_the_list_of_works_and_read_whole(assistant, sample):
    (work,) = assistant.call("list_works")["works"]
    (translation,) = work["translations"]
    (version,) = assistant.call("list_versions", translation_id=translation["id"])["versions"]
    assert (version["id"], version["current"]) == (translation["current_version_id"], True)

    pages = assistant.pages("read_version", version_id=version["id"])
    draft = assistant.pages("read_draft", draft_id=work["drafts"][0]["id"])

    rows = version_rows(sample)
    assert [(b["id"], b["source"], b["translation"]) for p in pages for b in p["blocks"]] == [
        (row.key, row.source.shown, row.target.shown) for row in rows
    ]
    assert [b["source"] for p in draft for b in p["blocks"]] == [row.source.shown for row in rows]
    assert (pages[0]["from"], pages[0]["to"]) == ("vi", "ko")


def test_a_long_file_comes_in_pages_that_add_up_to_what_read_gives(assistant, process):
    scenes = (f"INT. ROOM {n} - DAY\n\nANA\nThe clock is not right.\n\n" for n in range(200))
    path = process.file("long.fountain", "".join(scenes))

    pages = assistant.pages("read_file", path=str(path))

    assert len(pages) > 2
    assert max(len(json.dumps(page)) for page in pages) < 1.1 * PAGE_CHARACTERS
    assert [b for page in pages for b in page["blocks"]] == process.json("read", path)["blocks"]


def test_the_gates_on_files_say_what_the_gate_command_says(assistant, process):
    command = process.run("gate", SOURCE, KOREAN, "--rules", json.dumps(RULES), "--json", expect=1)

    report = assistant.call("gate_files", source=SOURCE, translation=KOREAN, rules=RULES)

    assert report == {**json.loads(command.stdout), "warnings": []}
    statuses = {gate["name"]: gate["status"] for gate in report["gates"]}
    assert [statuses[n] for n in ("numbers", "rules", "locks")] == ["passed", "failed", "not_run"]


def test_a_glossary_is_enforced(assistant, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("source,target,kind\n,아빠,forbidden\n", "utf-8")

    report = assistant.call("gate_files", source=SOURCE, translation=KOREAN, glossary=str(glossary))

    (locks,) = (gate for gate in report["gates"] if gate["name"] == "locks")
    assert {finding["quote"] for finding in locks["findings"]} == {"아빠"}


def test_a_stored_versions_finding_names_its_block(assistant, work, standin):
    standin.script("translator", rewording("Oil costs", "기름은 이제 한 통에 50 크라운이야."))
    run = translate(work)
    control.go_on_with_gaps(run)
    version = finished(run).version

    report = assistant.call("gate_version", version_id=version.pk)

    gates = {gate["name"]: gate for gate in report["gates"]}
    assert gates["rules"]["status"] == "not_run"
    found = {finding["block_id"] for gate in gates.values() for finding in gate["findings"]}
    assert row_with(version, "Oil costs").key in found


def test_rules_are_explained_whether_they_come_as_a_list_or_as_text(assistant):
    listed, text = (assistant.call("validate_rules", rules=r) for r in (RULES, json.dumps(RULES)))

    assert listed == text
    assert "아빠" in listed["rules"][0]["meaning"]


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ({"type": "forbiden", "text": "아빠"}, "forbiden"),
        ({"type": "forbidden", "text": "아빠", "unless": "sung"}, "unless"),
        ({"type": "forbidden"}, "text"),
    ],
)
def test_an_unknown_rule_is_an_error_that_names_it(assistant, rule, named):
    rules = [*RULES, rule]
    assert named in assistant.error("validate_rules", rules=rules)
    assert named in assistant.error("gate_files", source=SOURCE, translation=KOREAN, rules=rules)


def test_a_misspelt_argument_is_an_error_and_not_a_pass(assistant):
    error = assistant.error("gate_files", source=SOURCE, translation=KOREAN, rule=RULES)
    assert "no argument “rule”" in error


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("read_version", {"version_id": 10**30}, "There is no version"),
        ("read_draft", {"draft_id": -1}, "There is no draft"),
        ("list_versions", {"translation_id": 0}, "There is no translation"),
        ("list_requests", {"run_id": 0}, "There is no run"),
        ("list_notes", {"version_id": "the first"}, "valid integer"),
        ("list_works", {"start": 5}, "past the end"),
        ("read_file", {"path": "missing.fountain"}, "Cannot read"),
        ("read_file", {"path": "."}, "not an ordinary file"),
        ("read_file", {"path": SOURCE, "language": "xx"}, "xx"),
        ("validate_rules", {"rules": "Never say dad."}, "JSON"),
    ],
)
def test_bad_input_is_explained(assistant, tool, arguments, said):
    assert said in assistant.error(tool, **arguments)


def test_a_note_is_shown_in_the_reader_as_the_assistants(assistant, sample, remark):
    added = assistant.call("add_note", **remark)

    assert added["author"] == {"name": "Assistant", "role": "connected model", "person": False}
    assert (added["anchor"], added["block_id"]) == ("found", remark["block_id"])
    assert assistant.call("list_notes", version_id=sample.pk)["notes"][-1] == added
    client = Client()
    client.force_login(accounts.owner())
    page = client.get(reverse("note", args=[added["id"]]), follow=True).text
    assert '<span class="author">Assistant</span> · connected model' in page
    assert "&lt;b&gt;Stiff&lt;/b&gt; {0} %s" in page


def test_a_note_does_not_open_a_persons_words_to_the_reviser(assistant, version):
    editor = Editor(version)
    editor.write("Flour", "밀가루가 공기에 떠 있다.")
    edited = editor.save()
    place = {"version_id": edited.pk, "block_id": row_with(edited, "Flour").key, "quote": "밀가루"}

    assistant.call("add_note", **place, comment="Rewrite this.", kind="suspect")

    with pytest.raises(Conflict, match="Every open note is a model’s"):
        start_revision(edited)


def test_a_note_may_be_on_the_source(assistant, sample, remark):
    (row,) = (row for row in version_rows(sample) if row.key == remark["block_id"])
    added = assistant.call("add_note", **remark | {"side": "source", "quote": row.source.text})
    assert (added["side"], added["anchor"]) == ("source", "found")


def test_what_a_person_dismissed_is_listed_so_and_cannot_be_said_again(assistant, sample, remark):
    note = Note.objects.get(pk=assistant.call("add_note", **remark)["id"])
    respond(sample, note, "dismiss", author(sample.translation.work), "It is meant.")

    listed = assistant.call("list_notes", version_id=sample.pk)["notes"][-1]
    still_open = assistant.call("list_notes", version_id=sample.pk, only_open=True)["notes"]

    assert (listed["status"], listed["events"][0]["text"]) == ("dismissed", "It is meant.")
    assert len(still_open) == 6
    assert "already says this, and is dismissed" in assistant.error("add_note", **remark)


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"quote": "없는 말이다"}, "does not have that quote"),
        ({"quote": "누굴 기다리는데요?"}, "does not have that quote"),
        ({"block_id": 10**30}, "not in this version"),
        ({"comment": " "}, "needs a quote and a comment"),
        ({"offset": 10**30}, "less than or equal"),
        ({"kind": "praise"}, "suspect"),
        ({"author": "The producer"}, "no argument “author”"),
    ],
)
def test_a_bad_note_is_refused_and_leaves_nothing(assistant, remark, changed, said):
    assert said in assistant.error("add_note", **remark | changed)
    assert Note.objects.count() == 6
