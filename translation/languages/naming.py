"""What tells a name from an ordinary word, in each language. The lists are model-written."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from translation.languages import particles
from translation.languages.table import Language


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True, eq=False)
class Naming:
    cased: bool
    """Whether names are written with a capital."""
    also_words: frozenset[str]
    """Everyday words that are names too, or are one letter from one."""
    word_uses: str
    """A pattern that matches at such a word, in lower case, where it is surely not the name."""
    roles: frozenset[str]
    """Words that describe a speaker without naming them."""
    role_phrases: str = ""
    """A pattern for the words that are a role only beside others: Bảo is a name, bảo vệ a guard."""
    role_shape: str = ""
    """A pattern for the roles that are not listed."""
    articles: str = ""
    """A pattern for what stands before a common noun and never before a name."""
    always_capital: frozenset[str] = frozenset()
    """Words with a capital that name nobody in a story."""
    plurals: tuple[str, ...] = ()
    derived: str = ""
    """A pattern for the endings that make a people's name out of a place's."""
    syllabic: bool = False
    """Whether nearly every single syllable is a word."""
    joins_compounds: bool = False
    """Whether a compound may be written with or without its spaces."""
    attaches: Callable[[str, str], bool] | None = None
    """Given a noun's last character and the rest of the word, whether the rest is particles."""

    def without_roles(self, folded: str) -> list[str]:
        """The words of a cue or name that do not merely describe someone."""
        if self.role_phrases:
            folded = re.sub(rf"\b(?:{self.role_phrases})\b", "", folded)
        return [word for word in re.findall(r"\w+", folded) if word not in self.roles]

    def has_role(self, folded: str) -> bool:
        return self.without_roles(folded) != re.findall(r"\w+", folded)


_ENGLISH = Naming(
    cased=True,
    also_words=_words(
        """a an will may mark bill bob rose grace hope faith joy june april august art pat sue
        don rob frank jack ray dawn sky summer autumn winter rain river lily daisy ivy holly iris
        violet amber ruby pearl crystal penny chase chuck cliff dean drew earl gene grant guy
        hunter jay lance max miles nick norm rich rod sandy victor wade ward buck bud carol chip
        clay dale harry heather hazel honey misty olive page reed robin rusty sage scout stone
        wolf fox bear brown green white black gray grey young king bloom baker cook smith price
        long song sun moon park won so no do go he her ha oh on in to by can man ban tan van hung
        sang dung son ten tin than the thin thing them hang ping ding bin bun gun jam kin lam
        loan mine nut pin sin bush trump swift west north hall hill wood woods well wells best
        love early still"""
    ),
    word_uses=(
        r"(?:will|may|can|do) (?:i|you|he|she|it|we|they|the|this|that|there|my|your|our|his|her"
        r"|their|an?|anyone|someone)\b"
        r"|an (?!(?:and|at|in|on|or|a)\b|[a-z]*(?:[^su]s|ed|ly)\b)(?:[aeiou]|hour|hon)"
        r"|(?:hope|mark|bill|grant|chase|rob|sue) (?:i|you|it|we|they|my|your|so|not|me)\b"
    ),
    roles=_words(
        """man woman men women boy girl kid child children baby guy lady gentleman person people
        mother father mom mum dad mama papa son daughter brother sister wife husband aunt uncle
        grandma grandpa grandmother grandfather cousin friend neighbor stranger voice voices all
        both everyone crowd group chorus others radio tv television phone computer announcer
        narrator doctor dr nurse medic cop police officer detective sheriff deputy guard soldier
        captain sergeant general colonel lieutenant chief boss clerk chef cook maid host guest
        judge lawyer mayor priest pastor monk nun king queen prince princess lord teacher student
        coach driver pilot agent waiter owner worker farmer leader manager reporter customer
        vendor thief thug witch ghost giant monster dog cat bride groom patient passenger old
        young little big older younger first second third another other the a of and at with
        mr mrs ms miss sir madam professor president senator"""
    ),
    role_phrases=r"(?:an|in|on)(?= )",
    role_shape=r"[a-z]{3,}(?:er|or|ist|ian|ess|ant|ent|man|men|ary|ee)$",
    articles=r"an?|the|his|her|their|my|your|our|another|two",
    always_capital=_words(
        """i ok okay god lord mom mum dad mama papa ma pa grandma grandpa granny auntie aunt
        uncle mother father sister brother mr mrs ms miss dr doctor sir madam professor captain
        officer sergeant detective chief boss director president teacher monday tuesday wednesday
        thursday friday saturday sunday january february march april may june july august
        september october november december christmas new year eve lunar jesus christ english
        korean vietnamese american chinese japanese french korea vietnam america china japan
        france"""
    ),
    plurals=("s", "es"),
    derived="ese|i?ans?|ish",
)

_KOREAN = Naming(
    cased=False,
    also_words=_words(
        """하나 하늘 바다 사랑 보람 가을 겨울 여름 나라 마라 사라 자라 노라 아라 보라 소리 우리
        누리 나리 다리 머리 미리 마리 유리 수리 보리 자리 거리 오리 요리 도리 고리 나무 나비 이슬
        구름 노을 새벽 아침 기쁨 희망 소망 은혜 지혜 진주 장미 미소 우주 지구 태양 은하 수정 보석
        진실 진리 정의 자유 평화 행복 미래 인내 성공 승리 영광 영원 영웅 우정 인정 애정 순수 소원
        정원 지원 수원 공원 선물 단비 가지 마음 다음 모두 두리 조이 아이 사이 나이 차이 오이 레이
        제이 케이 비비 미미 바비 로비 포기 조지 가요 미나 지나 자나 가나 사나 오나 보나 주나 누나
        만나 하니 보니 주니 가니 오니 사니 아니 언니 어니 다니 수지 유지 의지 편지 정지 현지 먼지
        연기 인기 경기 용기 성기 정기 전기 수기 동기 상기 준비 수비 신비 경비 준수 진수 정수 선수
        박수 가수 교수 실수 점수 연수 영수 인수 우수 민주 민사 민원 민간 민심 수준 기준 지시 지수
        지도 지연 지영 지금 지만 지난 지진 수신 수상 수영 수도 수사 수술 수입 유전 유사 유인 유명
        정시 정서 정신 정성 정상 정도 정리 정보 정말 성적 성장 성인 성원 성실 상수 상사 상상 상호
        영상 영사 영어 영화 영양 연인 연애 연주 연구 현수 현실 현상 현재 현장 현관 현대 동수 동시
        동생 동화 동지 동의 재미 재수 재주 주인 주민 주연 주의 주소 주사 소주 소년 소녀 소문 소식
        소지 시민 시인 시선 시간 신사 기자 기사 기수 기호 경주 경수 경우 경호 명수 명사 명상 미인
        미국 미안 미화 은인 은행 인사 인상 인성 선호 선주 선배 서울 서명 세상 세수 태도 태풍 한국
        하루 하지 해주 호수 호주 화가 사람 바람 소라 노래 오토 마크 로즈 메이 해리 테이프 마을
        마루 마치 마리아 가령 우진 진영 전화 전수 철수 혜성 아마 엄마"""
    ),
    word_uses=(
        r"[안반] (?!씨|님|선생|군|양|사장|형사|기자|박사|교수|[과부팀]장|대리)[가-힣]"
        r"|[안반](?:에(?!게)|으로)|하나님|하나(?:도|밖에) [안없못모]|(?<=지 )마라"
    ),
    roles=_words(
        """남자 여자 사내 여인 소년 소녀 아이 아기 청년 노인 사람 사람들 아이들 엄마 아빠 어머니
        아버지 할머니 할아버지 아들 딸 형 누나 오빠 언니 동생 아내 남편 삼촌 이모 고모 아저씨
        아줌마 아주머니 영감 친구 이웃 모두 일동 다같이 군중 목소리 소리 라디오 해설 내레이터
        앵커 기자 의사 간호사 경찰 형사 순경 경비 경비원 군인 병사 대장 반장 사장 회장 부장 과장
        팀장 대리 직원 점원 주인 손님 기사 운전사 선생 선생님 학생 교수 박사 판사 검사 변호사
        시장 신부 목사 스님 왕 여왕 왕자 공주 환자 승객 행인 도둑 마녀 유령 거인 괴물 웨이터
        매니저 바텐더 코치 어린 젊은 늙은 씨 님"""
    ),
    syllabic=True,
    joins_compounds=True,
    attaches=particles.can_follow,
)

_VIETNAMESE = Naming(
    cased=True,
    also_words=_words(
        """an anh ba bà bảy bé bình cô chi chín con công cường dung dũng duyên đào đông đức em
        giang hà hai hải hạnh hiền hiếu hoa hoà hồng huệ hùng hương khoa kim lan lâm linh long
        lộc ly mai may mây mình mơ mưa mười my nam năm nga ngọc nhân nhung phong phúc phương
        quang quân quý sang sáng sáu sơn tài tám tâm thanh thành thảo thắng thật thu thuỷ thư
        thương tí tiến tình toàn trang trí trung tú tuyết tư út vân việt vui xuân yên yến lần là
        làm nhà nhưng những thế thì tôi từ tự hỏi hơn mãi mài nằm nắm tìm tin vẫn vấn vâng đừng
        đúng dùng được đang hãy hay bảo châu đạt hậu hiệp liên lợi lý mạnh nghĩa nguyên phát
        quốc sinh thái thông thơ tín văn"""
    ),
    word_uses=(
        r"an (?:toàn|ninh|tâm|ủi|nghỉ|phận|táng|lành|nhàn|bài)\b|minh (?:bạch|oan|hoạ|mẫn)\b"
        r"|lan (?:can|toả|truyền|rộng)\b|mai (?:mốt|sau|táng)\b|hoà (?:bình|giải|nhạc)\b"
        r"|thành (?:phố|công|thật|viên)\b|bình (?:thường|tĩnh|minh|yên)\b|hạnh phúc\b"
        r"|anh (?:ấy|ta)\b|thanh (?:niên|toán)\b|trung tâm\b|tâm (?:trạng|lý|sự)\b"
        r"|(?:(?<=thông )|(?<=chứng ))minh\b"
    ),
    roles=_words(
        """ông bà cô chú bác cậu dì mợ thím anh chị em bé con cháu mẹ má ba bố cha vợ chồng bạn
        người đứa thằng gã lão cụ giọng tiếng đàn trai gái trẻ già nhỏ khách chủ sếp thầy giáo lính
        hàng xóm đám cả mọi vua ma quán bán trưởng nữ"""
    ),
    role_phrases=(
        r"\w+ (?:sĩ|viên)|y tá|cảnh sát|công an|(?:công|bệnh|nạn|tù|phạm) nhân|tài xế|bảo vệ"
        r"|phục vụ|học sinh|tất cả|giám đốc|phụ nữ|thanh niên|đám đông"
    ),
    articles=r"một|các|những|cái|chiếc",
    always_capital=_words(
        """tết chúa trời phật ok việt nam hàn quốc mỹ anh pháp nhật trung hai ba tư năm sáu bảy
        thứ chủ một giêng chạp tám chín mười"""
    ),
    syllabic=True,
)

NAMING = {"en": _ENGLISH, "ko": _KOREAN, "vi": _VIETNAMESE}
_UNKNOWN = Naming(cased=False, also_words=frozenset(), word_uses="", roles=frozenset())


def naming(language: Language) -> Naming:
    """A language's facts. One that has none gets whole-word matching and nothing more."""
    return NAMING.get(language.code, _UNKNOWN)


def unknown_language(*languages: Language) -> Language | None:
    """The first of these that there are no facts for."""
    return next((language for language in languages if language.code not in NAMING), None)
