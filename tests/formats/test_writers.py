"""What every writer promises. A new format adds a row to TEXT_OF."""

import copy

import pypdfium2
import pytest

from tests.formats.printed import lines
from translation.errors import BadInput
from translation.formats.fountain.reader import parse
from translation.formats.options import LAYOUTS, Options
from translation.formats.readers import read_screenplay
from translation.formats.writers import WRITERS, write_screenplay, write_warnings
from translation.screenplay.model import Block, Kind, Screenplay


def read_back(data, suffix):
    blocks = read_screenplay(data, f"script{suffix}").everything()
    return "\n".join(f"{block.number} {block.text}{block.suffix}" for block in blocks)


def extracted(data, _suffix):
    return "\n".join(line for page in pypdfium2.PdfDocument(data) for line in lines(page))


TEXT_OF = {".fountain": read_back, ".fdx": read_back, ".docx": read_back, ".pdf": extracted}

SAMPLE = """Title: Bến Cuối

INT. FERRY - NIGHT #12A#

Mưa rơi trên **mái tôn**.

@지우 (V.O.)
(작게)
불 좀 꺼 줘.

ĐỨC ^
~Thuyền ơi

CUT TO:

> THE END <
"""
LOOK_ALIKES = [
    "<b>x</b> &amp; ]]>",
    "**not bold** _x_",
    "[[no note]] /* kept */",
    "# 1 \\* (",
    "@a",
]


@pytest.fixture(params=WRITERS)
def suffix(request):
    return request.param


def text_of(script, suffix, options=None):
    return TEXT_OF[suffix](write_screenplay(script, suffix, options), suffix)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_block_is_written(suffix, layout):
    script = parse(SAMPLE)
    text = text_of(script, suffix, Options(layout))
    wanted = [
        part for block in script.everything() for part in (block.text + block.suffix, block.number)
    ]
    assert [part for part in wanted if part not in text] == []
    assert write_warnings(script, suffix) == []


@pytest.mark.parametrize("line", LOOK_ALIKES)
def test_text_stays_text(suffix, line):
    blocks = [Block(Kind.ACTION, line), Block(Kind.CHARACTER, "ANA"), Block(Kind.DIALOGUE, line)]
    assert text_of(Screenplay(blocks), suffix).count(line) == 2


def test_the_script_is_left_as_it_was(suffix):
    script = parse(SAMPLE)
    before = copy.deepcopy(script)
    write_screenplay(script, suffix)
    assert script == before


def test_empty_blocks_do_not_stop_the_rest(suffix):
    blocks = [*(Block(kind) for kind in Kind), Block(Kind.ACTION, "Rain.")]
    assert "Rain." in text_of(Screenplay.of(blocks, "ko"), suffix)


def test_an_empty_script_is_still_a_file(suffix):
    assert write_screenplay(Screenplay(), suffix.upper())


def test_an_unknown_suffix_lists_the_known_ones():
    with pytest.raises(BadInput, match=r"“\.odt”.*\.pdf"):
        write_screenplay(Screenplay(), ".odt")


@pytest.mark.parametrize("name", ["layout", "paper"])
def test_an_unknown_option_is_refused(name):
    with pytest.raises(BadInput, match=f"Unknown {name} “legal”"):
        Options(**{name: "legal"})


@pytest.mark.parametrize(
    ("language", "layout", "paper"),
    [("ko", "korean", "a4"), ("vi", "hollywood", "a4"), ("en", "hollywood", "letter")],
)
def test_defaults_come_from_the_language(language, layout, paper):
    assert Options().resolved(language) == Options(layout, paper)
