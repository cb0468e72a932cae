"""Sayings whose numbers count nothing, so that a translation is free to use others or none.

Each is a pattern for lower-case text, from the start of a word.
"""


def _any_of(*lines: str) -> str:
    return "|".join(lines)


_EN_SMALL = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_END = r"(?=[.,?!]|$)"
"""The end of a clause. With a noun after it, the number does count: "take five pills"."""

ENGLISH = _any_of(
    r"nine lives|seventh heaven|six feet under|(?:my|your|his|her) two cents",
    r"two birds,? (?:with )?one stone|three sheets to the wind|sixth sense",
    rf"(?:(?:on|watch|got|check) (?:your|my|our|his|her) six|(?:gimme|take) five|takes two){_END}",
    r"nine[- ]to[- ]five|twenty[- ]four[- /]seven|nine[- ]one[- ]one|7-eleven|catch-22",
    r"nine times out of ten|(?:a )?(?:ten|hundred|thousand|million) to one|one in a million",
    r"(?:five|six|seven|eight)[- ]figures?|(?:twenty-twenty|20/20) (?:vision|hindsight)",
    r"thanks a million|like a million (?:bucks|dollars)|worth a thousand words|a dime a dozen",
    r"two and two together|(?:of|in) two minds|two peas|two left feet|two secs\b",
    r"(?:third|fifth) wheel|the third degree|(?:plead|take)s? the fifth|eleventh hour",
    r"whole nine yards|forty winks|ten-foot pole|ten-four|four corners|seven seas",
    r"six of one,? half a dozen|six ways (?:to|from) sunday|once or twice|a thing or two",
    r"pushing (?:thirty|forty|fifty|sixty|seventy|eighty|ninety)",
    rf"half (?:{_EN_SMALL})(?:{_END}|(?= (?:in|at|on|sharp)\b))",
)

KOREAN = _any_of(
    r"(?:입|몸|목숨|손)이 (?:열|백|두) ?개(?:라도|여도)|열에 (?:아홉|여덟)|열 ?번 찍어",
    r"하나를 (?:보면|알면|가르치면) 열|하나부터 열까지|하나만 알고 둘|열 손가락|열 길 물속",
    r"세 ?살 (?:적 )?버릇(?:이)? 여든|천 ?리 ?길도|천 ?냥 빚|(?:십|10) ?년이면 강산|십 ?년 ?감수",
    r"백 ?년 ?(?:해로|가약|손님)|천 ?년 ?만 ?년|백 ?번 (?:천 ?번|양보|옳|맞|낫)|백날|삼 ?세 ?번",
    r"두 (?:손 두 발|발 (?:쭉 )?뻗|말|마리 토끼|다리 (?:쭉 )?뻗)|둘이 먹다|둘째 ?(?:치|가라면)",
    r"삼십육계|오십 ?보 ?백 ?보|서당 ?개 (?:삼|3) ?년|세 치 혀|코가 석 자|오만 ?(?:가지|상|정)",
    r"열 ?달(?:을| 동안|이나)? (?:품|배)|(?:24시간|1년|일 년) 365일|사시사철|이팔청춘",
)

VIETNAMESE = _any_of(
    r"ba (?:chìm bảy nổi|chân bốn cẳng|mặt một lời|đầu sáu tay|cọc ba đồng|máu sáu cơn|tấc đất)",
    r"năm (?:lần bảy lượt|thê bảy thiếp|thì mười họa|châu bốn b[ểi]\w*)|ba hồn (?:bảy|chín) vía",
    r"chín (?:người mười ý|bỏ làm mười|tầng mây|suối|tháng mười ngày)|mười mươi|mười phân vẹn mười",
    r"trăm (?:nghe không bằng|năm hạnh phúc|công (?:ngàn|nghìn) việc|sự|cái miệng|bề)",
    r"(?:ngàn|nghìn) cân treo|một nắng hai sương|một công (?:đôi|hai) việc|trúng hai (?:đích|con)",
    r"bốn (?:mắt nhìn|bề|phương|bể|phía)|bò (?:bằng )?bốn chân|uốn lưỡi (?:bảy|ba) lần",
    r"bắt cá hai tay|hai bàn tay trắng|hai lòng|hai lúa|ông tám|bà tám|ba mươi sáu kế",
    r"ngã (?:ba|tư|năm|sáu|bảy)\b|(?:ba mươi|30) tết|u[2-9]0\b|[6-9]x\b|7-eleven",
)
