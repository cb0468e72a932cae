from translation.languages.table import Language

KOREAN = Language(
    code="ko",
    name="Korean",
    native_name="한국어",
    telltale=r"[가-힣]",
    settings={
        "interior": ("실내.", "안", "내부"),
        "exterior": ("실외.", "밖", "외부", "야외"),
        "both": ("실내/실외.", "실내외", "실외/실내", "안팎"),
    },
    times={
        "day": ("낮", "D"),
        "night": ("밤", "N"),
        "morning": ("아침", "오전", "M"),
        "early morning": ("이른 아침",),
        "noon": ("정오", "한낮", "점심"),
        "afternoon": ("오후",),
        "evening": ("저녁",),
        "late night": ("늦은 밤", "심야", "한밤", "한밤중"),
        "dawn": ("새벽",),
        "dusk": ("해질녘", "황혼", "해 질 무렵"),
        "sunset": ("일몰", "석양"),
        "continuous": ("연속", "이어서"),
        "later": ("얼마 후", "시간 경과"),
        "moments later": ("잠시 후",),
        "flashback": ("회상",),
    },
    extensions={
        "voice over": ("V.O.",),
        "off screen": ("O.S.", "E", "소리"),
        "continued": ("계속",),
        "phone": ("전화", "F"),
        "narration": ("Na", "N", "내레이션", "나레이션"),
    },
    transitions={
        "cut": ("CUT TO:", "컷 투"),
        "dissolve": ("디졸브",),
        "fade in": ("F.I.", "페이드 인"),
        "fade out": ("F.O.", "페이드 아웃"),
        "black": ("암전",),
    },
    scene_words=r"S ?#\.?|S(?=\d)|#|씬 ?#?|장면",
    advice=(
        "Write action in the plain present (-ㄴ다) or as noun phrases. Choose each speaker's "
        "speech level and forms of address from the relationship, and hold them until the story "
        "changes them. Drop the subjects and pronouns that a Korean speaker would drop."
    ),
    bare_headings=True,
    caseless_name=r"[가-힣][가-힣A-Z0-9]{0,7}(?:(?: {1,3}|[/,&·] ?)[가-힣A-Z0-9]{1,8}){0,2}",
    sentence_ending=r"(?:다|요|까|죠|네|며|면서|는데|에서|으로|[을를은는] \S+)$",
    particles=(
        *("이", "가", "은", "는", "을", "를", "의", "에", "에서", "에게", "한테", "께", "께서"),
        *("와", "과", "랑", "하고", "도", "만", "로", "으로", "부터", "까지", "보다", "처럼"),
        *(
            "아",
            "야",
            "씨",
            "님",
            "들",
            "네",
            "나",
            "요",
            "다",
            "라",
            "고",
            "예요",
            "에요",
            "입니다",
        ),
    ),
)
