"""Evaluations, and what follows from them, in the viewer's language."""

import pytest
from django.urls import reverse

from agents.evaluation.versus.consistency import Slip, outcome
from agents.models import Result
from studio.assistant.notes import add_note
from tests.evaluation.backtest_kit import flagging
from tests.evaluation.leak_kit import leak_tested
from tests.evaluation.standing_kit import backtested as recorded
from tests.evaluation.standing_kit import corrected, faulted
from tests.evaluation.test_backtest import backtested
from tests.evaluation.versus_kit import compare
from tests.language.test_pages import addresses, english_on, speaking
from tests.studio_kit import row_with
from translation.services.personas import personas_of


def pages_of(evaluation):
    return [
        *addresses("evaluations", evaluation.run.translation_id),
        *addresses("evaluation", evaluation.pk),
        *addresses("run calls", evaluation.run_id),
    ]


def test_a_backtest_shows_no_english(version, standin, visit):
    standin.script("auditor", flagging(lambda text: len(text) % 2))
    evaluation = backtested(version).evaluation

    assert english_on(pages_of(evaluation), visit("owner")) == {}


@pytest.mark.parametrize("plant_spoiler", [False, True])
def test_a_leak_test_shows_no_english(version, visit, plant_spoiler):
    evaluation = leak_tested(version, plant_spoiler=plant_spoiler)
    pages = [*pages_of(evaluation), *addresses("report", version.pk)]
    packet = evaluation.seal.data["papers"]

    assert english_on(pages, visit("owner"), packet) == {}
    assert "전달 자료에 따른 적중률" in speaking(visit("owner"), "ko").get(pages[1]).text


def test_a_comparison_shows_no_english_before_during_or_after_judging(version, visit):
    evaluation, owner = compare(version, judges="both"), visit("owner")
    before = english_on(pages_of(evaluation), owner, "standin")
    owner.post(reverse("begin_turn", args=[evaluation.pk]))
    owner.post(reverse("vote", args=[evaluation.pk]), {"pair": 1, "choice": "left"})
    ballots = [addresses("ballot", evaluation.pk, query={"pair": n})[0] for n in (2, 99)]
    during = english_on(ballots, owner)
    owner.post(reverse("end_turn", args=[evaluation.pk]))

    assert before | during | english_on(pages_of(evaluation), owner, "standin") == {}
    listed, page = (speaking(owner, "ko").get(url).text for url in pages_of(evaluation)[:2])
    assert "v1 대 기준 번역: " in listed and "개 중 0개" in page


def test_a_speech_level_is_translated_but_a_refrain_is_not(version, visit):
    result = compare(version).result
    result.figures["consistency"]["first"] |= {
        "address": outcome(2, [Slip(1, "Go.", "가.", "polite")], ""),
        "refrains": outcome(2, [Slip(1, "Go.", "가.", "Passed")], ""),
    }
    result.pk, result._state.adding = None, True
    Result.objects.bulk_create([result])

    page = speaking(visit("owner"), "ko").get(pages_of(result.evaluation)[1]).text

    assert "주로: 존댓말" in page and "주로: Passed" in page


@pytest.mark.parametrize("verdict", ["inconclusive", "failed"])
def test_an_auditors_standing_shows_no_english(work, standin, visit, verdict):
    recorded(work, verdict)
    version = faulted(work, standin).version if verdict == "failed" else corrected(work, standin)
    pages = [
        *addresses("version report sign_off", version.pk),
        *addresses("compare", version.translation_id),
        *addresses("run", version.runs.first().pk),
        *addresses("work", work.pk),
    ]
    personas = " ".join(persona.description for persona in personas_of(version.translation))

    assert english_on(pages, visit("owner"), personas) == {}


def test_an_assistants_note_shows_no_english(version, work, visit):
    owner = visit("owner")
    owner.get(reverse("version", args=[version.pk]))
    add_note(version.pk, row_with(version, "Flour").key, "Flour", "어색함", "suspect", "source")
    pages = [*addresses("home"), *addresses("version report sign_off", version.pk)]

    assert english_on(pages, owner) == {}
