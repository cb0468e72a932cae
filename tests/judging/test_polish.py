"""The second writer, who may better a draft and can never harm or hold up the run."""

import pytest

from agents.models import Step
from agents.pipeline.estimates import estimate
from agents.pipeline.orders import Order
from agents.pipeline.plans import start_stages, start_translation
from tests.judging_kit import amending, key_with, standard
from tests.standin import Say
from tests.studio_kit import lock, row_with
from translation.errors import BadInput
from translation.services.works import translation_into

BETTER = "갈매기들이 맴돈다."


def polished(work, **order):
    return standard(work, profile="quick", on=["polish"], off=["cold_review"], **order)


def rewording(texts, losses=()):
    """A polisher with new words for some blocks, by key, which it offers in every section."""
    blocks = [{"id": key, "tries": ["가", "나"], "text": text} for key, text in texts.items()]
    return lambda seen: {"blocks": blocks, "losses": list(losses)}


def drafted(standin, key):
    requests = standin.requests("polisher")
    return next(s.blocks("translation")[str(key)] for s in requests if str(key) in s.blocks())


def test_its_words_replace_the_draft_s_and_an_empty_text_keeps_them(work, standin):
    gulls, flour = key_with(work, "Gulls"), key_with(work, "Flour")
    standin.script("polisher", rewording({gulls: BETTER, flour: "", "nonsense": "가"}))
    version = polished(work).version

    assert row_with(version, "Gulls").target.text == BETTER != drafted(standin, gulls)
    assert row_with(version, "Flour").target.marked == drafted(standin, flour)
    assert len(standin.requests("polisher")) == len(standin.requests("translator")) == 3


def test_it_follows_the_last_polisher_while_the_relay_does_not_wait(work, standin):
    standin.script("polisher", rewording({key_with(work, "Gulls"): BETTER}))
    run = polished(work)
    section = row_with(run.version, "Gulls").section

    assert BETTER in standin.requests("polisher")[section].part("previous_translation")
    assert not Step.objects.filter(kind="translate", needs__kind="polish").exists()


def test_a_line_that_a_gate_would_block_is_dropped_and_the_rest_are_kept(work, standin):
    lock(translation_into(work, "ko"), "forbidden", target="금지어")
    gulls, flour = key_with(work, "Gulls"), key_with(work, "Flour")
    standin.script("polisher", rewording({gulls: BETTER, flour: "금지어가 날린다."}))
    version = polished(work).version

    assert row_with(version, "Gulls").target.text == BETTER
    assert row_with(version, "Flour").target.marked == drafted(standin, flour)
    assert len(standin.requests("polisher")) == 3


def test_unusable_replies_leave_the_draft_and_are_recorded(work, standin):
    standin.script("polisher", lambda seen: Say("Much better now."))
    run = polished(work)

    assert run.status == "finished"
    assert row_with(run.version, "Gulls").target
    assert all(step.result["unjudged"] for step in run.steps.filter(kind="polish"))


@pytest.mark.parametrize(("declared", "note"), [(None, "A pun."), ("", ""), ("Less.", "Less.")])
def test_a_declared_loss_stands_until_the_polisher_speaks_of_it(work, standin, declared, note):
    gulls = key_with(work, "Gulls")
    loss = {"id": gulls, "note": "A pun."}
    standin.script("translator", amending(lambda reply, seen: reply.update(losses=[loss])))
    losses = [] if declared is None else [{"id": gulls, "note": declared}]
    standin.script("polisher", rewording({gulls: BETTER}, losses))

    assert row_with(polished(work).version, "Gulls").note == note
    assert any(seen.part("losses") == f"[{gulls}] A pun." for seen in standin.requests("polisher"))


def test_it_is_in_the_estimate(work, standin):
    orders = {"ko": Order(profile="quick"), "vi": Order(profile="quick", on=("polish",))}
    plain, more = (estimate(start_translation(work, *each)) for each in orders.items())
    assert more.tokens_out[0] > 2 * plain.tokens_out[0]


def test_it_cannot_be_run_on_a_finished_version(version):
    with pytest.raises(BadInput):
        start_stages(version, ["polish"])
