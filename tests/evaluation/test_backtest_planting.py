"""Where a backtest's changes go, and the ones that code writes."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from agents.evaluation.backtest import mechanical
from agents.evaluation.backtest.defects import DEFECTS
from agents.evaluation.backtest.placing import lines_of, place, planted
from tests.evaluation.backtest_kit import sample_story
from translation.languages import get_language
from translation.screenplay.model import Block, Kind, passages
from translation.screenplay.rows import Row

KOREAN, VIETNAMESE = get_language("ko"), get_language("vi")


def said(text):
    return Block(Kind.DIALOGUE, text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Eat. It goes cold so fast.", {"Eat."}),
        ("배는 못 판다. 아직 한 명 남았어.", {"배는 못 판다.", "아직 한 명 남았어."}),
        ("It costs 2.5 million to Mr. Tu... or so.", {""}),
        ("The bells of St. Martin ring at 7 p.m. for John H. Lind today.", {""}),
        ("When the last ferry had gone, she walked home.", {"She walked home."}),
        ("Well, she walked home.", {""}),
        ("Let me go. Let me go.", {""}),
        ("Yes. No.", {""}),
    ],
)
def test_an_omission_drops_a_sentence_that_is_said_once_or_else_a_long_clause(text, left):
    assert {mechanical.omit_sentence(said(text), Random(seed)) for seed in range(9)} == left


@pytest.mark.parametrize(
    ("code", "text", "shape"),
    [
        ("ko", "4천만 동 준대요.", "{}천만 동 준대요."),
        ("ko", "종을 세 번 친다.", "종을 {} 번 친다."),
        ("vi", "Chờ ba ngày rồi.", "Chờ {} ngày rồi."),
        ("en", "It burnt down in 1933.", "It burnt down in 193{}."),
        ("en", "She paid 1,300 dollars.", "She paid 1,{}00 dollars."),
        ("en", "Three tickets, please.", "{} tickets, please."),
    ],
)
def test_a_number_becomes_another(code, text, shape):
    changed = {
        mechanical.change_number(said(text), get_language(code), Random(seed)) for seed in range(9)
    }
    assert changed <= {shape.format(n) for n in (2, 5, 6, 7, 8, 9)}


@pytest.mark.parametrize(
    ("language", "text"),
    [(VIETNAMESE, "Ba ơi, về đi."), (KOREAN, "어서 오세요."), (KOREAN, "왜 구박이야, 구박은!")],
)
def test_a_word_that_only_looks_like_a_number_is_left(language, text):
    assert mechanical.change_number(said(text), language, Random(1)) == ""


def test_a_swapped_name_takes_its_particle_and_needs_the_name_in_the_source():
    cast = {"LAN": "란", "MAI": "마이"}

    def swapped(source):
        row = Row(Block(Kind.ACTION, source), 1, Block(Kind.ACTION, "란은 웃는다."))
        return mechanical.swap_name(row, cast, VIETNAMESE, KOREAN, Random(1))

    assert (swapped("Lan cười."), swapped("Cô cười.")) == ("마이는 웃는다.", "")


def test_the_seed_decides_the_places():
    story = sample_story()
    assert place(story, KOREAN, 30, 4) == place(story, KOREAN, 30, 4) != place(story, KOREAN, 30, 5)


@pytest.mark.parametrize("size", [10, 90, 2000])
def test_changes_are_sparse_never_neighbours_and_never_repeated(size):
    story = sample_story()
    lines = lines_of(story.scenes)
    groups = [p for s in story.scenes for p in passages(s.source) if p[-1].key in lines]
    position = {block.key: n for n, group in enumerate(groups) for block in group}
    plants = place(story, KOREAN, size, 1)
    defects = [plant for plant in plants if plant.is_defect]

    assert {plant.kind for plant in defects} == set(DEFECTS)
    assert min(size, 90) <= len(defects) <= size
    assert len({(plant.key, plant.kind) for plant in plants}) == len(plants)
    assert max(Counter(plant.copy for plant in defects).values()) <= len(groups) / 6 + 1
    assert all(bool(p.text) == DEFECTS[p.kind].by_code for p in defects)
    for one, other in pairwise(plants):
        assert one.copy != other.copy or position[other.key] - position[one.key] > 1


def test_a_copy_differs_in_the_planted_blocks_alone():
    story = sample_story()
    plants = [p for p in place(story, KOREAN, 90, 1) if p.text and p.copy == 0]
    before, after = lines_of(story.scenes), lines_of(planted(story, plants).scenes)
    assert plants
    assert [key for key in before if before[key] != after[key]] == [p.key for p in plants]
