import pytest

from translation.errors import BadInput
from translation.formats.glossary import GlossaryEntry as Entry
from translation.formats.glossary import read_glossary

CLEAN = "source,target,note\nMara,마라,주인공\nlantern,등불,\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp949"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode(),
        "Our glossary,,\n\n Target ,SOURCE,Note\n마라, Mara ,주인공\n,,\n등불,lantern\n".encode(),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(data):
    assert read_glossary(data) == [Entry("Mara", "마라", "주인공"), Entry("lantern", "등불")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mara,마라\n", "header row"),
        ("source,target\nMara,\n", "Line 2 .* needs both"),
        ("source,target\nOh, Mara,마라\n", "Line 2 .* more cells"),
        ("source,target\nMara,마라\nMARA,말아\n", "Line 3 .* an earlier line"),
    ],
)
def test_a_doubtful_glossary_is_refused_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        read_glossary(text.encode())
