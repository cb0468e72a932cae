"""What every language table must hold, and the blocks that are written from the tables."""

import pytest

from translation.errors import BadInput
from translation.languages import LANGUAGES, get_language
from translation.languages.terms import find_term
from translation.screenplay.cues import cue_block
from translation.screenplay.locked import Term
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row
from translation.screenplay.sections import cut_sections, halve, pages
from translation.screenplay.spelling import Spelling, needed_terms

VOCABULARIES = ("settings", "times", "extensions", "transitions")


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("vocabulary", VOCABULARIES)
def test_a_table_has_every_meaning_and_reads_what_it_writes(language, vocabulary):
    meanings = {meaning for other in LANGUAGES.values() for meaning in getattr(other, vocabulary)}
    for meaning in meanings:
        assert language.meaning(vocabulary, language.word(vocabulary, meaning)) == meaning


def test_a_language_is_named_as_people_name_it():
    assert {get_language(name).code for name in ("ko", "KO", "ko-KR", "Korean")} == {"ko"}
    with pytest.raises(BadInput, match="Choose from en, ko, vi"):
        get_language("fr")


@pytest.mark.parametrize(
    ("code", "text", "term", "found"),
    [
        ("ko", "민수에게는 없다", "민수", "민수"),
        ("ko", "국민수당", "민수", None),
        ("vi", "Cô Hoà đến", "HÒA", "Hoà"),
        ("vi", "cái bàn tay", "an", None),
        ("en", "Otto’s boat", "OTTO'S BOAT", "Otto’s boat"),
        ("en", "a (b) c", "(b)", "(b)"),
    ],
)
def test_a_term_is_found_with_particles_but_not_inside_a_word(code, text, term, found):
    match = find_term(text, term, LANGUAGES[code])
    assert (match and match[0]) == found


def spelled(block, source, target):
    """Spell a block with locks that only put the source in angle brackets."""
    source, target = LANGUAGES[source], LANGUAGES[target]
    terms = [Term(t.kind, t.source, f"<{t.source}>") for t in needed_terms([block], source)]
    return Spelling(source, target, terms).respell(Row(block, 1)).target.shown


@pytest.mark.parametrize(
    ("source", "target", "heading", "expected"),
    [
        ("en", "vi", "INT. DR. HAN'S CAR (1999) -- NIGHT", "NỘI. <DR. HAN'S CAR> (1999) - ĐÊM"),
        ("en", "ko", "I/E. INN - HALL - DAY [FLASHBACK]", "실내/실외. <INN> - <HALL> - 낮 (회상)"),
        ("en", "ko", "EXT. DAWN - PRE-DAWN", "실외. <DAWN> - <PRE-DAWN>"),
        ("ko", "en", "경찰서 (낮/ 안)", "INT. <경찰서> - DAY"),
        ("ko", "vi", "사무실. 낮.", "<사무실> - NGÀY"),
        ("vi", "en", "NHÀ ÔNG TƯ – NGOẠI – NGÀY", "EXT. <NHÀ ÔNG TƯ> - DAY"),
        ("vi", "ko", "NGOẠI./NỘI. BẾN PHÀ - ĐÊM", "실내/실외. <BẾN PHÀ> - 밤"),
    ],
)
def test_a_heading_is_tables_around_locked_places(source, target, heading, expected):
    assert spelled(Block(Kind.HEADING, heading), source, target) == expected


def test_a_cue_is_a_locked_name_with_fixed_and_free_extensions():
    cue = cue_block("Ana (CONT’D) (through the door)")
    assert spelled(cue, "en", "vi") == "<ANA> (tiếp) (<through the door>)"


def scene(lines):
    return [Block(Kind.HEADING, "INT. HALL - DAY"), *[Block(Kind.ACTION, "She waits.")] * lines]


def test_sections_are_whole_scenes_of_about_twelve_pages():
    script = [block for length in [20, 70, 5, 45] * 25 for block in scene(length)]

    sections = cut_sections(script)

    assert [block for section in sections for block in section] == script
    assert all(section[0].kind is Kind.HEADING for section in sections)
    assert all(10 <= pages(section) <= 15 for section in sections)


def test_a_text_with_no_scenes_is_still_cut():
    assert len(cut_sections(scene(1000)[1:])) == 3


def test_halving_keeps_a_speech_with_its_cue():
    speech = [cue_block("ANA"), Block(Kind.PARENTHETICAL, "(low)"), Block(Kind.DIALOGUE, "Go.")]
    action = [Block(Kind.ACTION, "He goes.")]
    assert halve(speech + action) == (speech, action)
