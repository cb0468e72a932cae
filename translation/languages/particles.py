"""Korean particles: which may follow a noun, and the form that each takes after another noun."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from translation.languages import hangul


class Sound(Enum):
    """How a noun ends, as far as particles care."""

    VOWEL = auto()
    RIEUL = auto()
    CONSONANT = auto()


_AFTER_VOWEL = {"이": "가", "은": "는", "을": "를", "과": "와", "아": "야"}
_AFTER_CONSONANT = {vowel: consonant for consonant, vowel in _AFTER_VOWEL.items()}
_FUSED = {"이었": "였", "이어": "여"}
_APART = {fused: apart for apart, fused in _FUSED.items()}

_FIXED = (
    "의|에게서|에게|에서|에다가?|에|한테서|한테|께서|께|더러|보고|도|만큼|만|부터|까지|보다|처럼|같이|하고"
    "|조차|마저|밖에|뿐|마다|대로|끼리|말고|따위|씨|님|들|치고|마냥|만치|에겐|에선|엔|한텐|보단|밖엔"
)
_FIXED_COPULA = (
    "입니다|입니까|인데[요도]?|인가요?|인가봐요?|인지|인걸|인|일까요?|일지|일걸|일|임|이기[에도는]?"
)
_COPULA = (
    "랑|나마|나|든지|든가|든|라고요?|라는|라도|라면서?|라니까?|라서|라네|라|란다|란|며|여|야말로|다|고요?"
    "|지만|지요?|죠|네요?|요|니까요?|니|냐고?|면|잖아요?|구나|군요?|거든요?|래요?|던|겠[가-힣]{1,3}|세요"
    "|라곤|라니|구먼|구만|여서|여도|여야"
)
"""The copula's endings and the particles that, like them, put 이 after a consonant."""
_PAST = "[가-힣]{1,4}"
_ONWARD = (
    f"(?:{_FIXED}|[이가은는을를과와아야]|으?로[서써]?|이?(?:{_COPULA})|이에요|예요"
    f"|(?:이었|였){_PAST}|{_FIXED_COPULA})"
)
_SECOND = "(?:는|도|만|의|요|부터)"
_CLOSE = f"(?:{_FIXED}){_ONWARD}{{0,2}}|{_FIXED_COPULA}"
_OPEN = (
    f"[가는를야]요?|는커녕|와{_SECOND}?|로[서써]?{_SECOND}{{0,2}}|(?:랑|네){_ONWARD}{{0,2}}"
    f"|(?:{_COPULA}){_SECOND}?|예요|에요|였{_PAST}"
)
_ANYWHERE = re.compile(_CLOSE)
_ON_VOWEL = re.compile(f"{_OPEN}|이(?:{_COPULA})|이었{_PAST}")
_ON_CONSONANT = re.compile(
    f"[이은을아]요?|은커녕|이어[서도야]|과{_SECOND}?|으로[서써]?{_SECOND}{{0,2}}|이(?:{_OPEN}|{_CLOSE}|었{_PAST})"
)
_DIGITS = {
    **dict.fromkeys("2459", Sound.VOWEL),
    **dict.fromkeys("178", Sound.RIEUL),
    **dict.fromkeys("036", Sound.CONSONANT),
}
_LETTER_NAMES = {"L": Sound.RIEUL, "R": Sound.RIEUL, "M": Sound.CONSONANT, "N": Sound.CONSONANT}
_LATIN_ENDINGS = (
    (re.compile(r"(?:[aiouyw]|[aeiou]h|[ei]e|[sxzfv]|sh|[aeiou]r)$"), Sound.VOWEL),
    (re.compile(r"(?:[mn]|ng|nh)$"), Sound.CONSONANT),
    (re.compile(r"l$"), Sound.RIEUL),
)
"""A final stop or a silent e does not tell: Jack is 잭, Mark 마크, Anne 앤 and Kate 케이트."""


def final_sound(noun: str) -> Sound | None:
    """How a noun ends when it is read aloud in Korean, or None if its spelling does not tell."""
    words = re.findall(r"[^\W_]+", noun)
    if not words:
        return None
    word = words[-1]
    if hangul.is_syllable(word[-1]):
        final = hangul.letters(word[-1]).final
        return {"": Sound.VOWEL, "ㄹ": Sound.RIEUL}.get(final, Sound.CONSONANT)
    if word[-1].isdigit():
        return _DIGITS.get(word[-1])
    plain = unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()
    as_word = next((sound for end, sound in _LATIN_ENDINGS if end.search(plain.lower())), None)
    if not (word.isascii() and word.isupper()):
        return as_word
    # Capitals may be read letter by letter, and must be if they have no vowel.
    as_letters = _LETTER_NAMES.get(word[-1], Sound.VOWEL)
    spelled_out = len(word) == 1 or not re.search("[AEIOUY]", word)
    return as_letters if spelled_out or as_letters is as_word else None


@lru_cache(maxsize=8192)
def can_follow(last: str, tail: str) -> bool:
    """Whether `tail` is particles that agree with a noun whose last character is `last`.

    Agreement is what keeps 사과 from being 사 with 과.
    """
    if _ANYWHERE.fullmatch(tail):
        return True
    on_vowel, on_consonant = bool(_ON_VOWEL.fullmatch(tail)), bool(_ON_CONSONANT.fullmatch(tail))
    if not hangul.is_syllable(last):
        return on_vowel or on_consonant
    sound = final_sound(last)
    if sound is Sound.RIEUL and tail.startswith("로"):
        return on_vowel
    return on_vowel if sound is Sound.VOWEL else on_consonant


def reattach(tail: str, noun: str, *, calling: bool | None = None) -> str | None:
    """The form that the particles in `tail` take after `noun`, or None if it cannot be told.

    야 either calls someone (민준아) or says who it is (민준이야), and `calling` tells which.
    """
    if not tail or _ANYWHERE.fullmatch(tail):
        return tail
    sound = final_sound(noun)
    if sound is None:
        return None
    if tail.startswith(("로", "으로")):
        return ("으" if sound is Sound.CONSONANT else "") + tail.removeprefix("으")
    if sound is Sound.VOWEL:
        return _after_vowel(tail) if _ON_CONSONANT.fullmatch(tail) else tail
    if _ON_CONSONANT.fullmatch(tail):
        return tail
    if tail == "야":
        return None if calling is None else "아" if calling else "이야"
    return _after_consonant(tail)


def _after_vowel(tail: str) -> str:
    if tail in ("이", "이요") or tail[0] != "이":
        return "요" if tail == "이요" else _AFTER_VOWEL[tail[0]] + tail[1:]
    if tail == "이에요":
        return "예요"
    if fused := _FUSED.get(tail[:2]):
        return fused + tail[2:]
    # What is left began with the copula's 이 or the familiar -이, and a vowel needs neither.
    return tail[1:]


def _after_consonant(tail: str) -> str:
    if tail in ("예요", "에요"):
        return "이에요"
    if tail != "여" and (apart := _APART.get(tail[0])):
        return apart + tail[1:]
    if tail[0] in "가는를와":
        return _AFTER_CONSONANT[tail[0]] + tail[1:]
    return "이" + tail
