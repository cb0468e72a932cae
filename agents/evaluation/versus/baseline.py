"""The baseline: one plain prompt, with the whole script in it wherever that fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from agents.calls import ask
from agents.layout import tokens
from agents.models import Evaluation, Step
from agents.packets.base import Brief
from agents.packets.versus import BaselinePacket
from agents.pipeline.claims import Claim
from agents.pipeline.narrowing import in_pieces
from agents.roles.translator import sound_lines
from agents.roles.versus import BASELINE
from translation.errors import Conflict
from translation.phrases import phrase
from translation.screenplay.cues import cue_block
from translation.screenplay.model import Block, Kind, Screenplay, scenes
from translation.screenplay.rows import Row, printed_blocks, with_words
from translation.screenplay.text import has_words
from translation.services.drafts import draft_rows

STEP = "versus_baseline"
LONGEST_REPLY = 44_000
"""In tokens. The rest of an engine's limit is left for thinking."""
_GROWTH, _TOKENS_A_BLOCK = 1.2, 8
_EARLIER_PARTS = 2
"""How much of its own work a part is shown, in lengths of that part."""


def reply_tokens(blocks: Sequence[Block]) -> int:
    return round(sum(tokens(block.shown) * _GROWTH + _TOKENS_A_BLOCK for block in blocks))


def parts_of(blocks: Sequence[Block]) -> list[list[Block]]:
    """The fewest parts whose replies should fit, of whole scenes and about equal in length."""
    total = reply_tokens(blocks)
    count = ceil(total / LONGEST_REPLY)
    parts: dict[int, list[Block]] = {}
    done = 0
    for scene in scenes(blocks):
        parts.setdefault(min(done * count // total, count - 1), []).extend(scene)
        done += reply_tokens(scene)
    return list(parts.values())


def write(claim: Claim, brief: Brief, source: Sequence[Row]) -> tuple[dict[str, str], list[str]]:
    """The words for each block by its key, and why any are missing."""
    words: dict[str, str] = {}
    parts = parts_of([row.source for row in source])

    def attempt(blocks: list[Block]) -> None:
        written = [_worded(row, words) for row in source if str(row.key) in words]
        room = _EARLIER_PARTS * len(blocks)
        # A part that was refused or too long is tried in pieces, and without the rest.
        rest = parts[parts.index(blocks) + 1 :] if blocks in parts else []
        later = tuple(block for part in rest for block in part)
        packet = BaselinePacket(brief, tuple(blocks), tuple(written[-room:]), later)
        if packet.keys:
            reply = ask(claim, BASELINE, packet, insist=False)
            words.update({str(k): t for k, t in sound_lines(reply.blocks, packet.keys).items()})

    reasons = [reason for part in parts for reason in in_pieces(part, attempt).values()]
    return words, list(dict.fromkeys(reasons))


def written_by(evaluation: Evaluation) -> Step:
    return evaluation.run.steps.get(kind=STEP)


def is_written(evaluation: Evaluation) -> bool:
    return evaluation.run.steps.filter(kind=STEP, status=Step.Status.DONE).exists()


def baseline_rows(evaluation: Evaluation) -> list[Row]:
    words = (written_by(evaluation).result or {})["words"]
    return [_worded(row, words) for row in draft_rows(evaluation.draft_id)]


def baseline_screenplay(evaluation: Evaluation) -> Screenplay:
    if not is_written(evaluation):
        raise Conflict(phrase("No baseline has been written for this evaluation."))
    language = evaluation.run.translation.language_code
    return Screenplay.of(printed_blocks(baseline_rows(evaluation)), language)


def _worded(row: Row, words: Mapping[str, str]) -> Row:
    if not has_words(row.source.text):
        return replace(row, target=row.source)
    if str(row.key) not in words:
        return row
    block = with_words(row.source, words[str(row.key)])
    if block.kind is Kind.CHARACTER:
        cue = cue_block(block.text)
        block = replace(block, text=cue.text, spans=(), extensions=cue.extensions)
    return replace(row, target=block)
