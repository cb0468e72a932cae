"""Each translation against itself, and what is taken out before a judge sees it."""

import pytest

from agents.evaluation.versus import consistency, sample
from agents.evaluation.versus.excerpts import batches_of, excerpts_of
from agents.evaluation.versus.lines import paired
from agents.evaluation.versus.names import levelled
from tests.evaluation.versus_kit import rows_of
from translation.languages import get_language

VI, KO = get_language("vi"), get_language("ko")
SOURCE = """\
NỘI. BẾP - ĐÊM

Minh đặt chiếc chìa khóa cũ lên bàn rồi quay lưng đi về phía cửa sổ đang mở.

MINH
Đừng quên tắt đèn nhé. Mai em đi sớm.

HÙNG
Anh biết rồi, Minh.

MINH
Em gửi lại chìa khóa.

HÙNG
Để đó cho anh.

MINH
Đừng quên tắt đèn nhé.

Hùng nhìn theo Minh cho tới khi cánh cửa khép hẳn lại, rồi cầm chìa khóa lên.
"""
KOREAN = """\
.실내. 부엌 - 밤

미니가 낡은 열쇠를 식탁에 내려놓고 돌아서서 열려 있는 창문 쪽으로 걸어간다.

@미니
불 끄는 거 잊지 마세요. 내일 일찍 가요.

@훙
알았어, 미니야.

@미니
열쇠 두고 갈게요.

@훙
거기 둬.

@미니
불 끄는 거 잊지 마세요.

훙은 문이 완전히 닫힐 때까지 미니를 바라보다가 열쇠를 집어 든다.
"""


def slips(translation):
    sides = rows_of(SOURCE, KOREAN), rows_of(SOURCE, translation)
    measured = consistency.measure(sides, VI, KO)
    assert {each["status"] for each in measured["first"].values()} == {"passed"}
    return {name: each["slips"] for name, each in measured["second"].items() if each["slips"]}


@pytest.mark.parametrize(
    ("old", "new", "measure"),
    [
        ("@미니\n열쇠", "@민\n열쇠", "names"),
        ("미니를", "미늬를", "names"),
        ("두고 갈게요", "두고 갈게", "address"),
        ("불 끄는 거 잊지 마세요.\n", "소등 부탁드려요.\n", "refrains"),
        (
            "낡은 열쇠를 식탁에 내려놓고 돌아서서 열려 있는 창문 쪽으로 걸어간다",
            "간다",
            "omissions",
        ),
    ],
)
def test_a_planted_slip_shows_in_its_own_measure_and_no_other(old, new, measure):
    changed = KOREAN.replace(old, new)

    assert slips(changed) == {measure: 1}


def test_another_spelling_that_is_kept_to_is_no_slip():
    assert slips(KOREAN.replace("미니", "미늬")) == {}


def test_a_changed_pronoun_is_a_slip_in_vietnamese():
    kept = SOURCE.replace("Mai em", "Mai tôi").replace("Em gửi", "Tôi gửi")
    changed = kept.replace("Tôi gửi", "Tao gửi")
    measured = consistency.measure((rows_of(KOREAN, kept), rows_of(KOREAN, changed)), KO, VI)

    assert [measured[side]["address"]["slips"] for side in ("first", "second")] == [0, 1]


def test_a_measure_with_nothing_to_examine_has_not_run():
    rows = rows_of("NỘI. BẾP - ĐÊM\n\nTrời mưa.", ".부엌 - 밤\n\n비가 온다.")
    measured = consistency.measure((rows, rows), VI, KO)["first"]

    assert {measured[name]["status"] for name in ("names", "address", "refrains")} == {"not_run"}


@pytest.mark.parametrize("seed", range(4))
def test_the_spelling_of_a_name_tells_nothing_and_particles_follow_it(seed):
    other = KOREAN.replace("미니가", "민이").replace("미니야", "민아").replace("미니를", "민을")
    sides = rows_of(SOURCE, KOREAN), rows_of(SOURCE, other.replace("미니", "민"))

    assert sum(len(set(line.texts)) > 1 for line in paired(*sides)) == 3
    assert all(len(set(line.texts)) == 1 for line in paired(*levelled(sides, VI, KO, seed)))


@pytest.mark.parametrize("seed", [1, 5])
def test_a_name_that_stands_for_a_pronoun_is_levelled_too(seed):
    source = SOURCE.replace("nhìn theo Minh", "nhìn theo cô")
    sides = [rows_of(source, KOREAN.replace("미니를", f"{n}을").replace("미니", n)) for n in "민밍"]

    assert len(set(paired(*levelled(sides, VI, KO, seed))[-1].texts)) == 1


def test_a_title_is_left_for_the_judge():
    source = "NỘI. BẾP - ĐÊM\n\nÔng Minh bước vào.\n\nÔNG MINH\nChào."
    korean = ".부엌 - 밤\n\n{0} 들어온다.\n\n@{1}\n안녕."
    sides = [
        rows_of(source, korean.format(*name))
        for name in (("민 영감이", "민 영감"), ("밍 할아버지가", "밍 할아버지"))
    ]
    first, second = paired(*levelled(sides, VI, KO, 1))[1].texts

    assert first[0] == second[0]
    assert "영감이" in first and "할아버지가" in second


def test_typography_and_emphasis_tell_nothing():
    one, other = (
        KOREAN.replace("거기 둬.", t) for t in ("“거기”… *둬* — 응.", '"거기"... 둬--응.')
    )

    assert all(len(set(x.texts)) == 1 for x in paired(rows_of(SOURCE, one), rows_of(SOURCE, other)))


@pytest.fixture(scope="module")
def feature():
    """About 110 pages: 3,000 blocks."""
    source, korean = ("\n".join([text] * 240) for text in (SOURCE, KOREAN))
    return paired(rows_of(source, korean), rows_of(source, korean.replace(".\n", "!\n")))


def test_a_sample_is_seeded_spread_over_scenes_and_evenly_dealt(feature):
    pairs = sample.draw(feature, 100, seed=1)

    assert pairs == sample.draw(feature, 100, seed=1) != sample.draw(feature, 100, seed=2)
    assert sum(pair.kind == "speech" for pair in pairs) == 80
    assert len({pair.scene for pair in pairs}) >= 80
    assert sum(pair.first_is_left for pair in pairs) == 50
    assert 40 <= sum(pair.first_is_a for pair in pairs) <= 60


def test_a_feature_takes_few_requests_and_none_is_long(feature):
    batches = batches_of(excerpts_of(feature, sample.draw(feature, 2_000, seed=1)))
    shown = [[e.shown(iter(range(1, 999)), swapped=False).render() for e in b] for b in batches]

    assert 2 * len(batches) <= 44
    assert max(len("\n\n".join(scenes)) for scenes in shown) <= 36_000
