import pytest

from translation.errors import BadInput
from translation.formats.readers import read_screenplay
from translation.screenplay import corrections
from translation.screenplay.model import Kind


def blocks_of(text):
    return read_screenplay(text.encode(), "a.fountain").blocks


def test_a_run_on_line_becomes_a_cue_and_its_speech():
    blocks = blocks_of("Lan (V.O.) Về *ngay* đi.")

    corrections.split(blocks, 0, 10)
    corrections.change_kind(blocks, 0, Kind.CHARACTER)
    corrections.change_kind(blocks, 1, Kind.DIALOGUE)

    assert blocks == blocks_of("@Lan (V.O.)\nVề *ngay* đi.")


def test_a_false_cue_is_joined_back_with_every_word_and_its_emphasis():
    blocks = blocks_of("BANG (twice)\nThe **door** gives.")

    corrections.change_kind(blocks, 0, Kind.ACTION)
    corrections.join_next(blocks, 0)

    assert blocks == blocks_of("BANG (twice) The **door** gives.")


def test_a_headings_number_turns_into_text_and_back():
    blocks = blocks_of(".부엌 - 밤 #12#")

    corrections.change_kind(blocks, 0, Kind.ACTION)
    assert (blocks[0].text, blocks[0].number) == ("12. 부엌 - 밤", "")
    corrections.change_kind(blocks, 0, Kind.HEADING)

    assert blocks == blocks_of(".부엌 - 밤 #12#")


def test_two_spellings_of_a_speaker_are_merged():
    blocks = blocks_of("ĐỨC\nMột.\n\nDUC (V.O.)\nHai.")

    corrections.merge_speakers(blocks, "DUC", "ĐỨC")

    assert blocks == blocks_of("ĐỨC\nMột.\n\nĐỨC (V.O.)\nHai.")


@pytest.mark.parametrize(
    "correction",
    [
        lambda blocks: corrections.split(blocks, 0, 0),
        lambda blocks: corrections.split(blocks, 0, 99),
        lambda blocks: corrections.join_next(blocks, 0),
        lambda blocks: corrections.join_next(blocks, 2),
        lambda blocks: corrections.change_kind(blocks, 0, Kind.PAGE_BREAK),
        lambda blocks: corrections.change_kind(blocks, 1, Kind.ACTION),
        lambda blocks: corrections.merge_speakers(blocks, "ANA", "BEN"),
    ],
)
def test_a_correction_that_makes_no_sense_changes_nothing(correction):
    text = "She waits.\n\n===\n\nHe comes."
    blocks = blocks_of(text)
    with pytest.raises(BadInput):
        correction(blocks)
    assert blocks == blocks_of(text)
