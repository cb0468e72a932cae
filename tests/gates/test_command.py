import json

import pytest

from tests.gates.subjects import SAMPLE

SOURCE, KOREAN = SAMPLE / "vi.fountain", SAMPLE / "ko.fountain"
RULES = '[{"type": "forbidden", "text": "아빠"}]'


def gates(process, *arguments, expect=0):
    report = json.loads(process.run("gate", *arguments, "--json", expect=expect).stdout)
    return {gate["name"]: gate for gate in report["gates"]}


def edited(process, old, new):
    text = KOREAN.read_text("utf-8")
    assert old in text
    return process.file("ko.fountain", text.replace(old, new, 1))


def test_a_sound_translation_passes_with_no_data_folder(process):
    report = gates(process, SOURCE, KOREAN)
    assert {name: (gate["status"], gate["trusted"]) for name, gate in report.items()} == {
        **dict.fromkeys(["structure", "language", "names", "numbers"], ("passed", True)),
        **dict.fromkeys(["locks", "rules"], ("not_run", None)),
    }
    assert report["structure"]["reason"] is None
    assert report["rules"]["reason"] == "There are no rules."
    assert not (process.folder / "home").exists()


def test_a_finding_points_into_the_blocks_that_read_lists(process):
    translation = edited(process, "@란\n누굴 기다리는데요?\n\n", "")
    (finding,) = gates(process, SOURCE, translation, expect=1)["structure"]["findings"]
    cue, line = process.json("read", SOURCE)["blocks"][finding["block"] :][:2]
    assert (finding["severity"], cue["text"], line["text"]) == ("block", "LAN", "Chờ ai hả dì?")
    plain = process.run("gate", SOURCE, translation, expect=1).stdout
    assert f"Blocks (block {finding['block']}, scene 3): LAN's speech “Chờ ai hả dì?”" in plain


def test_rules_come_as_json_or_as_a_file(process):
    path = process.folder / "rules.json"
    path.write_text(RULES, "utf-8-sig")
    inline, filed = (gates(process, SOURCE, KOREAN, "--rules", r, expect=1) for r in (RULES, path))
    assert inline == filed
    assert [finding["quote"] for finding in inline["rules"]["findings"]] == ["아빠"] * 3


def test_a_glossary_is_enforced(process):
    glossary = process.file("glossary.csv", "source,target,kind\nLAN,란,\n,아빠,forbidden\n")
    locks = gates(process, SOURCE, KOREAN, "--glossary", glossary, expect=1)["locks"]
    assert {(f["severity"], f["quote"]) for f in locks["findings"]} == {("block", "아빠")}


def test_the_cues_show_a_name_that_comes_too_early(process):
    translation = edited(process, "아무도 없는데", "사우 아줌마도 없는데")
    (finding,) = gates(process, SOURCE, translation, expect=1)["names"]["findings"]
    assert finding["quote"] == "사우 아줌마"


def test_a_conversion_passes_only_when_it_is_allowed(process):
    files = process.file("a.txt", "집은 21평이다."), process.file("b.txt", "The flat is 70 m².")
    arguments = (*files, "--prose", "--from", "ko", "--to", "en")
    allowed = gates(process, *arguments, "--convert", "money", "--convert", "units")
    assert allowed["numbers"]["findings"] == []
    assert gates(process, *arguments, "--convert", "money")["numbers"]["findings"]


def test_a_translation_that_was_hardly_begun_is_not_taken_for_its_source(process):
    text = SOURCE.read_text("utf-8").replace("Con đò rời bến.", "나룻배가 나루를 떠난다.")
    report = gates(process, SOURCE, process.file("ko.fountain", text), expect=1)
    assert report["language"]["status"] == "failed"


@pytest.mark.parametrize(
    "text",
    [
        "お金は1100万ある。",
        "On a 11 millions. Ce n'est pas assez, et tu le sais bien. Alors on vend le bateau demain "
        "matin, et on ne dit rien aux voisins avant dimanche.",
    ],
)
def test_a_language_that_no_gate_knows_is_not_taken_for_english(process, text):
    files = process.file("a.txt", "We have eleven million."), process.file("b.txt", text)
    rules = '[{"type": "page_count", "at_most": 1}, {"type": "forbidden", "text": "voleur"}]'
    report = gates(process, *files, "--prose", "--rules", rules)
    assert {name: gate["status"] for name, gate in report.items()} == {
        **dict.fromkeys(["structure", "rules"], "passed"),
        **dict.fromkeys(["language", "names", "locks", "numbers"], "not_run"),
    }
    assert "the translation's language" in report["numbers"]["reason"]
    assert report["rules"]["not_examined"] == 1


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["absent.fountain"], "absent.fountain"),
        ([KOREAN, "--to", "fr"], "“fr”"),
        ([KOREAN, "--rules", '[{"type": "rhyme"}]'], "“rhyme”"),
        ([KOREAN, "--rules", "absent.json"], "absent.json"),
        ([KOREAN, "--glossary", KOREAN], "header row"),
    ],
)
def test_bad_input_is_one_message(process, arguments, named):
    done = process.run("gate", SOURCE, *arguments, "--json", expect=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert named in done.stderr
