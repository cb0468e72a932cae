"""No text crashes or hangs the Fountain, text and number parsers. benchmarks/ searches longer."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.parsers import PARSERS, SCRIPT_PIECES
from tests.formats.generated import seeded
from tests.needs import ROOT
from translation.errors import BadInput
from translation.formats.readers import read_screenplay


def made_of(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=30).map("".join)


@pytest.mark.parametrize("name", [name for name in PARSERS if name.startswith("numbers")])
@settings(seeded, max_examples=50)
@given(data=st.data())
def test_any_text_has_its_numbers_compared_without_a_crash(name, data):
    compare, pieces = PARSERS[name]
    compare(data.draw(made_of(pieces)))


@pytest.mark.parametrize("name", ["a.fountain", "a.txt"])
@seeded
@given(text=made_of(SCRIPT_PIECES), prose=st.booleans())
def test_any_text_is_refused_or_read_into_sound_blocks(name, text, prose):
    try:
        script = read_screenplay(text.encode(), name, prose=prose)
    except BadInput:
        return
    assert len({block.key for block in script.blocks}) == len(script.blocks) > 0
    for block in script.blocks:
        assert all(0 <= span.start < span.end <= len(block.text) for span in block.spans)


LONG_RUNS = """
from translation.formats.readers import read_screenplay
from translation.languages import ENGLISH
from translation.screenplay.headings import parse_heading

for gap in " \\t":
    (heading,) = read_screenplay(f".PIER{gap * 300_000}END - DAY".encode(), "a.fountain").blocks
    print([part.text for part in parse_heading(heading.text, ENGLISH).parts])
text = f"Contents{'.' * 300_000}page\\n\\fINT. PIER - DAY\\n\\nRain.\\n"
print(read_screenplay(text.encode(), "a.txt").blocks[-1].text)
"""


def test_a_long_run_of_one_character_does_not_hang_a_heading_or_a_title_page():
    """Their time once grew with the square of the run. A process can be ended if it does again."""
    printed = subprocess.check_output([sys.executable, "-c", LONG_RUNS], cwd=ROOT, timeout=120)
    assert printed.decode().splitlines() == [*["['PIER END', 'DAY']"] * 2, "Rain."]
