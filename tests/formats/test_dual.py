"""Which speeches the writers set side by side."""

import pytest

from translation.formats.writers import write_warnings
from translation.screenplay.dual import pair_speeches
from translation.screenplay.model import Block, Kind, Screenplay

ANA = [Block(Kind.CHARACTER, "ANA"), Block(Kind.DIALOGUE, "Stop.")]
BEN = [Block(Kind.CHARACTER, "BEN", dual=True), Block(Kind.DIALOGUE, "Never.")]
RAIN, NOTE = [Block(Kind.ACTION, "Rain.")], [Block(Kind.NOTE, "Louder?")]


@pytest.mark.parametrize(
    ("blocks", "groups"),
    [
        (ANA + ANA + BEN, [[ANA], [ANA, BEN]]),
        (ANA + NOTE + BEN, [[ANA + NOTE, BEN]]),
        (ANA + NOTE + RAIN, [[ANA], [NOTE], [RAIN]]),
        (ANA + RAIN + BEN, [[ANA], [RAIN], [BEN]]),
        (ANA + BEN + BEN + BEN, [[ANA, BEN], [BEN], [BEN]]),
        (BEN, [[BEN]]),
    ],
    ids=["pair", "note between", "note after", "action between", "four voices", "first"],
)
def test_a_dual_speech_joins_the_plain_one_before_it(blocks, groups):
    assert pair_speeches(blocks) == groups


@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".fdx"])
def test_a_dual_speech_with_no_partner_is_named(suffix):
    assert write_warnings(Screenplay(ANA + BEN), suffix) == []
    (warning,) = write_warnings(Screenplay(ANA + BEN + BEN + RAIN + BEN), suffix)
    assert "no partner" in warning
    assert "(2 here)" in warning
