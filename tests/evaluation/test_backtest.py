"""The auditor's backtest, from the order to the stored result."""

import json

import pytest
from django.test import Client
from django.urls import reverse

from agents.evaluation.backtest.defects import DEFECTS
from agents.evaluation.backtest.starting import start_backtest
from agents.evaluation.identity import AUDITING, prompts_of
from agents.evaluation.records import Setup, digest_of
from agents.models import Evaluation
from agents.pipeline import control
from agents.pipeline.errands import latest_seat
from agents.pipeline.estimates import estimate
from agents.pipeline.orders import Order
from review.models import Audit, Note
from studio import accounts
from tests.evaluation.backtest_kit import SOURCE, TRANSLATION, flagging, knowing, sample_lines
from tests.judging_kit import amending, judge
from tests.studio_kit import drain, import_script, translate
from translation.errors import BadInput
from translation.screenplay.rows import texts
from translation.services.versions import version_rows


@pytest.fixture
def good(db, standin):
    version = translate(import_script(SOURCE.read_text("utf-8"))).version
    standin.seen.clear()
    return version


@pytest.fixture
def sound(good):
    return set(texts(version_rows(good), "translation").values())


def carried_out(evaluation):
    drain()
    evaluation.run.refresh_from_db()
    control.resume(evaluation.run)
    drain()
    return evaluation.result


def backtested(version, **setup):
    return carried_out(start_backtest(version, Setup(**setup)))


def test_an_auditor_that_tells_defects_from_paraphrases_passes(good, sound, standin):
    standin.script("auditor", knowing(sound))
    notes, rows = Note.objects.count(), version_rows(good)
    result = backtested(good, seed=7)

    figures, evaluation = result.figures, result.evaluation
    assert (result.verdict, figures["planted"], figures["found"]) == ("passed", 90, 90)
    assert (figures["false_alarms"], figures["untouched_flagged"]) == (0, 0)
    assert set(figures["kinds"]) == set(DEFECTS)
    assert (evaluation.seed, result.size, result.prompts) == (7, 90, prompts_of(AUDITING))
    assert [result.model] == result.roles["auditor"]["models"]
    assert evaluation.seal.digest == digest_of(evaluation.seal.data)
    first_audit = evaluation.run.steps.filter(kind="backtest_audit").first().calls.first()
    assert evaluation.seal.created_at < first_audit.created_at
    assert (Note.objects.count(), Audit.objects.count(), version_rows(good)) == (notes, 0, rows)


def test_an_auditor_that_finds_nothing_fails(good):
    result = backtested(good, size=10)
    assert (result.verdict, result.figures["found"]) == ("failed", 0)


def test_an_auditor_that_flags_everything_fails(good, standin):
    standin.script("auditor", flagging(lambda text: True))
    result = backtested(good, size=10)
    figures = result.figures
    assert (result.verdict, figures["recall"], figures["false_alarm_rate"]) == ("failed", 1, 1)
    assert figures["untouched_flagged"] == figures["untouched"] > 0


def test_a_finding_on_the_next_block_finds_nothing(good, sound, standin):
    standin.script("auditor", knowing(sound, shift=1))
    figures = backtested(good, size=20).figures
    assert figures["found"] == 0 < figures["untouched_flagged"]


def test_an_auditor_whose_replies_cannot_be_used_fails(good, standin):
    standin.script("auditor", lambda seen: "Looks fine to me.")
    result = backtested(good, size=10)
    assert (result.verdict, result.figures["unaudited"]) == ("failed", 10)


def test_a_blind_reader_that_rates_every_beat_wrongly_raises_false_alarms(good, standin):
    def overrate(reply, seen):
        for beat in (beat for scene in reply["scenes"] for beat in scene["beats"]):
            beat["emotion"] = 10

    standin.script("auditor_blind", amending(overrate))
    figures = backtested(good, size=20).figures
    assert figures["found"] == 0 < figures["false_alarms"]


@pytest.mark.parametrize("text", [lambda was: "", lambda was: f" {was.upper()}!"])
def test_a_line_that_the_planter_left_as_it_was_is_not_counted(good, sound, standin, text):
    def decline(reply, seen):
        for line in reply["lines"]:
            line["text"] = text(line["text"].rsplit(" <", 1)[0])

    standin.script("planter", amending(decline))
    standin.script("auditor", knowing(sound))
    result = backtested(good, size=30)
    assert set(result.figures["kinds"]) == {"omission", "number", "name"}
    assert (result.verdict, result.figures["paraphrased"]) == ("inconclusive", 0)


def test_the_auditor_is_asked_as_in_a_real_audit_and_told_of_no_test(good, standin):
    backtested(good, size=10)
    in_test = {(s.role, s.system) for s in standin.seen if s.role in AUDITING}
    standin.seen.clear()
    judge(good, "audit")
    assert in_test == {(s.role, s.system) for s in standin.seen if s.role in AUDITING}
    assert len(in_test) == 2


def test_nothing_is_spent_before_the_estimate_which_grows_with_the_size(good, standin):
    small = start_backtest(good, Setup(size=10))
    drain()
    low = estimate(small.run).tokens_in[0]
    control.cancel(small.run)
    assert not standin.seen
    assert estimate(start_backtest(good, Setup()).run).tokens_in[0] > 3 * low


def test_trying_another_model_does_not_make_it_the_translation_s_own(good):
    evaluation = start_backtest(good, Setup(Order(model="claude-haiku-4-5")))
    assert evaluation.run.seat != good.seat == latest_seat(good.translation)


@pytest.mark.parametrize("setup", [{"size": 2001}, {"size": -1}, {"seed": 2**31}])
def test_a_size_or_seed_out_of_range_is_refused(good, setup):
    with pytest.raises(BadInput, match="is from"):
        start_backtest(good, Setup(**setup))
    assert not Evaluation.objects.exists()


def test_it_is_started_read_and_downloaded_in_the_browser(good, sound, standin):
    standin.script("auditor", knowing(sound))
    client = Client()
    client.force_login(accounts.owner())
    form = {"version": good.number, "size": 10, "seed": 0}
    client.post(reverse("start_backtest", args=[good.translation_id]), form)
    evaluation = Evaluation.objects.get()
    assert "No result yet" in client.get(reverse("evaluation", args=[evaluation.pk])).text

    assert "Evaluation" in client.get(reverse("run", args=[evaluation.run_id])).text

    carried_out(evaluation)
    page = client.get(reverse("evaluation", args=[evaluation.pk])).text
    assert "35 defects and as many paraphrases" in page
    assert "&lt;b&gt;Wrong." in page
    assert "10 of 10" in client.get(reverse("evaluations", args=[good.translation_id])).text
    data = client.get(reverse("download_evaluation", args=[evaluation.pk])).json()
    assert (data["seed"], data["verdict"], data["passed"]) == (0, "inconclusive", False)


def test_the_command_takes_two_files_and_keeps_its_result(process, standin):
    standin.script("auditor", knowing(sample_lines()))
    data = process.json("evaluate", "backtest", SOURCE, TRANSLATION, "--yes")
    asked = {name: data[name] for name in ("planted", "found", "recall", "false_alarm_rate")}
    assert asked == {"planted": 90, "found": 90, "recall": 1, "false_alarm_rate": 0}
    assert data["passed"] is True
    assert process.json("evaluate", "list") == [data]
    assert "90 of 90" in process.run("evaluate", "show", data["id"]).stdout


def test_the_command_fails_with_the_auditor_and_names_a_missing_file(process):
    options = ("--size", 10, "--yes", "--json")
    failed = process.run("evaluate", "backtest", SOURCE, TRANSLATION, *options, expect=1)
    assert json.loads(failed.stdout)["passed"] is False
    assert "its translation" in process.run("evaluate", "backtest", SOURCE, expect=2).stderr
