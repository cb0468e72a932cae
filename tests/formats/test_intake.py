import re
import unicodedata
from dataclasses import replace

import pytest

from tests.formats import typed
from tests.formats.typed import check, read_text
from translation.errors import BadInput
from translation.formats.intake.accounting import check_words
from translation.formats.readers import read_screenplay
from translation.screenplay.model import Removed

SOUND = typed.as_text(typed.stacked(typed.VIETNAMESE, {}, wrap=False))
TCVN3 = (
    "NéI. NHµ LAN - NGµY\n\nNg\xadêi ®µn «ng b\xadíc vµo nhµ, ®Æt chiÕc nãn lªn bµn.\n\n"
    "LAN\nMuén råi, chÞ ®îi em ë bÕn phµ tõ s¸ng mµ kh«ng thÊy ai.\n"
)
VNI = (
    "NOÄI. NHAØ LAN - NGAØY\n\nNgöôøi ñaøn oâng böôùc vaøo nhaø, ñaët chieác noùn leân baøn.\n\n"
    "LAN\nMuoän roài, chò ñôïi em ôû beán phaø töø saùng maø khoâng thaáy ai.\n"
)


def without(marks, text=SOUND):
    return unicodedata.normalize("NFC", re.sub(marks, "", unicodedata.normalize("NFD", text)))


STRIPPED = without("[\u0300-\u036f]").replace("đ", "d").replace("Đ", "D")
DAMAGED = {
    "stripped": (STRIPPED, "lost its tone marks"),
    "stripped in part": (SOUND * 3 + "\n" + STRIPPED * 2, "passages"),
    "only two tones left": (without("[\u0303\u0309\u0323]") * 4, "uses 2 of the 5"),
    "question marks": (SOUND.encode("latin-1", "replace").decode("latin-1"), "broken characters"),
    "misread UTF-8": (SOUND.encode().decode("cp1252", "ignore"), "wrong encoding"),
    "TCVN3": (TCVN3, "TCVN3"),
    "VNI": (VNI, "VNI"),
}


def test_sound_vietnamese_passes():
    tones = check(read_text(SOUND), "tone marks")
    assert (tones.status, tones.stops) == ("passed", False)
    assert tones.examined > 60


@pytest.mark.parametrize("damage", DAMAGED)
@pytest.mark.parametrize("language", ["", "vi"])
def test_damaged_vietnamese_stops_the_import_with_the_cause(damage, language):
    text, cause = DAMAGED[damage]
    script = read_text(text, language=language)
    tones = check(script, "tone marks")
    assert (script.language, tones.status, tones.stops) == ("vi", "failed", True)
    assert cause in tones.message


@pytest.mark.parametrize("font", ["TCVN3", "VNI"])
def test_legacy_text_is_named_in_word_and_as_raw_bytes(font):
    text, _ = DAMAGED[font]
    script = read_screenplay(typed.as_docx(text.split("\n")), "a.docx")
    assert font in check(script, "tone marks").message
    with pytest.raises(BadInput, match=font):
        read_screenplay(text.encode("latin-1"), "a.txt")


def test_one_short_stripped_scene_is_not_taken_for_english():
    script = read_text("NOI. BEP - DEM\n\nLAN\nMe oi, con khong ve duoc.\n", "a.fountain")
    assert check(script, "tone marks").stops


@pytest.mark.parametrize(
    "text",
    [
        typed.as_text(typed.stacked(typed.ENGLISH)),
        "\n".join(typed.run_in(typed.KOREAN)),
        "INT. VAN - DAY\n\nTOM\nI can go to the van.\n\nBEN\nSo can I. Hang on, Tom.\n",
        "INT. CAFÉ - DAY\n\nZOË\nThe señor and his fiancée left for São Paulo at noon.\n",
        "INT. BẾP - DAY\n\nĐỨC\nWe left Huế in the spring, and Hường never forgave me for it.\n",
    ],
)
def test_other_languages_are_not_judged_by_their_marks(text):
    script = read_text(text)
    assert check(script, "tone marks").status == "not_run"
    assert script.language != "vi"


def test_the_word_accounting_fails_when_a_block_is_lost():
    script = read_text(SOUND)
    lost = replace(script, blocks=[x for x in script.blocks if x.text != "Con phà cũ rời bến."])
    result = check_words(SOUND, lost)
    assert result.status == "failed"
    assert "rời" in result.message
    lost.removed = [Removed("header", "Con phà cũ rời bến.")]
    assert check_words(SOUND, lost).status == "passed"


def test_text_that_a_reader_passes_over_is_reported():
    unknown = "<Sidebar><Paragraph><Text>Forgotten words.</Text></Paragraph></Sidebar>"
    action = '<Paragraph Type="Action"><Text>Rain.</Text></Paragraph>'
    fdx = f"<FinalDraft><Content>{action}{unknown}</Content></FinalDraft>"
    body = "<w:p><w:r><w:t>Rain.</w:t></w:r><w:odd><w:t> Forgotten words.</w:t></w:odd></w:p>"
    for name, data in {"a.fdx": fdx.encode(), "a.docx": typed.docx_with_body(body)}.items():
        words = check(read_screenplay(data, name), "words")
        assert (words.status, words.examined) == ("failed", 3)
        assert "forgotten, words" in words.message


def test_a_boneyard_is_accounted_for_as_removed():
    script = read_text("제목: 우산\n\nS#003. 부엌\n\nRain. /* Snow. */\n", "a.fountain")
    assert check(script, "words").status == "passed"
    assert typed.removed(script) == {("boneyard", "Snow."): 1}


@pytest.mark.parametrize(
    ("numbers", "status", "message"),
    [
        (["1", "2", "2A", "3"], "passed", "No number is missing"),
        (["1", "3", "7"], "failed", "Missing: 2, 4-6."),
        (["IV", "V", "VII"], "failed", "Missing: 6."),
        (["1", "2", "2"], "failed", "twice: 2."),
        ([""], "not_run", "not numbered"),
    ],
)
def test_scene_numbers(numbers, status, message):
    text = "".join(f"{n}{'. ' * bool(n)}INT. HALL - DAY\n\nRain.\n\n" for n in numbers)
    result = check(read_text(text), "scene numbers")
    assert (result.status, result.stops) == (status, False)
    assert message in result.message


def test_unsure_lines_are_reported():
    rows = [*typed.stacked(typed.ENGLISH), None, (10, "Nobody says this.")]
    result = check(read_text(typed.as_text(rows)), "unsure lines")
    assert result.status == "failed"
    assert "Nobody says this." in result.message


def test_words_outside_a_final_draft_text_element_are_reported():
    xml = "<FinalDraft><Content><Paragraph><Text>Rain.</Text> Thunder.</Paragraph></Content>"
    result = typed.check(typed.read_text(f"{xml}</FinalDraft>", "a.fdx"), "words")
    assert result.status == "failed"
    assert "thunder" in result.message.casefold()
