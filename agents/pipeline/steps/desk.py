"""Errands for the producer's desk, which write no version."""

from agents.calls import Unanswerable, ask
from agents.packets.locks import Explainable, ExplainerPacket, RulePacket
from agents.pipeline.claims import Claim
from agents.pipeline.relay import brief_for, pinned_standards
from agents.roles.base import Malformed
from agents.roles.explainer import EXPLAINER
from agents.roles.rule_compiler import RULE_COMPILER
from translation.errors import BadInput
from translation.gates.rules import vocabulary
from translation.models import Lock
from translation.phrases import phrase
from translation.screenplay.brief import reader_of
from translation.screenplay.text import one_line
from translation.services.drafts import cast_of
from translation.services.locks import set_explanation
from translation.services.rules import propose_rules


def explain(claim: Claim) -> None:
    standards = pinned_standards(claim)
    locks = tuple(Explainable(**stored) for stored in claim.step.inputs["locks"])
    try:
        packet = ExplainerPacket(brief_for(claim.step, standards.brief), locks)
        items = {item.id: item for item in ask(claim, EXPLAINER, packet).items}
    except (Unanswerable, Malformed) as error:
        failed = phrase("{count} locks were not explained.", count=len(locks))
        claim.finish({"remark": f"{failed} {error}"})
        return
    with claim.finishing():
        sent = {lock.id: lock for lock in locks}
        for lock in claim.step.run.translation.locks.filter(pk__in=sent):
            if (item := items.get(str(lock.pk))) and _is_as_sent(lock, sent[lock.pk]):
                meanings = {one_line(s.text): one_line(s.back_translation) for s in item.spellings}
                set_explanation(lock, item.reason, item.query, meanings, reader_of(standards.brief))


def _is_as_sent(lock: Lock, sent: Explainable) -> bool:
    """Otherwise the explanation is of another wording, or comes after the decision."""
    now = (lock.target, *lock.alternatives, lock.reason, lock.query)
    return lock.is_waiting and now == (*sent.spellings, sent.reason, sent.query)


def compile_rules(claim: Claim) -> None:
    translation, sentence = claim.step.run.translation, claim.step.inputs["sentence"]
    brief = brief_for(claim.step, pinned_standards(claim).brief)
    try:
        packet = RulePacket(brief, vocabulary(), tuple(cast_of(translation.work)), sentence)
        reply = ask(claim, RULE_COMPILER, packet)
        rules = reply.checked()
    except (Unanswerable, Malformed, BadInput) as error:
        claim.finish({"remark": phrase("No rule was made.") + f" {error}"})
        return
    with claim.finishing({"remark": one_line(reply.left_out)}):
        propose_rules(translation, rules, sentence)
