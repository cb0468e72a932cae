"""The whitelist of what a translator is told besides the text, kept to about 1,000 tokens."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agents.layout import tokens
from agents.packets.writing import Context
from review.services.precedents import applicable
from translation.languages.terms import find_term, fold
from translation.models import Draft, Translation
from translation.screenplay.contracts import Mark, Story, by_importance
from translation.screenplay.model import Block, Kind
from translation.screenplay.scenes import Scene
from translation.screenplay.spelling import needed_terms
from translation.services.contracts import last_contract
from translation.services.queries import answered_for_translators

CONTEXT_TOKENS = 850
"""The brief, which stands in the stable part of the prompt, makes up the rest."""
LONGEST_HANDOFF = 600
_LONGEST_LINE = 240
_SHARES = {"keep": 0.35, "intents": 0.45, "precedents": 0.1}
"""No one list may crowd out the ledger, which gets whatever is left."""


def background_of(translation: Translation, draft: Draft) -> dict[str, Any]:
    """What may change while a step runs, as data to pin."""
    answered = answered_for_translators(translation)
    return {
        "as_of": last_contract(draft),
        "answers": [[q.pk, q.key, f"{q.question} {q.answer}"] for q in answered],
        "precedents": [[each.pk, each.text] for each in applicable(translation).order_by("-id")],
    }


def context_for(
    piece: Sequence[Block], story: Story, background: Mapping[str, Any], handoff: str
) -> Context:
    keys = {block.key for block in piece}
    scenes = [scene for scene in story.scenes if not keys.isdisjoint(scene.keys)]
    contracts = [(s, story.contracts[s.key]) for s in scenes if s.key in story.contracts]
    facts = story.ledger_before(scenes[0], piece) if scenes else []
    # An intent sums up its scene, so it would tell the end to someone who has only the start.
    ended = [(s, each) for s, each in contracts if s.keys[-1] in keys]
    lists: dict[str, Iterable[str]] = {
        "neighbours": _neighbours(scenes, story),
        "keep": _to_keep([m for _, each in contracts for m in each.marks if m.key in keys]),
        "intents": [f"from block {s.key}: {each.intent}" for s, each in ended if each.intent],
        "precedents": [text for _, text in background["precedents"]],
        "ledger": map(str, by_importance(facts)),
    }
    # A person's answer is never cut.
    answers = tuple(f"block {key}: {said}" for _, key, said in background["answers"] if key in keys)
    left, kept = CONTEXT_TOKENS - tokens("".join(answers)), {}
    for name, lines in lists.items():
        kept[name] = _fitting(lines, min(left, int(CONTEXT_TOKENS * _SHARES.get(name, 1))))
        left -= sum(map(_size, kept[name]))
    order = {str(fact)[:_LONGEST_LINE]: position for position, fact in enumerate(facts)}
    kept["ledger"] = tuple(sorted(kept["ledger"], key=order.__getitem__))
    return Context(answers=answers, handoff=handoff[:LONGEST_HANDOFF], **kept)


def _to_keep(marks: Sequence[Mark]) -> list[str]:
    """One line for each block, set-ups and payoffs first. A mark's note would tell the payoff."""
    quotes: dict[int, list[str]] = {}
    for kinds in (("setup", "payoff"), ("preserve",)):
        for mark in (mark for mark in marks if mark.kind in kinds and mark.quote):
            known = quotes.setdefault(mark.key, [])
            if not any(mark.quote in other or other in mark.quote for other in known):
                known.append(mark.quote)
    return [f"block {key}: “{'”, “'.join(known)}”" for key, known in quotes.items()]


def _size(line: str) -> int:
    return tokens(line) + 2


def _fitting(lines: Iterable[str], room: int) -> tuple[str, ...]:
    kept = []
    for line in (line[:_LONGEST_LINE] for line in lines):
        if _size(line) <= room:
            kept.append(line)
            room -= _size(line)
    return tuple(kept)


def _neighbours(scenes: Sequence[Scene], story: Story) -> list[str]:
    if not scenes:
        return []
    before, after = story.neighbour(scenes[0], -1), story.neighbour(scenes[-1], 1)
    if after and _moves_somewhere_new(after, story):
        after = None
    lines = []
    for label, scene in (("The scene before", before), ("The scene after", after)):
        opening = (
            story.contracts[scene.key].opening if scene and scene.key in story.contracts else ""
        )
        if opening and not _names_a_newcomer(opening, scenes[-1], story):
            lines.append(f"{label} opens with: {opening}")
    return lines


def _moves_somewhere_new(scene: Scene, story: Story) -> bool:
    """Where someone turns up can be the twist: a supposed father, in a hospital corridor."""

    def places(scenes: Sequence[Scene]) -> set[str]:
        openings = (each.rows[0].source for each in scenes)
        terms = needed_terms((b for b in openings if b.kind is Kind.HEADING), story.language)
        return {fold(term.source, story.language) for term in terms}

    return not places([scene]) <= places(story.scenes[: story.scenes.index(scene)])


def _names_a_newcomer(line: str, last: Scene, story: Story) -> bool:
    """Who is still to appear is a spoiler, whatever the line's writer thought."""
    cut = story.scenes.index(last) + 1
    so_far = "\n".join(block.text for scene in story.scenes[:cut] for block in scene.source)
    later = {b.text for s in story.scenes[cut:] for b in s.source if b.kind is Kind.CHARACTER}
    named = (name for name in later if name.casefold() in line.casefold())
    return any(not find_term(so_far, name, story.language) for name in named)
