"""The report as a page, a file and a PDF, and the pages of contracts and calls."""

import re

import pypdfium2
import pytest
from django.urls import reverse

from agents.models import Call
from agents.pipeline.accounts import accounts_of
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_translation
from review.reports.pdf import to_pdf
from studio.presenters.report import report_file
from tests.judging_kit import amending, finds, key_with, rules, standard, story
from tests.studio_kit import translate, work_until
from translation.errors import BadInput

MARKUP = '<img src="x" onerror="alert(1)"> 말장난 chơi chữ'


@pytest.fixture
def reported(work, standin):
    """A version with a declared loss, a failure and a question for the writer."""

    oil = key_with(work, "Oil")

    def lose(reply, seen):
        reply["losses"] = [{"id": oil, "note": MARKUP}]

    def rule(seen):
        reply = rules("source", at_source="writer", reason="Whose bicycle?")(seen)
        reply["rulings"][0]["route"] = "translator"
        return reply

    standin.script("translator", amending(lose))
    standin.script("auditor", finds("Flour", "bicycle"))
    standin.script("arbiter", rule)
    return standard(work, profile="thorough").version


def parts(html):
    pieces = re.split(r"<h2>([^<]*)", html)
    return dict(zip((title.strip() for title in pieces[1::2]), pieces[2::2], strict=True))


def test_the_report_puts_losses_first_and_says_what_is_simulated(reported, work, visit):
    html = visit("reviewer", work).get(reverse("report", args=[reported.pk])).text
    said = parts(html)

    assert list(said)[:9] == [
        "Losses",
        "Awaiting the producer’s confirmation",
        "Questions for the writer",
        "Gates",
        "Audit",
        "Simulated screening",
        "Simulated investors",
        "Leak test",
        "Cost, time and findings by stage",
    ]
    assert "&lt;img" in said["Losses"] and "<img" not in html
    assert "Flour hangs" in said["Losses"] and "bicycle" not in said["Losses"]
    assert "Whose bicycle?" in said["Questions for the writer"]
    assert "The pilot was not approved" in said["Awaiting the producer’s confirmation"]
    assert "not run" in said["Gates"] and "Options: One way." in said["Simulated screening"]
    links = re.findall(r'<a href="([^"]*)" aria-label="Scene', said["Audit"])
    assert len(links) == 6 and links[2] == f"/versions/{reported.pk}/#b{key_with(work, 'Flour')}"


def test_each_stage_has_its_cost_and_new_findings(reported, standin):
    accounts, total = accounts_of(reported)
    by_stage = {account.stage: account for account in accounts}
    found = {
        stage: by_stage[stage].findings for stage in ("audit", "acting", "continuity", "relay")
    }
    assert found == {"audit": 2, "acting": 0, "continuity": 0, "relay": None}
    assert by_stage["audit"].calls == 6 and by_stage["correction"].calls == 3
    assert total.calls == len(standin.seen) and total.cost == sum(a.cost for a in accounts) > 0


def test_stages_that_did_not_run_never_show_as_passed(version):
    said = parts(report_file(version))
    for stage in ("Audit", "Simulated screening"):
        assert "not run" in said[stage] and "passed" not in said[stage]
    assert "nobody looked for" in said["Losses"]


@pytest.mark.parametrize(("asks", "flagged"), [(False, True), (True, False)])
def test_a_feature_with_no_query_is_suspicious(work, standin, monkeypatch, asks, flagged):
    monkeypatch.setattr("translation.services.queries.FEATURE_PAGES", 1)
    queries = [{"block": 2, "question": "Who?"}] * asks
    standin.script("translator", amending(lambda reply, seen: reply.update(queries=queries)))
    assert ("Suspicious" in report_file(translate(work).version)) == flagged


def test_the_pdf_holds_the_report_in_all_three_scripts(reported, work, visit):
    url = reverse("download_report", args=[reported.pk])
    document = pypdfium2.PdfDocument(visit("producer", work).get(url, {"file": "pdf"}).content)
    text = " ".join(" ".join(p.get_textpage().get_text_range().split()) for p in document)
    assert all(words in text for words in ("<img", "말장난", "chữ", "Simulated investors"))
    assert sum(pypdfium2.raw.FPDFPage_GetAnnotCount(page) for page in document) == 6


def test_the_pdf_loads_no_file_that_a_page_names(tmp_path):
    (sheet := tmp_path / "a.css").write_text("p::after { content: 'LOADED' }")
    pdf = to_pdf(f'<link rel="stylesheet" href="{sheet.as_uri()}"><p>Text</p>')
    assert pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range() == "Text"


def test_without_pango_the_message_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BadInput, match=r"Pango.*HTML"):
        to_pdf("<p>Text</p>")


def test_a_calls_exact_packet_and_reply_can_be_read(version, work, visit):
    call, client = Call.objects.filter(role="translator").first(), visit("translator", work)
    assert (
        reverse("call", args=[call.pk])
        in client.get(reverse("calls", args=[call.step.run_id])).text
    )
    page = client.get(reverse("call", args=[call.pk])).text
    assert "&lt;source&gt;" in page and "Ended at block" in page


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, None),
        ({"beats-emotion": ["11"]}, "Emotion"),
        ({"beats-start": ["9999"]}, "outside this scene"),
        ({"ledger-subject": [""]}, "person or thing"),
        ({"marks-quote": ["not there"]}, "Copy it exactly"),
    ],
)
def test_a_contract_is_corrected_through_its_form(work, standin, visit, change, cause):
    version, client = standard(work).version, visit("translator", work)
    form = {"revision_seen": 1, "intent": " Hope. ", "must_survive": ["She waits.", ""]}
    form |= {
        "beats-what": ["Waiting."],
        "beats-start": [2],
        "beats-feeling": ["joy"],
        "beats-emotion": [9],
    }
    form |= {"ledger-text": ["Cracked."], "ledger-kind": ["prop"], "ledger-subject": ["lantern"]}
    form |= {
        "marks-note": ["Why"],
        "marks-kind": ["joke"],
        "marks-key": [2],
        "marks-quote": ["sleeve"],
    }

    response = client.post(reverse("correct_contract", args=[version.draft_id, 1]), form | change)

    contract = story(version).contracts[1]
    if cause:
        assert response.status_code == 400 and cause in response.text
        assert contract.intent == "Intent of 1."
    else:
        assert (contract.intent, contract.must_survive) == ("Hope.", ("She waits.",))
        assert [(beat.start, beat.emotion) for beat in contract.beats] == [(1, 9)]
        assert "Stale" in client.get(reverse("version", args=[version.pk])).text


def test_the_pilot_is_drawn_open_as_soon_as_it_is_written(work, standin, visit):
    run = start_translation(work, "ko", Order())
    work_until("approval")
    page = visit("producer", work).get(reverse("run", args=[run.pk])).text
    assert 'id="pilot" open>' in page
