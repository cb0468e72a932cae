"""The sentence endings that show a Korean speech level.

Many nouns end as verbs do (아버지, 모자, 영어), so a weak ending counts only after a verb's stem.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

Level = Literal["polite", "plain"]


class Mark(NamedTuple):
    """A word that shows a level."""

    level: Level
    start: int
    end: int


def _pattern(text: str) -> re.Pattern[str]:
    """Compile for decomposed words, where a final consonant such as ᆻ can be matched alone.

    Syllables fall apart into letters, so they are listed with `|`: brackets and `?` would take
    only one letter of them.
    """
    return re.compile(unicodedata.normalize("NFD", text))


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_FINAL = "[ᆨ-ᇂ]"
_VERB_FINAL = "[ᆻᆹᆭᇂᆶᇀᇁᆮᆲ]"
"""Final consonants that end verb stems and tenses, and hardly any noun."""
_ACTION = _any(
    """하 되 보 주 가 오 알 먹 살 말 들 쓰 버리 치 두 기다리 다니 만나 마시 시키 웃 죽 앉 놀 내 찾
    잊 걷 맞 받 믿 모르 그러 이러 어쩌"""
)
_STEM = f"(?:{_VERB_FINAL}|{_ACTION}|{_any('이 거 뭐 테 시 아니 다르 크 바쁘 아프 예쁘 싸 누구')})"
_CONTRACTED = _any(
    """.해 돼 봐 줘 둬 놔 워 져 쳐 켜 셔 껴 겨 려 혀 뻐 아파 슬퍼 고파 바빠 나빠 비싸 어때 몰라
    달라 불러 골라 빨라 나와 어와 아와 려와 져와 려가 져가 나가 어가 아가 라가 어나 만나 끝나 끝내
    보내 지내 힘내 각나 억나 화나 겁나 신나 안가 안와 디가 도와 같애 지마"""
)
"""Stems fused with -아/-어."""
_WHOLE_WORDS = _any("가 와 자 써 커 꺼 서 마 응 야 가라 미안 안녕 그러게")

_POLITE_ENDINGS = _any(".요 죠 아뇨 ᆸ니다 ᆸ니다만 ᆸ니까 ᆸ시오 ᆸ시다 ᆸ디다 ᆸ디까 옵소서")
_REGIONAL_POLITE = _any("ᆸ니더 ᆸ니꺼 ᆷ니더 ᆷ니꺼 심더 ᆸ시더 ᆻ어유 해유 지유 세유 에유 구먼유")
_POLITE = _pattern(f"(?:{_POLITE_ENDINGS}|{_REGIONAL_POLITE})$")
_NOT_POLITE = _pattern(
    f"{_any('필요 중요 강요 담요 민요 동요')}$|^{_any('주요 수요 고요 소요 개요 요요')}$"
)
_PLAIN_ENDINGS = (
    f"{_FINAL}(?:어|아)|.(?:야|다|냐|래)|{_CONTRACTED}|^{_WHOLE_WORDS}|(?:{_ACTION}|있)자",
    f"{_STEM}(?:지|네|니|니까|구나|군|거든|더라|더라고|던데)|{_VERB_FINAL}(?:나|대|고)",
    "ᆯ(?:게|까|걸|지)|텐데|잖아|잖니|렴|(?:어|아|해|봐|와|거|둬|줘|워|려|져|셔)라",
    "(?:ᆫ|는)(?:대|다며|구나|군)|(?:인|은|는|한|건|런|떤|닌)(?:가|데|걸)",
    "(?:다|라|냐|자)(?:고|구|니까|니깐|니|며|면서)",
    # Scripts spell as people speak.
    "ᆯ께|(?:뭔|건|큰|텐)데|(?:겁|섭|렵|럽|춥|덥|쉽|맵)지",
)
_PLAIN = _pattern(f"(?:{'|'.join(_PLAIN_ENDINGS)})$")
_LOOKALIKES = _any(
    """국어 영어 단어 언어 용어 본어 상어 문어 연어 인어 장어 징어 심지어 분야 시야 평야 광야 심야
    해야 어야 아야 그제야 이제야 바다 마다 보다 캐나다 사이다 소다 게다 올해 피해 새해 동해 서해
    남해 재해 살해 위해 대해 통해 인해 비해 관해 의해 향해 타워 파워 샤워 배려 우려 고려 오히려
    전혀 모자 과자 감자 환자 가지 메시지 페이지 이미지 소시지 머니 동네 가운데 휴가 평가 화가 작가
    육아 장군 공군 반대 현대 군대 노래 미래 아래 원래 오래 고래 모래 거래 장래 본래 빨래 몰래
    누군가 언젠가 어딘가 뭔가 그런데 냉장고 아버지 까지 편지 돼지 바지 나머지 에너지 강아지 는지
    은지 인지 건지 언니 너네 나라 카메라 아니라 시아 리아 디어 웨어 달러 컬러 군데 아내 안내 하나
    누나 거나 이나 길게 멀게"""
)
_NOT_PLAIN = _pattern(f"{_LOOKALIKES}$|^{_any('오해 이해 깜짝이야')}$")
_CONNECTIVE = _pattern("(?:데|니까|니깐|며|고|면서|다가|다|야|라|니|러|나|지)$")
"""Endings that also join clauses, and so show nothing where a speaker trails off or is cut off."""
_BREAK = re.compile(r" *(?:…|\.\.|--|—)(?![.…]*[?!])")
_WEAK = _pattern("(?:지|니|네|라|러|어|아|데|까|내|나)$")
"""Endings that count after any syllable once there is a clause, since its verb comes last."""
_CLAUSE = re.compile(r"(?<![^\s.,?!…_])(?:[^\s.,?!…_]+ ){2}$")
_STRONG = f"(?:{_VERB_FINAL}어|같아|좋아|거야|아니야|잖아|ᆯ게)$"
_UNPUNCTUATED = _pattern(_STRONG)
"""Plain endings that close a sentence even with no stop after them."""
_BEFORE_COMMA = _pattern(
    f"{_STRONG}|{_VERB_FINAL}(?:아|지|다|니|네)$"
    f"|{_any('알지 .야 거지 거든 그래 맞아 줘 돼 봐 .해')}$"
)
_BEFORE_SUN = re.compile(r"(?:^|[^\w ] ?|\b(?:그|이|저|한|첫|새|다음|지난|이듬) |[는은던운의] )$")
"""Alone, or after a word that describes a noun, 해 may be the sun or a year and not the verb."""
_BEFORE_YES = re.compile(r"[.… ]*(?:[아어음][,.…]* ?)?")
_WORD = re.compile(r"([가-힣]+) *[)\]]?(?:([.?!…~ㅋㅎ\n]|$)|(,|--|—))?")


def marks(text: str) -> Iterator[Mark]:
    """The words of a line that show its level, in order."""
    for match in _WORD.finditer(text):
        if level := _level(match):
            yield Mark(level, *match.span(1))


def _level(match: re.Match[str]) -> Level | None:
    written, stop, pause = match.groups()
    word = unicodedata.normalize("NFD", written)
    if _POLITE.search(word):
        return None if _NOT_POLITE.search(word) else "polite"
    if stop is None and pause is None:
        return "plain" if _UNPUNCTUATED.search(word) else None
    if written in ("네", "예"):
        return "polite" if _BEFORE_YES.fullmatch(match.string, 0, match.start()) else None
    before = match.string[max(match.start() - 40, 0) : match.start()]
    if written == "해":
        return None if _BEFORE_SUN.search(before) else "plain"
    if _NOT_PLAIN.search(word):
        return None
    if _BREAK.match(match.string, match.end(1)) and _CONNECTIVE.search(word):
        return "plain" if _UNPUNCTUATED.search(word) else None
    if pause:
        return "plain" if _BEFORE_COMMA.search(word) else None
    is_plain = _PLAIN.search(word) or (_WEAK.search(word) and _CLAUSE.search(before))
    return "plain" if is_plain else None
