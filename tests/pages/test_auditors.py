"""An auditor's standing and its corrections, wherever a person meets them."""

import json
import re

import pypdfium2
import pytest
from django.urls import reverse

from agents.evaluation.standing import to_confirm
from agents.models import Run
from agents.pipeline.errands import latest_seat
from review.models import Audit
from review.reports.pdf import to_pdf
from review.services.threads import open_threads
from studio.presenters.report import report_file
from studio.presenters.signoff import readiness_of
from tests.evaluation.standing_kit import MODEL, backtested, corrected, faulted
from tests.judging_kit import finds, judge, key_with
from tests.studio_kit import SCRIPT, drain, import_script

SAID = {
    "passed": "auditor passed its backtest",
    "failed": "auditor failed its backtest",
    "inconclusive": "auditor’s backtest inconclusive",
    "not_run": "auditor never tested",
}


def page(client, name, version):
    if name in ("compare", "work"):
        subject = version.translation if name == "compare" else version.translation.work
        return client.get(reverse(name, args=[subject.pk])).text
    return client.get(reverse(name, args=[version.pk])).text


def data_of(client, version):
    address = reverse("download_report", args=[version.pk])
    return json.loads(client.get(address, {"file": "json"}).getvalue())


def standings_in(text):
    return [verdict for verdict, said in SAID.items() if said in text]


def test_the_report_and_the_sign_off_say_how_the_auditor_stands_now(version, work, visit):
    judge(version, "audit")
    client = visit("translator", work)
    for verdict in ("not_run", "inconclusive", "passed", "failed"):
        backtested(work, verdict)
        texts = [page(client, name, version) for name in ("report", "sign_off")]
        assert list(map(standings_in, [*texts, report_file(version)])) == [[verdict]] * 3
        (auditor,) = data_of(client, version)["auditors"]
        assert auditor["standing"] == verdict.replace("not_run", "never_tested")
        assert (auditor["model"], auditor["scenes"]) == (MODEL, 6)
    assert "It found 38 of 40 planted defects (interval 83.5%–98.6%)." in texts[0]
    printed = pypdfium2.PdfDocument(to_pdf(report_file(version)))
    assert any(SAID["failed"] in each.get_textpage().get_text_range() for each in printed)


def test_a_failed_auditor_that_finds_nothing_does_not_pass_the_audit(version, work, visit):
    judge(version, "audit")
    client = visit("translator", work)
    assert data_of(client, version)["audit"]["status"] == "passed"

    backtested(work, "failed")

    assert data_of(client, version)["audit"]["status"] == "unreliable"
    assert re.search(r"<h2>Audit\s*<span[^>]*>unreliable", page(client, "report", version))
    assert readiness_of(version).outstanding["audit"] == "unreliable"


def test_an_audit_from_before_auditors_were_recorded_was_never_tested(version, work, visit):
    judge(version, "audit")
    Audit._base_manager.update(model="", prompts="")
    backtested(work, "failed", model="", prompts="")
    html = page(visit("reviewer", work), "report", version)
    assert standings_in(html) == ["not_run"] and "before Stet recorded auditors" in html


def test_a_backtest_in_another_work_counts_but_is_not_named(version, work, visit):
    judge(version, "audit")
    secret = import_script(SCRIPT.replace("The Lantern Keeper", "Unannounced"), "secret.fountain")
    link = reverse("evaluation", args=[backtested(secret, "passed").evaluation_id])
    client = visit("translator", work)

    html, data = page(client, "report", version), data_of(client, version)

    assert standings_in(html) == ["passed"] and data["auditors"][0]["backtest"]["id"] is None
    assert link not in html and "Unannounced" not in html + json.dumps(data)
    ours = reverse("evaluation", args=[backtested(work, "passed").evaluation_id])
    assert ours in page(client, "report", version)


def test_corrections_are_marked_everywhere_until_they_are_confirmed(work, standin, visit):
    version, client = corrected(work, standin), visit("translator", work)
    places = ("version", "compare", "work", "report", "sign_off")
    address = reverse("confirm_corrections", args=[version.pk])
    first, second = (each.answer.pk for each in to_confirm(version))

    def counts():
        texts = [page(client, name, version) for name in places] + [report_file(version)]
        return {tuple(re.findall(r"(\d+) corrections? to confirm", text)) for text in texts}

    assert counts() == {("2",)}
    assert page(client, "version", version).count('class="note correction') == 2
    assert page(client, "compare", version).count("To confirm") == 2
    for wrong in ("", "all", "1,2", "9" * 30):
        assert client.post(address, {"corrections": wrong}).status_code == 400

    client.post(address, {"corrections": first})

    assert counts() == {("1",)}
    assert page(client, "version", version).count('class="note correction') == 1
    (left,) = data_of(client, version)["corrections_to_confirm"]
    assert left["blocks"] == [key_with(work, "Flour")]
    client.post(address, {"corrections": f"{first} {second} "})
    assert counts() == {()} and "confirmed the correction" in page(client, "version", version)


@pytest.mark.parametrize("way", ["accept", "reject"])
def test_a_choice_in_the_comparison_decides_a_correction(work, standin, visit, way):
    version, client = corrected(work, standin), visit("translator", work)
    translation, choice = version.translation, f"{way} {key_with(work, 'Flour')}"
    client.post(reverse("choose", args=[translation.pk]), {"left": 1, "right": 2, "choice": choice})
    client.post(reverse("copy", args=[translation.pk]), {"action": "save"})

    (left,) = to_confirm(translation.versions.get(number=3))

    assert left.keys == [key_with(work, "Gulls")]


def test_an_approval_records_the_corrections_that_nobody_confirmed(work, standin, visit):
    version, client = corrected(work, standin), visit("producer", work)
    seen = {"seen": readiness_of(version).stamp}
    client.post(reverse("approve_version", args=[version.pk]), seen)
    assert "2 corrections were not confirmed." in page(client, "sign_off", version)


def test_another_model_audits_again_what_a_failed_one_read(work, standin, visit):
    backtested(work, "failed")
    version, client = faulted(work, standin).version, visit("translator", work)
    address = reverse("reaudit", args=[version.pk])
    for name in ("version", "work", "report"):
        assert "#reaudit" in page(client, name, version)
    assert data_of(client, version)["findings"][0]["auditor_failed"]
    refused = client.post(address, {"model": ""})
    assert refused.status_code == 400 and "Choose another model" in refused.text
    standin.script("auditor", finds("Flour", once=True))

    client.post(address, {"model": "claude-sonnet-5-6"})
    client.post(reverse("resume", args=[Run.objects.last().pk]))
    drain()

    (auditor,) = data_of(client, version)["auditors"]
    assert (auditor["model"], auditor["standing"]) == ("claude-sonnet-5-6", "never_tested")
    assert [each.anchor.start_key for each in open_threads(version)] == [key_with(work, "Flour")]
    assert latest_seat(version.translation) == version.seat
    assert client.post(address, {"model": "claude-sonnet-5-6"}).status_code == 409

    # The version's own model still fails, so what it makes of the revision is not weighed.
    standin.script("auditor", finds("Flour", "charity"))
    child = judge(version, "correction").sequels.get().version
    assert [each.keys for each in to_confirm(child)] == [[key_with(work, "Flour")]]


def test_a_work_with_a_backtest_and_a_confirmation_can_be_deleted(work, standin, visit):
    version, client = corrected(work, standin), visit("owner", work)
    backtested(work, "inconclusive")
    confirmed = {"corrections": to_confirm(version)[0].answer.pk}
    client.post(reverse("confirm_corrections", args=[version.pk]), confirmed)
    assert len(to_confirm(version)) == 1

    client.post(reverse("delete_work", args=[work.pk]), {"title": work.title})

    assert not Run.objects.exists() and not Audit.objects.exists()
