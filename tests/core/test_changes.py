"""Which scenes differ between two drafts."""

import pytest

from tests.needs import corpus
from translation.formats.readers import read_screenplay
from translation.screenplay.changes import changes_between

HALL = "INT. HALL - DAY\n\nAna waits by the door.\n\nANA\nLate.\n\nShe sits.\n\nANA\nAlways late."
YARD = "EXT. YARD - DAY\n\nA dog digs under the old fence.\n\nRain starts to fall on the washing."
SHOP = "INT. SHOP - NIGHT\n\nBen counts the coins twice and frowns."
PIER = "EXT. PIER - DAWN\n\nNobody is left on the boards."


def differences(old, new):
    drafts = (
        read_screenplay("\n\n".join(each).encode(), "a.fountain").blocks for each in (old, new)
    )
    return {how: found for how, found in changes_between(*drafts)._asdict().items() if found}


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ([HALL.replace("ANA\nAlways", "ANA (cont'd)\nAlways"), YARD, SHOP], {}),
        (
            [HALL.replace("by the", "by   the"), YARD.replace(".\n\nRain", ".\nRain"), "===", SHOP],
            {},
        ),
        ([HALL.replace("DAY", "DAY #7A#"), YARD, SHOP], {}),
        ([HALL.replace("ANA\nAlways", "ANA (V.O.)\nAlways"), YARD, SHOP], {"changed": [1]}),
        ([HALL, YARD.replace("old", "*old*"), SHOP], {"changed": [2]}),
        ([HALL, YARD.replace("YARD - DAY", "GARDEN - DUSK"), SHOP], {"changed": [2]}),
        ([HALL, "EXT. YARD - DAY\n\nEmpty.", SHOP], {"changed": [2]}),
        ([HALL, PIER, SHOP], {"added": [2], "removed": [2]}),
        ([PIER, HALL, YARD, SHOP], {"added": [1]}),
        ([HALL, SHOP], {"removed": [2]}),
        ([YARD, SHOP, HALL], {"moved": [3]}),
        ([YARD, SHOP, HALL.replace("sits", "stands")], {"changed": [3], "moved": [3]}),
        (
            [HALL.replace("She sits", "INT. STAIRS - DAY\n\nShe sits"), YARD, SHOP],
            {"changed": [1], "added": [2]},
        ),
        (["Black.", HALL, YARD, SHOP], {"changed": [0]}),
    ],
)
def test_each_kind_of_edit_is_told_from_the_others(new, expected):
    assert differences([HALL, YARD, SHOP], new) == expected


def test_of_two_equal_scenes_the_one_that_went_is_named():
    assert differences([PIER, HALL, PIER, SHOP], [HALL, PIER, SHOP]) == {"removed": [1]}


def test_real_drafts_differ_only_where_the_writer_worked():
    old, new = (corpus(f"lizard-people/draft{n}.fountain") for n in (2, 3))
    changes = changes_between(*(read_screenplay(p.read_bytes(), p.name).blocks for p in (old, new)))
    assert {*changes.changed, *changes.added} <= {1, 6, 7, 9, 84, 85, 86, 87, 92, 95}
    assert {84, 85, 86} <= {*changes.changed, *changes.added}
    assert (len(changes.added), changes.removed, changes.moved) == (2, [], [])
