"""What the studio typesets, it reads again: a delivered PDF often returns as the next draft."""

import pytest

from tests.formats import typed
from tests.formats.typed import ENGLISH, KOREAN, outline
from tests.needs import ROOT, corpus
from translation.formats.options import Options
from translation.formats.readers import read_screenplay
from translation.formats.typeset.layout import UNPRINTED
from translation.formats.writers import write_screenplay
from translation.screenplay.model import Block, Kind, Screenplay

PAGES = [Options("hollywood", "letter"), Options("hollywood", "a4"), Options("korean", "a4")]
on_every_page = pytest.mark.parametrize("options", PAGES, ids=lambda x: f"{x.layout}-{x.paper}")


def read_back(script, options):
    back = read_screenplay(write_screenplay(script, ".pdf", options), "back.pdf")
    assert typed.check(back, "words").status == "passed"
    return back


def among(blocks, *added):
    """An ordinary script, which sets the convention, and then the blocks under test."""
    script = typed.read_text(typed.as_text(typed.stacked(blocks, {}, wrap=False)))
    return Screenplay([*script.blocks, *added], language=script.language)


def said(name, words, *extensions):
    return Block(Kind.CHARACTER, name, extensions=extensions), Block(Kind.DIALOGUE, words)


@on_every_page
@pytest.mark.parametrize(
    ("blocks", "heading"),
    [
        (ENGLISH, "INT. HARBOUR OFFICE - THE BACK ROOM BEHIND THE TICKET WINDOW - LATE AT NIGHT"),
        (ENGLISH, "EXT. THE OLD BREAKWATER AND THE FISH MARKET UNDERNEATH - CONTINUOUS - DAWN"),
        (KOREAN, "여객선 터미널 매표소 뒤에 딸린 낡은 직원 휴게실과 그 앞의 긴 복도 끝 창가 / 밤"),
    ],
    ids=["en", "en-short", "ko"],
)
def test_a_numbered_heading_that_wraps(blocks, heading, options):
    added = Block(Kind.HEADING, heading, number="12A"), Block(Kind.ACTION, blocks[1][1])
    assert read_back(among(blocks, *added), options).blocks[-2:] == list(added)


@on_every_page
@pytest.mark.parametrize(
    "name",
    [
        "키 큰 옆집 남자",
        "옆집 사는 키 큰 남자",
        "국립과학수사연구원장",
        "여객선터미널 매표소 야간직원",
    ],
)
@pytest.mark.parametrize("extensions", [(), ("소리",)], ids=str)
def test_a_long_korean_name(name, extensions, options):
    added = [*said(name, "표는 다 팔렸어요.", *extensions), *said("지우", "한 장도요?")]
    assert read_back(among(KOREAN, *added), options).blocks[-4:] == added


@on_every_page
@pytest.mark.parametrize("text", ["END", "THE END", "끝", "Ten years later", "ONE\nThe Crossing"])
def test_short_centred_text(text, options):
    added = [Block(Kind.CENTERED, text), Block(Kind.ACTION, "Gulls.")]
    assert read_back(among(ENGLISH, *added), options).blocks[-2:] == added


def test_action_whose_third_word_meets_the_column_of_speech_is_not_a_speech():
    actions = [Block(Kind.ACTION, f"지우가 웃으며 {x} 건넨다.") for x in ("표를", "잔을", "돈을")]
    script = among(KOREAN[:5] * 2, *actions)
    assert outline(read_back(script, Options("korean")))[-3:] == outline(script)[-3:]


def structure(script):
    kinds = (Kind.HEADING, Kind.CHARACTER)
    return [(x.kind, x.number, x.text.split()) for x in script.blocks if x.kind in kinds]


@on_every_page
@pytest.mark.parametrize("language", ["vi", "ko"])
def test_the_sample_keeps_its_scenes_speakers_and_words(language, options):
    def words(script):
        printed = (x for x in script.blocks if x.kind not in UNPRINTED)
        return [word for block in printed for word in (block.text + block.suffix).split()]

    data = (ROOT / f"studio/sample/{language}.fountain").read_bytes()
    script = read_screenplay(data, "sample.fountain")
    back = read_back(script, options)
    assert structure(back) == structure(script)
    assert words(back) == words(script)


@pytest.mark.parametrize(
    ("name", "layout"),
    [("lizard-people/draft3.fountain", "hollywood"), ("korean-feature/script.txt", "korean")],
)
def test_a_real_feature_keeps_its_scenes_and_speakers(name, layout):
    script = read_screenplay(corpus(name).read_bytes(), name)
    assert structure(read_back(script, Options(layout))) == structure(script)
