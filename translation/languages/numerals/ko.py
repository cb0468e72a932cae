from fractions import Fraction

from translation.languages.numerals import idioms
from translation.languages.numerals import units as u
from translation.languages.numerals.table import Fixed, Links, Numerals, counted, hints, named

_SINO = counted("영|공 일 이 삼 사 오 육 칠 팔 구", 0)
_NATIVE = counted("하나|한 둘|두 셋|세|석 넷|네|넉 다섯 여섯 일곱 여덟 아홉 열") | counted(
    "스물|스무 서른 마흔 쉰 예순 일흔 여든 아흔", 20, 10
)
_SCALES = {"십": 10, "백": 100, "천": 1000, "만": 10**4, "억": 10**8, "조": 10**12}
_DAYS = counted("이틀 사흘 나흘 닷새 엿새", 2) | {"여드레": 8, "아흐레": 9, "열흘": 10, "보름": 15}
_WEEKDAYS = counted("월요일 화요일 수요일 목요일 금요일 토요일 일요일", 2)
_NEIGHBOURS = {
    pair + scale: Fixed((low * size, (low + 1) * size))
    for pair, low in counted("일이 이삼 삼사 사오 오륙 육칠 칠팔 팔구").items()
    for scale, size in {"": 1, "십": 10, "백": 100, "천": 1000, "만": 10**4}.items()
    if scale or low > 1  # 일이 is "the matter".
}
"""Two digits in a row are a rough range: 이삼십 is twenty or thirty."""
_LOOK_ALIKES = """
    천만에 천만다행 만일 만점 만장 만개 만해 만나 만들 만하 만한 만두 만의 만에 만도 만은 만을
    사실 사회 사원 사장 사병 사건 사위 사인 구원 구분 구도 구해 구리 구조 오해 오리 오인
    공원 공장 공주 공개 공동 공평 공해 공인 영원 영리 이해 이번 이점 이분 이곳 이대 이동 이건
    일시 일대 일병 일동 반대 반장 반복 반박 반발 조건 조개 조회 조차 조명 조장 조사 백인 백발
    천장 열차 열대 열도 세대 세차 세기 세고 세지 한층 한때 한동안 한대 두고 두지
"""
"""Everyday words that are spelled as a number with a counter or particle would be."""

NUMERALS = Numerals(
    words={**_SINO, **_NATIVE, "반": Fraction(1, 2)},
    scales=_SCALES,
    fixed={
        **named(_DAYS, u.DAY, sure=True),
        **named(_WEEKDAYS, u.WEEKDAY, sure=True),
        **named({"정월": 1, "유월": 6, "시월": 10, "섣달": 12}, u.MONTH_NAME, sure=True),
        "절반": Fixed((Fraction(1, 2),)),
        **hints("첫|첫째|처음|최초|혼자", 1),
        **hints("하루|하룻밤", 1, unit=u.DAY),
        **hints("이레", 7, unit=u.DAY),
        **hints("양|양쪽|양측|양국|쌍|커플|단둘|이중|이튿날|갑절", 2),
        **hints("반반", 50, 5),
        **hints("한두|한둘", 1, 2),
        **hints("두어|두세|두셋", 2, 3),
        **hints("서너|서넛", 3, 4),
        **hints("사나흘", 3, 4, unit=u.DAY),
        **hints("네댓|너덧|댓", 4, 5),
        **hints("대여섯", 5, 6),
        **hints("예닐곱", 6, 7),
        **_NEIGHBOURS,
        **hints("수십|몇십|여남은", 10, 12),
        **hints("수백|몇백|골백", 100),
        **hints("수천|몇천", 1000),
        **hints("수만|몇만", 10**4),
        **hints("수백만", 10**6),
        **hints("환갑|회갑", 60, 61),
        **hints("칠순|고희", 70),
        **hints("팔순", 80),
        **hints("정오|자정", 12, 0, 24, unit=u.OCLOCK),
    },
    before={u.RANK: "제"},
    after={
        u.THING: "개|마리|대|장|권|병|잔|그릇|척|채|벌|켤레|송이|가지|곳|군데|발|점|골|건|호|표|배",
        u.PERSON: "명|사람|인|분|놈",
        u.TIMES: "번|회|차례",
        u.RANK: "번째|째|위|등|차|학년",
        u.PERCENT: "퍼센트|프로",
        u.TENTH: "할",
        u.FLOOR: "층",
        u.MONTH_NAME: "월",
        u.DATE: "일",
        u.DECADE_OF: "대|년대",
        u.DEGREE: "도",
        u.SECOND: "초",
        u.MINUTE: "분",
        u.HOUR: "시간",
        u.OCLOCK: "시",
        u.DAY: "일|박",
        u.WEEK: "주|주일",
        u.MONTH: "달|개월",
        u.YEAR: "년|해|살|세|주년",
        u.CENTURY: "세기",
        u.MILLIMETRE: "밀리|밀리미터",
        u.CENTIMETRE: "센티|센치|센티미터",
        u.METRE: "미터",
        u.KILOMETRE: "킬로|키로|킬로미터",
        u.INCH: "인치",
        u.FOOT: "피트",
        u.YARD: "야드",
        u.MILE: "마일",
        u.RI: "리",
        u.SQUARE_METRE: "제곱미터|평방미터|제곱 미터|평방 미터",
        u.HECTARE: "헥타르",
        u.SQUARE_KILOMETRE: "제곱킬로미터|평방킬로미터",
        u.SQUARE_FOOT: "제곱피트|평방피트|평방 피트",
        u.ACRE: "에이커",
        u.SQUARE_MILE: "제곱마일|평방마일",
        u.PYEONG: "평",
        u.GRAM: "그램",
        u.KILOGRAM: "킬로|키로|킬로그램",
        u.TONNE: "톤",
        u.OUNCE: "온스",
        u.POUND: "파운드",
        u.GEUN: "근",
        u.LITRE: "리터",
        u.GALLON: "갤런",
        u.DOLLAR: "달러|불",
        u.CENT: "센트",
        u.WON: "원",
        u.DONG: "동",
        u.STERLING: "파운드",
        u.EURO: "유로",
        u.YEN: "엔",
        u.YUAN: "위안",
    },
    links=Links(
        range=r" ?(?:에서|내지|부터|이?나|또는|혹은) ?",
        over=r" ?[/⁄] ?",
        under=r" ?(?:분?의|중(?:에서?)?) ?",
        point=r" ?[점쩜] ?",
        short=r" ?전(?!화|쟁|철|부|체)",
    ),
    currency=u.WON,
    ambiguous=frozenset({"하나", "한", "네", "반", "일", "이", "영", "공", "조", "만", "석"}),
    need_counter=frozenset(
        {*_SINO, *_SCALES, "넉", "쉰", "오만", "천만", "이만", "사천", "이천", "일만"}
        | {"천사", "백사", "만사", "백일", "만일", "만세", "열세", "백두", "백반", "천한"}
        | {"사조", "일조", "이조", "공조", "영조", "백조", "만조", "조이", "만이"}
    ),
    usually=frozenset({"세", "열"}),
    never_scaled=frozenset({*_NATIVE, "반"}),
    only_counted=frozenset({*_SINO, "만", "조", "석"}),
    pronouns=(
        r"둘(?:이서?|은| 다)\b|두 (?:손|눈|팔)"
        r"|(?:(?<=우리 )|(?<=너희 )|(?<=\b[이그저] ))[둘두]"
    ),
    not_numbers=(
        rf"(?:{'|'.join(_LOOK_ALIKES.split())})[가-힣]*"
        r"|열(?:[이을은도나어었고지게면]| ?받| 수| 때)[가-힣]*|세[다어요게서면는며]|두[는며면]"
        r"|(?:둘 (?:수|거|곳|데|게)|네 (?:일|차|배|병|해|표))[가-힣]*"
        r"|이 (?:일|사람|분|놈|곳|점|건|시간|번호|차|배|병|백|천|조)[가-힣]*"
    ),
    confirms=r"(?<=분의 )",
    code=f"[{''.join(_SINO)}]{{3,12}}",
    half=r" ?반(?![대복응드지도])|(?<=도) ?[5오] ?부",
    endings=(
        r"(?:이|가|은|는|을|를|의|에|서|게|와|과|랑|도|만|로|으로|부터|까지|보다|처럼|밖|뿐|쯤|께|경"
        r"|씩|째|간|당|여|짜리|어치|가량|정도|동안|한테|하고|나|요|야|다|라|고|면|니|냐|데|지|죠|네|인"
        r"|예|였|었|어|입니다|입니까|습니다|잖아|거든|든|란|며|전|후|반|생|치|차)"
    ),
    infix=r"여",
    glued=True,
    vague=r"수|몇|여러",
    roughly=r"약|거의|대략|한",
    roughly_after=r" ?(?:여|쯤|가량|정도|남짓|이상|경|께|넘)",
    school_years={"중": 6, "중학교": 6, "고": 9, "고등학교": 9},
    emergency=frozenset({112, 119}),
    group=10_000,
    idioms=idioms.KOREAN,
    unspoken_scales=(10_000,),
)
