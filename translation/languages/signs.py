"""How to recognise a language inside other text, and talk about translating in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Signs:
    """Patterns are matched in any case."""

    script: str
    """What its letters' Unicode names begin with."""
    own_letters: str
    """A pattern for a letter that none of the other languages has."""
    grammar: str
    """A pattern for a word that only its sentences have: no name, loanword or exclamation does,
    nor a word of another language that is often quoted."""
    length: float
    """Its usual length in characters, where the same text in English has 1."""
    speaking_in: str
    """A pattern for a direction to speak in some language."""
    translating: str
    """A pattern for any mention of translation, or of a machine that might do it."""
    commentary: str
    """A pattern for what a translator says about the work, and no character says."""
    exclamations: str = ""
    """A pattern for set phrases that other languages borrow whole."""
    minor_words: str = ""
    """A pattern for the words that stay in lower case in a title."""
    han_encoding: str = ""
    """If it may use Chinese characters, an encoding that holds just those that it uses."""


def _any_of(words: str) -> str:
    return "|".join(words.split())


SIGNS = {
    "en": Signs(
        script="LATIN",
        own_letters="",
        grammar=_any_of(
            "the and of is are were been you your yours she his him they their we our it its i "
            "my this that these those what who why where when how which with from into at for "
            "about out up down off over back not have has had does did would could should "
            "there here but if just now know get got go going want all very too again please "
            r"(?-i:[a-z]{3,}ing|[a-z]{4,}ly) [a-z]+n't "
            r"(?:i|you|he|she|it|we|they|that|what|there|who|let)'(?:s|m|re|ve|ll|d)"
        ),
        length=1.0,
        speaking_in=(
            r"\b(?:in|speaks?|speaking) (?:\w+ )?(?:\w{3,}ese|English|French|Spanish|German|Italian"
            r"|Russian|Korean|Mandarin|Thai|Khmer|Arabic|Hindi|Hebrew|Greek|Latin|a foreign)\b"
        ),
        translating=r"translat|interpret|subtitl|\bAI\b|language model|hand-?off",
        commentary=(
            r"\b(?:here(?: is|'s| are)|below is) (?:the|my|your) (?:\w+ ){0,2}translat\w+"
            r"|\btranslator'?s? (?:note|comment)|\btranslation notes?\b|[(\[](?:TN|T/N) ?:"
            r"|\bend of (?:the )?translation\b|\[untranslated\]|[(\[](?:translator|literally) ?:"
            # In lower case it is a figure of speech: "Translation: you're scared."
            r"|^[(\[]?(?:\w+ )?translation(?: \(\w+\))? ?:(?! (?-i:[a-z]))"
            r"|[(\[]note ?: I (?:used|kept|chose|left)\b"
            r"|like me to (?:continue with|translate) the next (?:scene|section)"
            r"|\bas an AI\b|\bI(?: can ?not| can't| am unable to|'m unable to) translate\b"
            r"|\bnote ?: (?:I|this|the)\b[^\n]{0,80}\b(?:translat|render)\w+"
            r"|\bhand-?off(?: notes?| memo| summary)? ?:|\b(?:for|to) the next translator\b"
            r"|\bnotes? for the next section\b"
        ),
        exclamations=(
            r"oh,? my (?:god|gosh|goodness)|what the (?:hell|fuck|heck)|(?:thank|fuck) you"
            r"(?: (?:very|so) much)?|happy birthday(?: to you)?|let's go|shut up|i'm sorry"
            r"|ladies and gentlemen|(?:good|bye)[ -]?bye|come on|all right"
        ),
        minor_words=_any_of("a an and as at but by for from in into of on or over the to up with"),
    ),
    "ko": Signs(
        script="HANGUL",
        own_letters="[가-힣]",
        grammar=r"[가-힣]+(?:[다요까죠어을를는게잖냐]|에서?|으로|잖아|거야|는데|구나|세요)",
        length=0.54,
        speaking_in=(
            r"(?:(?<![가-힣])[영일불독]어|(?:일본|프랑스|독일|스페인|이탈리아|러시아|베트남|아랍"
            r"|[가-힣]국) ?[어말])(?:로|[를을)])"
        ),
        translating=r"번역|통역|역자|역주|옮긴이|자막|인공지능|AI|언어 모델|인계",
        commentary=(
            r"(?:다음은|아래는)[^\n.]{0,30}번역(?:본|문|한 (?:내용|것|결과))?(?:입니다|이에요)"
            r"|^[(\[]?(?:\w+ )?번역(?:문|본| 결과| 메모| 노트)? ?:"
            r"|(?:역주|역자 ?주|번역자 ?(?:주|노트|메모)|옮긴이(?: ?주)?) ?[:)\]]"
            r"|번역(?:해 ?드릴|할) 수 없습니다|(?:AI|인공지능) 언어 모델"
            r"|(?:인수 ?)?인계 ?(?:메모|노트) ?:|\[(?:인수 ?)?인계\]|다음 번역(?:자|가)에게"
            r"|번역(?:했|하였|을 (?:완료했|마쳤))습니다"
        ),
        han_encoding="euc_kr",
    ),
    "vi": Signs(
        script="LATIN",
        own_letters="[ăđơưĩũ\u1ea0-\u1ef9]",
        grammar=_any_of(
            "không của có rồi đi này đó đây được một những các với và thì mà đã đang sẽ chưa gì "
            "đâu sao nào vậy thế cũng vẫn rất lắm quá nữa tôi mình mày nó họ chúng người cái ở "
            "vào trong trên dưới lên xuống lại nhìn nói biết muốn phải làm về đến từ khi nếu "
            "nhưng vì để hả nhé đừng còn là cho"
        ),
        length=1.1,
        speaking_in=r"\b(?:bằng|nói) tiếng \w|\btiếng (?-i:[A-ZĐÝ])",
        translating=r"\bdịch\b(?! (?:vụ|bệnh))|phụ đề|(?-i:\bAI\b)|mô hình ngôn ngữ|bàn giao",
        commentary=(
            r"(?:dưới|sau)? ?đây là (?:bản|phần) dịch|^[(\[]?bản dịch(?: tiếng \w+)? ?:"
            r"|(?:ghi chú|chú thích) (?:của )?(?:người dịch|dịch giả)|[(\[](?:ND|người dịch) ?:"
            r"|tôi không thể dịch\b(?! chuyển)|là một mô hình ngôn ngữ|ghi chú bàn giao ?:"
            r"|cho người dịch (?:tiếp theo|sau)"
            r"|(?:lưu ý|ghi chú) ?:[^\n]{0,40}\b(?:tôi|đã|được) dịch\b(?! chuyển)"
        ),
        exclamations=r"trời (?:đất )?ơi|không sao|được rồi",
    ),
}
