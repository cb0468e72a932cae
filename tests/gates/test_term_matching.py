"""Finding locked spellings in running text."""

import pytest

from tests.gates.lock_kit import action, heading, lock, said, script
from translation.languages import LANGUAGES
from translation.languages.terms import find_term, is_also_a_word
from translation.screenplay.mentions import occurrences


def places(pair, items, term):
    subject = script(pair, items)
    blocks = {row.key: row.source for row in subject.rows}
    found = occurrences([term], list(blocks.values()), subject.source)[term]
    return [(key, blocks[key].text[start:end]) for key, start, end in found]


@pytest.mark.parametrize(
    ("code", "text", "term", "found"),
    [
        ("ko", "민준이한테는 말하지 마", "민준", "민준"),
        ("ko", "범인은 민수였어요", "민수", "민수"),
        ("ko", "서울로 간다", "서울", "서울"),
        ("ko", "Will이 온다", "Will", "Will"),
        ("ko", "서울에선 안 팔아", "서울", "서울"),
        ("ko", "놋쇠열쇠를 쥔다", "놋쇠 열쇠", "놋쇠열쇠"),
        ("ko", "하나도 없다", "하나", None),
        ("vi", "\N{LATIN CAPITAL LETTER ETH}ức", "Đức", "\N{LATIN CAPITAL LETTER ETH}ức"),
        ("vi", "bảo nó đi", "Bảo", None),
        ("ko", "사과를 먹는다", "사", None),
        ("ko", "민수기를 읽는다", "민수", None),
        ("ko", "그는 안다", "안", None),
        ("vi", "Chị THUỶ ngồi", "Thủy", "THUỶ"),
        ("vi", "nơi an toàn", "An", None),
        ("vi", "An toàn là trên hết", "An", None),
        ("vi", "rất bình an, An à", "An", "An"),
        ("en", "I will tell Will", "WILL", "Will"),
        ("en", "Will you come?", "Will", None),
        ("en", "An old man and an owl", "An", None),
        ("en", "An opens the door", "An", "An"),
        ("en", "Don't", "Don", None),
        ("en", "two brass\nlanterns", "brass lantern", "brass\nlantern"),
        ("en", "İzmir, Otto", "Otto", "Otto"),
        ("en", "anything", "", None),
    ],
)
def test_a_term_is_found_only_as_itself(code, text, term, found):
    match = find_term(text, term, LANGUAGES[code])
    assert (match and match[0]) == found


@pytest.mark.parametrize(
    ("code", "words", "names"),
    [
        ("ko", "안 반 하나", "민수 민준"),
        ("en", "Will AN Grace", "Otto"),
        ("vi", "An Hòa", "Nguyễn"),
    ],
)
def test_names_that_are_also_words_are_told_from_the_rest(code, words, names):
    flagged = [s for s in f"{words} {names}".split() if is_also_a_word(s, LANGUAGES[code])]
    assert flagged == words.split()


def test_a_name_occurs_in_headings_cues_and_excepted_lines():
    items = heading("NỘI. NHÀ LAN - ĐÊM") + said("LAN", "Lửa lan nhanh, Lan sợ.", None)
    term = lock("name", "LAN", "란", exceptions=(3,))
    assert places("vi-ko", items, term) == [(1, "LAN"), (2, "LAN"), (3, "Lan")]


def test_a_role_occurs_in_lower_case():
    items = action("Cô gặp y sĩ.", None)
    assert places("vi-ko", items, lock("name", "Y SĨ", "의사")) == [(1, "y sĩ")]


def test_a_name_is_not_a_role_because_a_role_begins_with_it():
    items = action("Mẹ bảo Bảo về.", None)
    assert places("vi-ko", items, lock("name", "BẢO", "바오")) == [(1, "Bảo")]


def test_a_korean_name_does_not_occur_as_a_negation():
    items = action("비가 안 온다.", None) + action("안이 웃고, 안 씨도 웃는다.", None)
    assert places("ko-en", items, lock("name", "안", "An")) == [(2, "안"), (2, "안")]


def test_a_refrain_occurs_whatever_its_punctuation():
    items = action("One more... to cross!", None)
    term = lock("refrain", "One more, to cross.", "x")
    assert places("en-ko", items, term) == [(1, "One more... to cross")]


def test_a_forbidden_string_has_no_source():
    assert places("en-ko", action("Oppa.", None), lock("forbidden", "Oppa", "Oppa")) == []


def test_an_address_occurs_where_both_speak_within_its_scope():
    together = heading() + said("ANA", "Hi.", None) + said("BO", "Yes.", None)
    items = together + heading() + said("ANA", "Alone.", None) + together
    everywhere = lock("address", "Ana", "plain", addressee="Bo")
    scoped = lock("address", "Ana", "plain", addressee="Bo", scope=(8, 11))
    assert places("en-ko", items, everywhere) == [(3, "Hi."), (11, "Hi.")]
    assert places("en-ko", items, scoped) == [(11, "Hi.")]
