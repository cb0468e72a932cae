"""Model-written lines of dialogue, and what the numbers gate makes of each."""

import pytest

from translation.gates.base import Subject
from translation.gates.numbers import GATE
from translation.languages import LANGUAGES
from translation.screenplay.model import Block, Kind
from translation.screenplay.rows import Row

BOTH = frozenset({"units", "money"})


def outcome(source, target, converts=frozenset()):
    """Each line starts with its language: `en: Two, please.`"""
    (ours, text), (theirs, translation) = source.split(": ", 1), target.split(": ", 1)
    row = Row(Block(Kind.DIALOGUE, text, key=1), 1, Block(Kind.DIALOGUE, translation, key=1))
    return GATE.check(Subject(LANGUAGES[ours], LANGUAGES[theirs], [row], converts=converts))


def severities(source, target, converts=frozenset()):
    return [finding.severity for finding in outcome(source, target, converts).findings]


def pairs(table, *, both_ways=True):
    """Every two versions of a line, from rows with `|` between the versions."""
    return [
        (source, target)
        for row in table.strip().splitlines()
        for versions in [row.split(" | ")]
        for i, source in enumerate(versions)
        for j, target in enumerate(versions)
        if i < j or (both_ways and i > j)
    ]


EQUAL = """
vi: 11 triệu | ko: 1100만 | en: eleven million | ko: 천백만 | vi: mười một triệu | en: 11,000,000
vi: hai triệu rưỡi | ko: 250만 | en: two and a half million | en: 2.5 million | vi: 2tr5
vi: hai triệu tư | ko: 이백사십만 | en: two point four million | vi: 2,4 triệu | vi: 2 triệu 4
vi: một trăm lẻ năm | ko: 백오 | en: a hundred and five | vi: 105
vi: hai mươi mốt tuổi | ko: 스물한 살 | en: twenty-one years old | vi: hăm mốt tuổi
vi: hai lăm tuổi | ko: 스물다섯이에요 | en: I'm twenty-five | vi: hai mươi lăm
vi: hai mươi năm | ko: 이십 년 | en: two decades | en: 20 years
vi: năm năm | ko: 5년 | en: five years | ko: 오 년
vi: ba chục | ko: 서른 개 | en: thirty
vi: hai tá | ko: 24개 | en: two dozen
vi: nửa tá | ko: 여섯 개 | en: half a dozen
vi: 1,5 tỷ | ko: 15억 | en: 1.5bn | vi: một tỷ rưỡi | vi: 1.500.000.000
vi: 150 triệu | ko: 1억 5천 | ko: 1억 5,000만 | en: a hundred and fifty million
vi: 50k | ko: 오만 동 | en: fifty grand | vi: 50.000đ | vi: năm chục ngàn
vi: nửa triệu | ko: 50만 | en: half a million
vi: 1.234,5 | ko: 1,234.5 | en: 1,234.5
vi: 7h30 | ko: 일곱 시 반 | en: seven thirty | en: half past seven | vi: bảy rưỡi | en: 7:30
vi: 19 giờ 30 | ko: 저녁 7시 30분 | en: 7.30pm | vi: bảy giờ rưỡi tối
vi: tám giờ kém mười | ko: 7시 50분 | en: ten to eight | ko: 여덟 시 십 분 전
vi: 9 giờ kém 15 | ko: 8시 45분 | en: a quarter to nine
vi: 15h | ko: 오후 세 시 | en: three o'clock | en: 3 p.m. | en: 15:00
vi: 6 giờ sáng | ko: 새벽 여섯 시 | en: 0600 hours
vi: mười hai giờ đêm | ko: 밤 12시 | en: midnight
vi: nửa tiếng | ko: 삼십 분 | en: half an hour | en: thirty minutes
vi: một tiếng rưỡi | ko: 1시간 30분 | en: an hour and a half | en: ninety minutes | ko: 한 시간 반
vi: một năm rưỡi | ko: 18개월 | en: eighteen months
vi: hai tuần | ko: 보름 | en: two weeks | vi: nửa tháng
vi: hai ngày | ko: 이틀 | en: forty-eight hours
vi: mười ngày | ko: 열흘 | en: ten days | ko: 십 일
vi: ngày 30 tháng 4 năm 1975 | ko: 1975년 4월 30일 | en: April 30th, 1975 | vi: 30/4/1975
vi: mùng hai tháng chín | ko: 9월 2일 | en: the second of September | vi: 2/9
vi: năm một chín tám tư | ko: 1984년 | en: nineteen eighty-four | ko: 천구백팔십사 년
vi: năm 97 | ko: 1997년 | en: back in '97
vi: thập niên 80 | ko: 1980년대 | en: the eighties
vi: thứ Sáu tuần sau | ko: 다음 주 금요일 | en: next Friday | vi: thứ 6 tuần sau
vi: lần thứ tư | ko: 네 번째 | en: the fourth time | en: the 4th time
vi: sinh nhật thứ hai mươi ba | ko: 스물세 번째 생일 | en: her twenty-third birthday
vi: hai phần ba | ko: 3분의 2 | en: two-thirds | ko: 삼분의 이 | en: 2/3
vi: năm mươi phần trăm | ko: 오십 프로 | en: 50% | en: half
vi: 20% | ko: 다섯 명 중 한 명 | en: one in five
vi: từ 3 đến 4 triệu | ko: 300만~400만 | en: three or four million | vi: ba bốn triệu
vi: hai ba ngày | ko: 이삼 일 | en: two or three days
vi: hai ba người | ko: 두세 명 | en: two or three people
vi: cao 1m7 | ko: 키 170cm | en: 1.7 metres | vi: một mét bảy | vi: 1m70
vi: phòng 302 | ko: 302호 | en: room three oh two | vi: phòng ba lẻ hai | ko: 삼공이 호
vi: 0901234567 | ko: 090-123-4567 | en: 090 123 4567
vi: Thế chiến thứ Hai | ko: 2차 대전 | en: World War II
vi: mười tám tuổi | ko: 만 18세 | en: eighteen
vi: hơn ba mươi ngàn | ko: 3만이 넘어요 | en: over 30,000
vi: chỉ hai đứa mình | ko: 우리 둘만 | en: just the two of us
vi: lớp 10 | ko: 고1 | en: tenth grade
vi: năm mươi năm mươi | ko: 5 대 5 | en: fifty-fifty | ko: 반반
vi: hai đô rưỡi | ko: 2달러 50센트 | en: two fifty | en: $2.50
vi: xe buýt số hai bảy | ko: 27번 버스 | en: bus twenty-seven
vi: sinh năm tám tám | ko: 88년생 | en: born in '88
vi: ngoài bốn mươi | ko: 40대 | en: in his forties | en: in his 40s
vi: một phần tư thế kỷ | ko: 25년 | en: a quarter of a century
vi: bán được năm mươi triệu | ko: 5천만에 팔았어 | en: sold it for fifty million
vi: 29 phút | ko: 이십구분 | en: twenty-nine minutes
vi: hai củ rưỡi | ko: 250만 | en: two and a half million
vi: năm xị | ko: 50만 동 | en: five hundred thousand
vi: hai củ hành | ko: 양파 두 개 | en: two onions
vi: mười triệu một tháng | ko: 한 달에 천만 동 | en: ten million a month | vi: 10 triệu 1 tháng
vi: bốn năm chục người | en: forty or fifty people
vi: ba mươi phần trăm | ko: 3할 | en: thirty percent
vi: ba mươi chín độ rưỡi | ko: 39도 5부 | en: 39.5 degrees
vi: ３５ | ko: ٣٥ | en: thirty-five
"""

FREE = """
vi: Ba ơi, năm nay con không về. | ko: 아빠, 올해는 못 가요. | en: Dad, I can't come this year.
vi: Chờ một chút. | ko: 잠깐만요. | en: Give me a second. | en: One moment.
vi: Ba đợi con 5 phút. | ko: 네, 아빠. 5분만요. | en: Five minutes, Dad, the one time I ask.
vi: Cơm chín rồi, anh Hai ơi. | ko: 형, 밥 다 됐어. | en: Rice is ready, brother.
vi: Bà Sáu với chú Bảy tới rồi. | ko: 사우 아줌마랑 바이 삼촌 왔어. | en: Sáu and Bảy are here.
vi: Không có gì. | ko: 천만에요. | en: No one minds.
vi: Việc này là của mày. | ko: 이 일은 네 일이야. | en: This one is yours.
vi: Mở cửa ra được không? | ko: 문 좀 열 수 있어? | en: May I have the door open?
vi: Thiên thần của tôi. | ko: 나의 천사. | en: My angel, my one and only.
vi: Cả hai đều sai. | ko: 둘 다 틀렸어. | en: You're both wrong.
vi: Vài ngày nữa. | ko: 이틀쯤 뒤에. | en: In a couple of days.
vi: Hàng trăm người. | ko: 수백 명. | en: Hundreds of them.
vi: Thôi đi. | ko: 이만 가 봐. 오만하게 굴지 말고. | en: Off you go.
vi: Sếp sẽ điều tra. | ko: 사장이 조사한대. 구조대도 온대. | en: The boss will look into it.
vi: Hai! Hai cái! | ko: 두 개! | en: Two! Two! Two of them!
vi: Ngay khi thấy em. | ko: 널 본 순간. | en: The second I saw you.
vi: Cho tôi một cái thôi. | ko: 하나만 주세요. | en: Just the one.
vi: Hai vợ chồng cưới mười năm rồi. | ko: 결혼한 지 10년. | en: You two, ten years married.
vi: Mở cửa 24/24. | ko: 항상 열려 있어요. | en: We're open 24/7.
vi: Tôi bị sốt. | ko: 열이 나요. | en: I have a fever.
vi: Ông đếm xu. | ko: 동전을 세는 남자. | en: He counts coins.
vi: Một ngày nào đó. | ko: 언젠가 한 번은. | en: One day.
"""

FIGURES_OF_SPEECH = """
vi: Chờ tao hai giây. | ko: 1초만. | en: Two seconds.
vi: Chắc trăm phần trăm. | ko: 백 프로 걔야. | en: Ten to one it's him.
vi: Đời nó ba chìm bảy nổi. | en: She's had nine lives.
vi: Năm lần bảy lượt rồi. | en: A dozen times now.
vi: Tôi làm tám tiếng. | ko: 여덟 시간 일해요. | en: I work nine to five.
ko: 24시간 365일 대기예요. | en: I'm on call twenty-four seven.
vi: Ổng U50 rồi. | ko: 그 사람 40대야. | en: He's pushing fifty.
vi: Tụi 9x khác lắm. | ko: 90년대생들은 달라. | en: Nineties kids are different.
vi: Gặp lúc sáu rưỡi. | ko: 여섯 시 반에 봐. | en: See you at half six.
ko: 연봉이 10만 달러가 넘어. | en: He makes six figures.
ko: 보증금 천에 월세 오십. | en: Ten million down, five hundred thousand a month.
vi: Trăm rưỡi được không? | ko: 15만 어때요? | en: One-fifty?
vi: Chín tháng mười ngày. | ko: 열 달을 품었어. | en: Nine months I carried you.
vi: Gọi 115 đi! | ko: 119 불러! | en: Call nine-one-one!
vi: Bốn mắt nhìn nhau. | ko: 두 사람의 눈이 마주친다.
vi: Có trăm cái miệng cũng chịu. | ko: 입이 열 개라도 할 말이 없어.
vi: Trăm năm nữa cũng không. | en: Not in a million years.
vi: Gọi tám chục lần rồi. | ko: 백 번은 걸었다. | en: I called like fifty times.
"""

CONFLICTS = """
vi: 11 triệu | ko: 110만 | en: eleven billion
vi: hai triệu rưỡi | ko: 205만 | en: two million
vi: 1.500 đô | en: 1.5 dollars
vi: mười hai năm | ko: 이십 년 | en: twenty-one years
vi: ba ngày | ko: 닷새 | en: four days
vi: tám giờ kém mười | ko: 8시 10분 | en: 9:50
vi: 7h30 | ko: 여덟 시 반 | en: 7:15
vi: nửa tiếng | ko: 40분 | en: two hours
vi: ngày 30 tháng 4 | ko: 5월 30일 | en: June 30
vi: một đám cưới vào tháng 10 | ko: 1월
vi: thắng 1-0 | ko: 1-1 | en: won 2-0
vi: năm chuyến | ko: 7회
en: 24/7/1990 | vi: 25/7/1990
vi: hai phần ba | ko: 4분의 3 | en: two-fifths
vi: 15% | ko: 오십 퍼센트 | en: sixty percent
vi: 1m7 | ko: 180cm
vi: mười chín tuổi | ko: 스물아홉 살 | en: ninety
vi: lần thứ sáu | ko: 일곱 번째 | en: the third time
vi: năm 1984 | ko: 1948년 | en: nineteen eighty-five
vi: 0901234567 | ko: 090-123-4568
vi: 5 người, 5 con chó | ko: 5명, 개 7마리
vi: lớp 11 | ko: 고1
en: in his forties | ko: 50대 | vi: 35 tuổi
vi: một năm | ko: 3년
ko: 21평 | vi: 21 m²
en: Take five pills. | ko: 여섯 개 먹어.
en: It takes two hours. | ko: 세 시간 걸려.
en: Ten seconds left. | ko: 5초 남았어.
en: I called twenty times. | ko: 서른 번 걸었어.
vi: mười triệu một tháng | ko: 한 달에 2천만 동
"""

ONLY_DOUBTFUL = """
en: I told you a thousand times. | ko: 백 번은 말했잖아.
en: Wait two seconds. | vi: Chờ một giây.
en: Two men are here. | vi: Có một người bạn tới.
vi: Ba về rồi. | ko: 아빠가 2시에 왔어.
ko: 네, 갈게요. | en: I'll be there at 6.
en: It took 987 days. | vi: Mất gần 1000 ngày.
vi: Hai trăm thôi. | ko: 20만 동만요.
ko: 오백만 원? 아니, 삼백. | en: Five million won? No, three million won.
en: Five minutes. | ko: 다섯 시간.
en: She is 30 years old. | ko: 30분 걸려요. 돈은 200달러.
en: Call 911! | ko: 119 불러!
en: A dozen people. | vi: Chục người.
en: A man in his mid-40s. | vi: Người đàn ông 45 tuổi.
vi: thứ Ba | ko: 수요일 | en: Thursday
en: On Thursday. | ko: 3일에.
"""

CONVERTED = """
ko: 21평 | vi: 70 m² | en: 750 square feet
ko: 1층 | vi: tầng trệt
ko: 3층 | vi: lầu 2
ko: 1층 | en: the ground floor
en: thirty feet | vi: 9 mét
en: six feet | ko: 1.8미터
en: five foot seven | vi: 1m7
en: 5'7" | ko: 170cm
en: 60 mph | ko: 시속 100킬로
en: 150 pounds | vi: 68 ký
en: 100 degrees | ko: 38도
vi: 40 triệu đồng | ko: 220만 원 | en: $1,700
vi: bốn mươi triệu | ko: 200만 원
ko: 21평 | vi: 21 pyeong (70 m²)
"""

MISCONVERTED = """
ko: 21평 | vi: 80 m²
ko: 3층 | vi: tầng 4
ko: 1층 | vi: tầng 3
en: thirty feet | vi: 20 mét
en: 100 degrees | ko: 50도
vi: 40 triệu đồng | ko: 2000만 원
"""


@pytest.mark.parametrize(("source", "target"), pairs(EQUAL))
def test_one_value_passes_however_it_is_written(source, target):
    assert severities(source, target) == []


@pytest.mark.parametrize(("source", "target"), pairs(FREE))
def test_words_that_only_look_like_numbers_raise_nothing(source, target):
    assert severities(source, target) == []


@pytest.mark.parametrize(("source", "target"), pairs(FIGURES_OF_SPEECH))
def test_a_figure_of_speech_never_blocks(source, target):
    assert "block" not in severities(source, target)


@pytest.mark.parametrize(("source", "target"), pairs(CONFLICTS))
def test_a_conflicting_value_blocks_and_is_quoted(source, target):
    blocking = [found for found in outcome(source, target).findings if found.severity == "block"]
    assert blocking
    assert all(found.quote and found.quote in target for found in blocking)


@pytest.mark.parametrize(("source", "target"), pairs(ONLY_DOUBTFUL, both_ways=False))
def test_what_may_be_a_free_rendering_only_warns(source, target):
    assert set(severities(source, target)) == {"warn"}


@pytest.mark.parametrize(("source", "target"), pairs(CONVERTED, both_ways=False))
def test_a_right_conversion_passes_under_the_brief_and_warns_without_it(source, target):
    assert severities(source, target, BOTH) == []
    [finding] = outcome(source, target).findings
    assert finding.severity == "warn"
    assert "brief" in finding.message


@pytest.mark.parametrize(("source", "target"), pairs(MISCONVERTED, both_ways=False))
def test_a_wrong_conversion_blocks_whatever_the_brief_says(source, target):
    assert severities(source, target, BOTH) == severities(source, target) == ["block"]


def test_allowing_units_does_not_allow_money():
    assert severities("en: $100", "ko: 13만 원", frozenset({"units"})) == ["warn"]
    assert severities("en: $100", "ko: 13만 원", frozenset({"money"})) == []


def test_a_conflict_names_both_numbers():
    [finding] = outcome("vi: Người ta trả 11 triệu đồng.", "ko: 110만 동 준대요.").findings
    assert finding.quote == "110만 동"
    assert "“11 triệu đồng”" in finding.message
    assert "“110만 동”" in finding.message


def test_an_absent_number_warns_with_no_quote_and_an_added_one_with_it():
    [absent] = outcome("en: I waited twelve years.", "ko: 오래 기다렸어.").findings
    [added] = outcome("en: I waited so long.", "ko: 십이 년 기다렸어.").findings
    assert (absent.severity, absent.quote) == ("warn", "")
    assert "“twelve years”" in absent.message
    assert (added.severity, added.quote) == ("warn", "십이 년")
