"""Evaluations of prose, which has no scenes, and of translations that lack a line."""

import json
from dataclasses import replace

import pytest

from agents.evaluation.backtest.subject import usable
from tests.evaluation.backtest_kit import SOURCE, TRANSLATION, sample_story
from tests.evaluation.versus_kit import MARK, baseline_of, figures, judge_by, marked
from tests.studio_kit import import_script, translate
from translation.screenplay.contracts import Beat, SceneContract, Story
from translation.screenplay.model import Kind
from translation.screenplay.scenes import Scene


def paragraphs(side):
    rows = (row for scene in sample_story().scenes for row in scene.rows)
    told = (row for row in rows if row.source.kind in (Kind.ACTION, Kind.DIALOGUE))
    return [" ".join(getattr(row, side).text.split()) for row in told]


def test_a_comparison_of_prose_can_reach_a_verdict(db, standin):
    text = "\n\n".join(f"Ngày thứ {day}, mẹ vẫn ra bến để chờ đò." for day in range(1, 31))
    version = translate(import_script(text)).version
    baseline_of(standin, version, marked)
    judge_by(standin, lambda a, b: "B" if MARK in a else "A")

    found = figures(version)

    assert (found["verdict"], found["wins"], found["scenes"]) == ("first_better", 30, 30)


def test_a_backtest_of_prose_leaves_out_a_paragraph_that_the_translation_lacks(process, standin):
    source, target = paragraphs("source"), paragraphs("target")
    longest = max(range(len(target)), key=lambda place: len(target[place]))
    del target[longest]
    files = [process.file(n, "\n\n".join(t)) for n, t in (("vi.txt", source), ("ko.txt", target))]

    options = ("--prose", "--from", "vi", "--size", 10, "--yes", "--json")
    ran = process.run("evaluate", "backtest", *files, *options, expect=1)

    assert "ko.txt lacks: 1." in ran.stderr
    assert (json.loads(ran.stdout)["planted"], json.loads(ran.stdout)["unaudited"]) == (10, 0)
    assert not any(source[longest] in seen.prompt for seen in standin.requests("auditor"))


@pytest.mark.parametrize(("gaps", "used"), [(1, True), (8, True), (15, False)])
def test_a_scene_is_used_without_its_gaps_unless_they_are_too_many(gaps, used):
    whole = sample_story()
    told = (Kind.ACTION, Kind.DIALOGUE)
    rows = [
        replace(row, source=replace(row.source, kind=Kind.ACTION))
        for scene in whole.scenes
        for row in scene.rows
        if row.source.kind in told
    ]
    scene = Scene("0", (*(replace(row, target=None) for row in rows[:gaps]), *rows[gaps:]))
    beats = tuple(Beat(rows[place].key, "", "calm", 5) for place in (0, 20))

    story = usable(Story([scene], {scene.key: SceneContract(beats=beats)}, whole.language))

    (cut,) = story.scenes
    assert cut.is_translated == used
    assert [beat.start for beat in story.contracts[cut.key].beats] == [cut.key, rows[20].key]


def test_a_test_that_waits_has_not_passed(process):
    ran = process.run("evaluate", "backtest", SOURCE, TRANSLATION, "--json", expect=3)

    assert json.loads(ran.stdout).items() >= {"verdict": None, "passed": False}.items()
