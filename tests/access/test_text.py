"""What people, files and models say stays text on every page and in every download."""

import csv
import io
import threading
from email.message import Message
from http.server import BaseHTTPRequestHandler, HTTPServer

import openpyxl
import pypdfium2
import pytest
from defusedxml import ElementTree
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from agents.roles import ROLES
from review.reports.pdf import to_pdf
from review.services.notes import Author, Remark, add_note, respond
from studio import accounts
from studio.views.downloads import attachment
from tests.access.crawling import Tags, crawl, downloads_of, route_of, unpacked
from tests.access.every_role import ask_the_rest
from tests.drafts.kit import new_draft
from tests.judging_kit import finds, set_brief, standard
from tests.pages.test_access import RULES
from tests.pages.test_sign_off import approve
from tests.studio_kit import (
    SCRIPT,
    import_script,
    lock,
    member,
    revise,
    rewording,
    row_with,
    translate,
)
from tests.workbench.kit import Editor
from translation.services import pairings, uploads
from translation.services.queries import answer_query

MARK = """<x-y>" x-y="' x-y='&x;{x}%s"""
"""Unescaped, it opens an element, leaves either kind of attribute, and breaks XML or a format."""
FORMULA = f"=X(){MARK}"
HOSTILE = (
    SCRIPT.replace("Keeper", f"Keeper {MARK}\nAuthor: {MARK}")
    .replace("BAKERY", f"BAKERY {MARK}")
    .replace("BAKER\n", f"@BAKER {MARK}\n({MARK})\n")
    .replace("into radio", f"into {MARK}")
    .replace("warm air", f"warm {MARK} air")
    .replace("CUT TO:", f"> CUT {MARK} TO:\n\n# {MARK}\n\n= {MARK}\n\n[[{MARK}]]")
)
# These must repeat something in the request.
COPIED = ("quote", "source_quote", "translation_quote", "source", "to", "subject", "rules")


def marked(value, schema, root, name=""):
    """The reply, with the mark after everything that the model may word as it likes."""
    if "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    if isinstance(value, dict):
        return {k: marked(v, schema["properties"][k], root, k) for k, v in value.items()}
    if isinstance(value, list):
        return [marked(each, schema["items"], root, name) for each in value]
    is_free = isinstance(value, str) and "enum" not in schema and name not in COPIED
    return f"{value} {MARK}" if is_free and value and not value.isdigit() else value


def hostile_model(seen):
    reply = finds("Flour", once=True)(seen) if seen.role == "auditor" else seen.usual_reply()
    if seen.role == "translator":
        key = reply["blocks"][-1]["id"]
        reply["losses"] = [{"id": key, "note": "=Lost"}]
        reply["queries"] = [{"block": key, "question": "Who?"}]
    return marked(reply, seen.schema, seen.schema)


def is_markup(html):
    named = (name for tag, attributes in Tags(html).found for name in (tag, *attributes))
    return "<x-y" in html.lower() or "x-y" in named


@pytest.mark.parametrize("html", ["<p>{}</p>", '<p title="{}">', "<p title='{}'>"])
def test_the_check_sees_a_value_that_is_left_partly_unescaped(html):
    assert is_markup(html.format(MARK.replace("<", "&lt;") if "title" in html else MARK))


def test_nothing_becomes_markup_a_formula_or_a_header(db, standin, visit):
    for role in ROLES:
        standin.script(role, hostile_model)
    owner, work = visit("owner"), import_script(HOSTILE, f"{FORMULA}\r\nX-Y: 1.fountain")
    person = member(work, "producer", FORMULA)
    set_brief(work, person, purpose=MARK, adviser=MARK)
    first = standard(work, profile="thorough").version
    translation, row = first.translation, row_with(first, "Flour")
    author = Author(person.name, "producer", person)
    note = add_note(first, Remark(MARK, FORMULA, "suspect", row.key), author)
    respond(first, note, "reply", author, FORMULA)
    answer_query(translation.queries.first(), MARK, person)
    lock(translation, "term", FORMULA, FORMULA, reason=FORMULA)
    revise(first, instruction=MARK)
    editor, other = Editor(first, FORMULA + "!"), Editor(first, MARK)
    editor.write("Gulls", f"갈매기 {MARK}", FORMULA)
    other.write("Gulls", f"새 {MARK}")
    version = editor.save()
    asked, evaluations = ask_the_rest(version, "Flour", f"Never write “{MARK}”.")
    approve(owner, version)
    delivered = owner.post(reverse("deliver", args=[version.pk]), {"recipient": MARK, "marked": 1})
    standin.script("translator", rewording("Oil costs", f"기름은 50 {MARK}"))
    stuck = translate(import_script(HOSTILE)).steps.get(status="stuck")
    files = [
        uploads.receive(accounts.owner(), f"{MARK}.fountain", text.encode(), work=work, purpose=to)
        for to, text in [
            ("draft", f"INT. {MARK} - DAY\n\nIt is something else entirely."),
            ("translation", f"S#1. 등대 {MARK} - 밤\n\n마라가 등을 {MARK} 소매로 닦는다."),
        ]
    ]
    pairings.start(files[1])
    draft = new_draft(work, HOSTILE.replace("hangs", f"{MARK} falls"))
    owner.post(reverse("begin_turn", args=[evaluations[-1].pk]))
    ballot = owner.get(reverse("ballot", args=[evaluations[-1].pk]))
    owner.post(reverse("end_turn", args=[evaluations[-1].pk]))

    def at(names, *arguments, **query):
        return [reverse(name, args=arguments, query=query) for name in names.split()]

    starts = [
        *downloads_of(version, notes="on", with_source="on", watermark=MARK),
        delivered.url,
        *at("signed_out password health", next=MARK),
        accounts.new_link(person),
        *at("version report gaps export exchange lock_change", first.pk),
        *at("search", translation.pk, q=MARK, replacing="on", replacement=MARK),
        *at("line line_history", translation.pk, row_with(first, "Gulls").key),
        *at("export_work", work.pk),
        *at("current", translation.pk),
        *at("note", note.pk),
        *at("original contracts", first.draft_id),
        *at("draft_changes", draft.pk),
        *at("preview unrelated_draft", files[0].pk),
        *at("preview pairing pairing_summary", files[1].pk),
        *at("download_baseline", evaluations[-1].pk),
        *at("stuck", stuck.pk),
        *(url for step in asked for url in at("asked", step.pk)),
        *(url for each in evaluations for url in at("evaluation download_evaluation", each.pk)),
        *(url for run in translation.runs.all() for url in at("run", run.pk)),
    ]
    responses = crawl(owner, starts) | {ballot.request["PATH_INFO"]: ballot}
    theirs = Client()
    theirs.force_login(other.person)
    invite = {"name": FORMULA, "role": "reviewer", "ask_if_known": ""}
    elsewhere = import_script(SCRIPT)
    others = [
        theirs.get(reverse("version", args=[version.pk])),
        theirs.get("/password/"),
        Client().post("/sign-in/", {"name": MARK, "password": MARK}),
        owner.post(reverse("invite", args=[elsewhere.pk]), invite),
        owner.post(reverse("renew_link", args=[person.memberships.get().pk])),
        owner.post(reverse("delete_work", args=[work.pk])),
        owner.post("/uploads/", {"file": SimpleUploadedFile(f"{MARK}.{MARK}", b"\0\1")}),
    ]

    shown = {route_of(url) for url, each in responses.items() if each.status_code < 400}
    assert {name for name, (method, *_) in RULES.items() if method == "get"} - shown == set()
    assert [each.request["PATH_INFO"] for each in others if is_markup(each.text)] == []
    assert all("&lt;x-y" in each.text for each in others)
    checked = set()
    for address, response in responses.items():
        assert not response.has_header("X-Y") and response["X-Content-Type-Options"] == "nosniff"
        if response["Content-Type"].startswith("text/html"):
            assert not is_markup(response.text), address
        elif response.status_code == 200:
            assert response["Content-Disposition"].startswith("attachment; filename"), address
            checked.add(check_file(address, response))
    assert checked >= {"csv", "xlsx", "docx", "pdf", "fdx", "xlf", "tmx", "zip"}


def check_file(address, response):
    """Returns the kind of file, if it has the text that could have gone wrong."""
    kind = response["Content-Disposition"].strip('"').rpartition(".")[2]
    parts = dict(unpacked(kind, response.content))
    for name, data in parts.items():
        if name.endswith(("xml", "rels", "fdx", "xlf", "tmx")):
            for element in ElementTree.fromstring(data).iter():
                assert "x-y" not in f"{element.tag} {list(element.attrib)}".lower(), address
        elif name.endswith("html"):
            assert not is_markup(data.decode()), address
        elif name.endswith("pdf"):
            assert b"<x-y>" in data.lower(), address
    if kind == "csv":
        cells = [c for row in csv.reader(io.StringIO(response.content.decode())) for c in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells), address
        return f"'{FORMULA}" in cells and kind
    if kind == "xlsx":
        sheet = openpyxl.load_workbook(io.BytesIO(response.content)).active
        assert not any(cell.data_type == "f" for row in sheet for cell in row), address
        return any(FORMULA in row for row in sheet.values) and kind
    return any(b"x-y" in data.lower() for data in parts.values()) and kind


@pytest.mark.parametrize("name", ['a"; x="y', "a\r\nX-Y: 1", "a\n", "대본\r\n.pdf", "a\\"])
def test_a_file_name_stays_inside_its_header(name):
    header = Message()
    header["Content-Disposition"] = attachment(name, "text/plain", b"")["Content-Disposition"]

    assert header.get_filename() == " ".join(name.split())
    assert len(header.get_params(header="Content-Disposition")) == 2


def test_the_pdf_maker_loads_no_file_and_asks_no_server(tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    (tmp_path / "a.css").write_text("p::after { content: 'LOADED' }")
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="20">'
        '<text y="15">LOADED</text></svg>'
    )
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        html = "".join(
            f'<link rel="stylesheet" href="{at}/a.css"><link rel="attachment" href="{at}/a.css">'
            f'<style>@import "{at}/a.css"; @font-face {{ font-family: f; src: url({at}/a.ttf) }}'
            f"p {{ font-family: f; background: url({at}/a.svg) }}</style>"
            f'<img src="{at}/a.svg"><object data="{at}/a.svg"></object><embed src="{at}/a.svg">'
            f'<svg><image href="{at}/a.svg"/><use href="{at}/a.svg#a"/></svg>'
            f'<a rel="attachment" href="{at}/a.css"></a>'
            for at in (tmp_path.as_uri(), f"http://127.0.0.1:{server.server_port}")
        )
        pdf = pypdfium2.PdfDocument(to_pdf(f"{html}<p>Text</p>"))
        server.shutdown()

    text = pdf[0].get_textpage().get_text_range()
    assert (text.strip(), pdf.count_attachments(), asked) == ("Text", 0, [])
