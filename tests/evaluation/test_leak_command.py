"""`evaluate leak`, as a real process."""

import json

import pytest

from tests.needs import ROOT
from tests.studio_kit import SCRIPT

SOURCE, KOREAN = (ROOT / "studio" / "sample" / f"{code}.fountain" for code in ("vi", "ko"))


def test_a_source_alone_is_enough_and_its_clean_packet_passes(process, standin):
    result = process.json("evaluate", "leak", SOURCE, "--yes")

    assert (result["verdict"], result["size"], result["seed"]) == ("passed", 72, 1)
    assert result["model"] and result["prompts"] and result["seal"]
    assert any("into Korean" in seen.system for seen in standin.requests("leak_reader"))
    assert not standin.requests("translator")


def test_the_control_fails_on_a_translation_from_a_file(process):
    options = ("--plant-spoiler", "--size", 4, "--yes")

    said = process.run("evaluate", "leak", SOURCE, KOREAN, *options, expect=1).stdout

    assert "The spoiler was caught." in said and "4 of 4 readers with the packet, 0 of 4" in said


def test_too_few_readers_of_a_stored_version_are_inconclusive(process):
    script = process.file("a.fountain", SCRIPT)
    process.run("translate", script, "--to", "vi", "--profile", "quick", "--yes")

    ran = process.run("evaluate", "leak", "--stored", 1, "--size", 2, "--yes", "--json", expect=1)

    result = json.loads(ran.stdout)
    assert (result["verdict"], result["size_to_settle"]) == ("inconclusive", 35)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((SOURCE, KOREAN, KOREAN), "at most one translation"),
        (("--stored", 7), "no finished version 7"),
        ((SOURCE, "--to", "vi"), "Vietnamese"),
        ((SOURCE, "--size", -1), "sample size"),
    ],
)
def test_bad_input_is_refused_before_any_call(process, standin, arguments, error):
    refused = process.run("evaluate", "leak", *arguments, "--yes", expect=2)

    assert error in refused.stderr and not standin.seen


def test_translate_says_how_its_leak_test_ended(process, standin):
    def reader(seen):
        return {"guesses": ["A zeppelin" if "</papers>" in seen.system else "Nothing"]}

    standin.script("leak_reader", reader)
    options = ("--to", "ko", "--profile", "quick", "--with", "leak", "--yes")

    assert "Leak test: failed." in process.run("translate", SOURCE, *options).stdout


def test_the_same_command_goes_on_until_a_key_is_set(process):
    asked = ("evaluate", "leak", SOURCE, "--size", 2, "--yes", "--json")
    key = process.environment.pop("ANTHROPIC_API_KEY")
    first, again = (json.loads(process.run(*asked, expect=3).stdout) for _ in range(2))
    process.environment["ANTHROPIC_API_KEY"] = key

    keyed = json.loads(process.run(*asked, expect=1).stdout)

    assert first["id"] == again["id"] != keyed["id"] and keyed["verdict"] == "inconclusive"
