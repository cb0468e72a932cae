"""The leak test's form, its page and its part of the report."""

import pytest
from django.test import Client
from django.urls import reverse

from agents.models import Evaluation
from agents.pipeline import control
from studio.presenters.report import report_file
from tests.evaluation.leak_kit import begun, leak_tested, naming
from tests.judging_kit import key_with, set_brief
from tests.studio_kit import finished, member, translate, work_until

MARKUP = '</textarea><img src="x" onerror="alert(1)"> zeppelin'


def client_of(work, role="producer"):
    client = Client()
    client.force_login(member(work, role))
    return client


def page(evaluation, role="producer"):
    response = client_of(evaluation.draft.work, role).get(
        reverse("evaluation", args=[evaluation.pk])
    )
    assert response.status_code == 200
    return response.text


def reported(version):
    html = client_of(version.translation.work).get(reverse("report", args=[version.pk])).text
    return html.split("<h2>Leak test")[1].split("<h2>")[0]


def test_the_form_starts_a_test_that_waits_for_its_estimate(version, work, standin):
    form = {"version": 1, "size": 4, "seed": 9, "plant_spoiler": "on"}

    response = client_of(work).post(reverse("start_leak", args=[version.translation_id]), form)

    evaluation = Evaluation.objects.get()
    assert response.url == reverse("run", args=[evaluation.run_id])
    assert finished(evaluation.run).status == "proposed" and not standin.seen
    control.resume(evaluation.run)
    finished(evaluation.run)
    assert evaluation.seed == 9 and "The spoiler was caught." in page(evaluation)


@pytest.mark.parametrize("form", [{}, {"version": 5}, {"version": 1, "size": 9999}])
def test_a_faulty_form_starts_nothing(version, work, form):
    response = client_of(work).post(reverse("start_leak", args=[version.translation_id]), form)

    assert response.status_code == 400 and not Evaluation.objects.exists()


def test_the_secret_is_kept_back_until_the_readers_are_done(version):
    evaluation = begun(version)
    work_until("leak_read")
    assert "zeppelin" not in page(evaluation)

    finished(evaluation.run)

    assert "zeppelin" in page(evaluation)


def test_what_models_wrote_stays_text_and_a_reviewer_gets_no_packet(version, work, standin):
    standin.script("leak_finder", naming(key_with(work, "stranger"), secret=MARKUP))

    evaluation = leak_tested(version, plant_spoiler=True)

    assert "<img" not in page(evaluation) and "&lt;img" in page(evaluation)
    assert "translating a screenplay from" in page(evaluation)
    assert "translating a screenplay from" not in page(evaluation, "reviewer")


def test_a_test_that_did_not_run_says_why_on_its_page_and_in_the_report(version, standin):
    assert "not run" in reported(version)
    standin.script("leak_grader", lambda seen: {"marks": []})

    evaluation = leak_tested(version)

    for html in (page(evaluation), reported(version)):
        assert "could be graded" in html and "chip good" not in html


def test_the_report_and_its_file_show_a_leak_without_telling_the_secret(work, standin):
    set_brief(work, member(work, "producer"), purpose="A pitch: he returns by zeppelin")
    version = translate(work).version

    evaluation = leak_tested(version)

    for html in (reported(version), report_file(version).split("<h2>Leak test")[1]):
        assert "Failed" in html and "4 of 4 readers with the packet" in html
        assert "zeppelin" not in html
    assert reverse("evaluation", args=[evaluation.pk]) in reported(version)
