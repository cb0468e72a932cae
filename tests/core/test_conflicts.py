from dataclasses import replace

import pytest

from translation.errors import BadInput
from translation.languages import LANGUAGES
from translation.screenplay.conflicts import find_clashes
from translation.screenplay.locked import Term, TermKind
from translation.screenplay.model import Block, Kind
from translation.screenplay.scopes import keys_in_scenes

NAME, TERM, PLACE = TermKind.NAME, TermKind.TERM, TermKind.PLACE


def address(level, *scope, exceptions=()):
    return Term(
        TermKind.ADDRESS, "LAN", level, addressee="MINH", scope=scope, exceptions=exceptions
    )


def clashes(*terms):
    numbered = [replace(term, id=number) for number, term in enumerate(terms, 1)]
    found = find_clashes(numbered, LANGUAGES["vi"], LANGUAGES["ko"])
    return [(sorted(clash.locks), clash.is_loss) for clash in found]


@pytest.mark.parametrize(
    "terms",
    [
        (Term(NAME, "Hòa", "호아"), Term(TERM, "HOÀ", "화")),
        (Term(NAME, "Minh", "민준", rivals=("민수",)), Term(PLACE, "NHÀ MINH", "민수의 집")),
        (Term(TERM, "anh hai", "큰 오빠"), Term(TermKind.FORBIDDEN, "", "오빠")),
        (address("polite", 1, 2), address("plain", 2, 3)),
    ],
)
def test_locks_that_cannot_both_hold_are_a_conflict(terms):
    assert clashes(*terms) == [([1, 2], False)]


def test_two_concepts_that_share_a_word_are_a_loss():
    assert clashes(Term(TERM, "đò", "배"), Term(TERM, "phà", "배")) == [([1, 2], True)]


@pytest.mark.parametrize(
    "terms",
    [
        (Term(NAME, "Chợ", "시장"), Term(PLACE, "CHỢ", "시장")),
        (Term(TERM, "đò", "배"), Term(TERM, "phà", "배", binding=False)),
        (address("polite"), address("plain", 2, 3)),
        (address("polite", 1, 2, exceptions=(2,)), address("plain", 2, 3)),
    ],
)
def test_locks_that_can_both_hold_are_not_flagged(terms):
    assert clashes(*terms) == []


def script(*numbers):
    return [Block(Kind.HEADING, "부엌", number=n, key=key) for key, n in enumerate(numbers, 1)]


@pytest.mark.parametrize(
    ("numbers", "typed", "keys"),
    [
        (["", "", "", ""], "1, 3 – 4", (1, 3, 4)),
        (["7", "7A", "8", "76-3"], "7a-8; 76-3", (2, 3, 4)),
        (["1", "2"], " ", ()),
    ],
)
def test_scenes_are_named_by_their_printed_numbers_or_else_by_position(numbers, typed, keys):
    assert keys_in_scenes(script(*numbers), typed) == keys


@pytest.mark.parametrize("typed", ["3", "2-1", "-", "one"])
def test_scenes_that_are_not_there_are_refused(typed):
    with pytest.raises(BadInput):
        keys_in_scenes(script("1", "2"), typed)


def test_a_heading_that_is_a_fuller_name_for_a_term_is_no_loss():
    assert clashes(Term(PLACE, "BẾN ĐÒ", "나루터"), Term(TERM, "bến", "나루터")) == []
