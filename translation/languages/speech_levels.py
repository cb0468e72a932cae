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

    Syllables fall apart into letters, so they are listed with `|` and never in brackets.
    """
    return re.compile(unicodedata.normalize("NFD", text))


_FINAL = "[ᆨ-ᇂ]"
_VERB_FINAL = "[ᆻᆹᆭᇂᆶᇀᇁᆽᆮᆲ]"
"""Final consonants that end verb stems and tenses, and hardly any noun."""
_STEM = (
    f"(?:{_VERB_FINAL}|하|되|보|주|가|오|알|먹|살|말|모르|아니|그러|이러|어쩌|싶|나오|들|쓰|버리|다르"
    "|크|바쁘|아프|예쁘|치|두|기다리|다니|만나|마시|시키|웃|죽|앉|놀|싸|내)"
)
_POLITE = _pattern("(?:.요|죠|죵|ᆸ니다만?|ᆸ니까|ᆸ시오|ᆸ시다|ᆸ디다|ᆸ디까)$")
_NOT_POLITE = _pattern("(?:필요|중요|강요|담요|민요|동요)$|^(?:주요|수요|고요|소요|개요|요요)$")
_PLAIN = _pattern(
    "(?:"
    f"{_FINAL}(?:어|아|다|냐)|(?:이|거|뭐|니|디|구|서|제|나|너|래|데|때|짜|마|리|지|자|가|기|수|화)야"
    f"|(?:{_STEM}|이|거|뭐|테|시)(?:지|네|니|냐|다|구나|군|거든|더라)|{_VERB_FINAL}(?:나|대|더라고|을걸)"
    "|(?:가|하|보|먹|말|주|오|살|놀|있|앉|두|치|들|쓰|내|찾|잊|걷|자|만나|마시|기다리)자"
    "|해|돼|봐|줘|둬|놔|워|져|쳐|켜|셔|껴|겨|려|혀|뻐|빠져|아파|슬퍼|고파|바빠|나빠|비싸|어때|몰라|달라|불러|골라"
    "|그래|이래|저래|나와|들어와|돌아와|나가|들어가|돌아가|올라가|내려가|일어나|만나|끝나|끝내|보내|지내|생각나|기억나"
    "|ᆯ(?:게|까|래|걸|텐데)|(?:어|아|해|봐|와|거|둬|줘|워|려|져|셔)라|잖아|렴|(?:ᆫ|는)(?:대|단다|구나|군)"
    "|(?:인|은|는|한|건|런|떤|닌)(?:가|데|걸)|(?:다|라|냐|자)(?:고|니까|니|며|면서)|란다"
    ")$|^(?:가|와|자|써|커|꺼|서|마|응|야)$"
)
_NOUN_AND_COPULA = _pattern(".(?:야|다)$")
_NOT_PLAIN = _pattern(
    "(?:국어|영어|단어|언어|용어|본어|랑스어|상어|문어|연어|인어|장어|징어|분야|시야|평야|광야|심야|바다|마다|보다"
    "|캐나다|소다|사이다|판다|올해|피해|새해|오해|동해|서해|남해|재해|살해|타워|파워|샤워|배려|우려|고려|오히려|전혀"
    "|모자|과자|감자|환자|내지|가지|오지|메시지|페이지|마사지|소시지|주니|어머니|할머니|주머니|언니|동네|해야|어야|아야"
    "|가운데|군데|휴가|평가|화가|작가|국가|대가|육아|장군|공군|해군|육군|미군|무대|침대|시대|군대|현대|반대|절대|상대)$"
    "|^(?:아|어|다|해)$"
)
_STRONG = _pattern(f"(?:{_VERB_FINAL}(?:어|아|지|다|니|네)|거야|이야|아니야|잖아|ᆯ게|거든|줘|돼)$")
"""Plain endings that close a sentence even when only a comma follows them."""
_YES = re.compile("네|예")
_WORD = re.compile(r"([가-힣]+)[^\S\n]*[)\]]?([.?!…~\n]|,|--|—|$)?")


def marks(text: str) -> Iterator[Mark]:
    """The words of a line that show its level, in order."""
    for match in _WORD.finditer(text):
        word, stop = unicodedata.normalize("NFD", match[1]), match[2]
        if _POLITE.search(word):
            if not _NOT_POLITE.search(word):
                yield Mark("polite", *match.span(1))
        elif stop is None:
            continue
        elif _YES.fullmatch(match[1]):
            if match.start() == 0:
                yield Mark("polite", *match.span(1))
        elif _is_plain(word, stop):
            yield Mark("plain", *match.span(1))


def _is_plain(word: str, stop: str) -> bool:
    if _NOT_PLAIN.search(word):
        return False
    if stop in (",", "--", "—"):
        return bool(_STRONG.search(word))
    return bool(_PLAIN.search(word) or _NOUN_AND_COPULA.search(word))
