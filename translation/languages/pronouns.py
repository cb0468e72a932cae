"""The words by which Vietnamese speakers call themselves and each other."""

import re
from collections.abc import Iterator

SELF = frozenset({"tôi", "tao", "tui", "tớ"})
OTHER = frozenset({"mày", "ngươi"})
"""These two sets are only ever the speaker or the hearer. Kin terms may be a third person."""
KIN = frozenset({"anh", "chị", "em", "ông", "bà", "cô", "chú", "bác", "cậu", "dì", "con", "cháu"})
_SAME = {"tui": "tôi"}
_PARENTS = (frozenset({"mẹ", "má"}), frozenset({"bố", "ba", "cha", "tía"}))
"""Regional words for one parent. A child keeps to one, but “Mẹ ơi!” is anyone's cry of fright."""

_NOT_A_PRONOUN_AFTER = re.compile(
    r"\b(?:chúng|bọn|tụi|các|mấy|lông|chân|mặt|nhíu|cau|chau|nhướng|nhướn|kẻ|cái|vôi|thanh|đầy|con"
    r"|bà|trẻ|tiếng|nước) $"
)
_NOT_A_PRONOUN_BEFORE = re.compile(r" (?:mò|nhã|luyện|tớ|ngộ)\b")
_SOMEONE_ELSE = re.compile(r" (?:ấy|ta|đó|kia)\b")
_CALLED = re.compile(r" ơi\b")
_CALLED_SOFTLY = re.compile(r" [àạ]\b")
"""These also end a question or a polite sentence, after whoever it is about: Em gặp chị à?"""
_GREETING = re.compile(r"\b(?:chào|thưa|cảm ơn|cám ơn|xin lỗi) (\w+)(?: ạ\b|[.!]|$)")
_CLAUSE_START = re.compile(r"^\W*$|(?<!\W)[^\w.!?…,\n]*[.!?…,\n]\W*$")
_PREDICATE = re.compile(
    r" (?:không|chưa|đã|đang|sẽ|có|là|đi|muốn|biết|phải|cũng|đừng|làm|nói|nghĩ|xin|cần|ăn|về|yêu)\b"
)
_WORD = re.compile(r"\w+")


def parse_pair(target: str) -> tuple[str, str] | None:
    """`em/anh` as the speaker's word for themselves, then for the other."""
    words = [" ".join(word.lower().split()) for word in target.split("/")]
    if len(words) == 2 and all(word.replace(" ", "").isalpha() for word in words):
        return words[0], words[1]
    return None


def uses(folded: str, pair: tuple[str, str]) -> bool:
    return any(
        not _SOMEONE_ELSE.match(folded, match.end()) and not _in_a_compound(folded, match.start())
        for word in pair
        for match in re.finditer(rf"\b{re.escape(word)}\b", folded)
    )


def _in_a_compound(folded: str, start: int) -> bool:
    return bool(_NOT_A_PRONOUN_AFTER.search(folded, max(start - 8, 0), start))


def strays(folded: str, pair: tuple[str, str]) -> Iterator[tuple[int, int]]:
    """Where a line calls its speaker or its hearer by a word that is not the pair's."""
    own, other = ({_SAME.get(word, word) for word in side.split()} for side in pair)
    keeps_pair = uses(folded, pair)
    greeted = {match.start(1) for match in _GREETING.finditer(folded)}
    same_parent = {word for words in _PARENTS if words & other for word in words}
    for match in _WORD.finditer(folded):
        word, (start, end) = _SAME.get(match[0], match[0]), match.span()
        if word not in SELF | OTHER | KIN | same_parent or word in other:
            continue
        if _in_a_compound(folded, start):
            continue
        if word in same_parent:
            stray = bool(_CALLED.match(folded, end))
        elif word not in KIN:
            stray = word not in own and not _NOT_A_PRONOUN_BEFORE.match(folded, end)
        elif _CALLED.match(folded, end) or start in greeted:
            stray = True
        elif not _CLAUSE_START.search(folded, 0, start):
            stray = False
        elif _CALLED_SOFTLY.match(folded, end):
            stray = not folded.startswith("?", end + 2)
        else:
            # As a subject, a kin term is taken for a third person if the pair is there too.
            stray = bool(_PREDICATE.match(folded, end)) and not keeps_pair
        if stray:
            yield start, end
