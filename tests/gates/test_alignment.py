import random
from dataclasses import replace

import pytest

from tests.gates.subjects import read, sample_scripts, script_of, stand_in
from tests.needs import corpus
from translation.formats.readers import read_screenplay
from translation.gates.outside import subject_of
from translation.gates.structure import GATE
from translation.screenplay.alignment import align
from translation.screenplay.likeness import Likeness
from translation.screenplay.model import Block, Kind, passages, scenes

SOURCE, KOREAN = sample_scripts()
SPEECHES = [group for group in passages(KOREAN.blocks) if group[0].kind is Kind.CHARACTER]


def found(source, blocks, language="ko"):
    findings = GATE.check(subject_of(source, script_of(blocks, language))).findings
    return [(finding.severity, finding.key) for finding in findings]


def without(blocks, *groups):
    gone = {block.key for group in groups for block in group}
    return [block for block in blocks if block.key not in gone]


def fountain(text, language):
    return read_screenplay(text.encode(), "script.fountain", language=language)


def news(code):
    text = corpus(f"parallel-news/{code}.txt").read_text("utf-8")
    return script_of([Block(Kind.ACTION, line) for line in text.splitlines()], code)


def test_a_whole_translation_pairs_block_for_block():
    rows, extras = align(SOURCE, KOREAN)
    assert [row.target for row in rows] == KOREAN.everything()
    assert all(row.target.key == row.key for row in rows)
    assert extras == []


@pytest.mark.parametrize("group", [*SPEECHES, *scenes(KOREAN.blocks)], ids=lambda g: g[0].key)
def test_any_one_speech_or_scene_is_one_finding_in_its_place(group):
    assert found(SOURCE, without(KOREAN.blocks, group)) == [("block", group[0].key)]
    shorter = script_of(without(SOURCE.blocks, group), "vi")
    assert found(shorter, KOREAN.blocks) == [("block", group[0].key - 1 or None)]


@pytest.mark.parametrize(
    "speech", [s for s in SPEECHES if s[0].text == "란"], ids=lambda s: s[0].key
)
def test_a_speech_given_to_another_speaker_is_one_finding(speech):
    blocks = [replace(b, text="뜨 영감") if b is speech[0] else b for b in KOREAN.blocks]
    assert found(SOURCE, blocks) == [("block", speech[0].key)]


def test_a_lost_heading_does_not_lose_its_scene():
    heading = scenes(KOREAN.blocks)[3][0]
    as_action = [replace(b, kind=Kind.ACTION) if b is heading else b for b in KOREAN.blocks]
    assert found(SOURCE, without(KOREAN.blocks, [heading])) == [("block", heading.key)]
    assert found(SOURCE, as_action) == [("block", heading.key)]


def test_merged_paragraphs_are_shared_out_and_split_ones_joined():
    first, second = scenes(KOREAN.blocks)[0][1:3]
    merged = replace(first, text=f"{first.text} {second.text}")
    blocks = [merged if block is first else block for block in without(KOREAN.blocks, [second])]
    rows, _ = align(SOURCE, script_of(blocks, "ko"))
    assert [row.target.text for row in rows if row.key in (2, 3)] == [first.text, second.text]
    assert found(SOURCE, blocks) == [("warn", second.key)]
    assert found(script_of(blocks, "ko"), SOURCE.blocks, "vi") == [("warn", first.key)]


def test_a_speech_that_lost_its_parenthetical_keeps_its_lines_and_their_emphasis():
    source = fountain("LAN\nWait for me.\n(beat)\nNo, *go* now.\n", "en")
    target = fountain("@란\n기다려 줘. 아니, 지금 *가*.\n", "ko")
    rows, extras = align(source, target)
    marked = [row.target and row.target.marked for row in rows]
    assert (marked, extras) == (["란", "기다려 줘.", None, "아니, 지금 *가*."], [])


def test_notes_pair_where_both_have_them_and_shift_nothing_where_not():
    source = fountain("Rain falls.\n\n[[Check this.]]\n\nShe sits.\n", "en")
    target = fountain("비가 온다.\n\n[[확인.]]\n\n그녀가 앉는다.\n\n[[역주: 끝.]]\n", "ko")
    rows, extras = align(source, target)
    assert [row.target.text for row in rows] == ["비가 온다.", "확인.", "그녀가 앉는다."]
    assert extras == [(3, (Block(Kind.NOTE, "역주: 끝."),))]


def test_scattered_losses_in_a_feature_are_one_finding_each():
    source = read(corpus("big-fish/script.fountain"))
    blocks = [row.target for row in stand_in(source, "ko").rows[len(source.title_page) :]]
    chosen = random.Random(4).sample(scenes(blocks)[1::3], 12)
    speeches = ([p for p in passages(scene) if p[0].kind is Kind.CHARACTER] for scene in chosen[4:])
    lost = [*chosen[:4], *(spoken[-1] for spoken in speeches if spoken)]
    assert found(source, without(blocks, *lost)) == sorted(("block", g[0].key) for g in lost)


def test_a_paragraph_missing_from_long_prose_shifts_nothing():
    english, korean = news("en"), news("ko")
    rows, extras = align(english, script_of(without(korean.blocks, [korean.blocks[400]]), "ko"))
    wrong = [row for row, block in zip(rows, korean.blocks, strict=True) if row.target != block]
    assert extras == []
    assert 401 in [row.key for row in wrong]
    assert len(wrong) <= 2


def test_the_work_grows_in_step_with_the_text(monkeypatch):
    def comparisons(paragraphs):
        chance, calls, cost = random.Random(5), [], Likeness.cost
        sizes = [chance.randint(2, 60) for _ in range(paragraphs)]
        source = script_of([Block(Kind.ACTION, "word " * size) for size in sizes], "en")
        target = [Block(Kind.ACTION, "낱말 " * size) for size in sizes]
        del target[paragraphs // 2 : paragraphs // 2 + 10]
        with monkeypatch.context() as patch:
            patch.setattr(Likeness, "cost", lambda *both: calls.append(1) or cost(*both))
            align(source, script_of(target, "ko"))
        return len(calls)

    assert comparisons(1200) < 5 * comparisons(300)
