"""A new draft, from the file to its translation, in Chromium."""

from playwright.sync_api import expect

from tests.drafts.kit import rewritten
from tests.studio_kit import SCRIPT


def test_from_a_new_drafts_file_through_its_changes_to_a_new_version(process, open_page):
    first = process.file("lantern.fountain", SCRIPT)
    process.run("translate", first, "--to", "ko", "--profile", "quick", "--yes")
    second = process.file(
        "blue.fountain", rewritten("an empty net", "a torn net", "sail.\n", "mast.\n")
    )
    page = open_page(process.serve()[1])
    page.get_by_role("link", name="The Lantern Keeper").first.click()
    adding = page.locator("form", has_text="Add a file")
    adding.locator("input[type=file]").set_input_files(second)
    adding.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import as a new draft").click()
    expect(page.get_by_text("2 scenes changed")).to_be_visible()
    page.wait_for_load_state()

    for key, words in (("j", "a torn"), ("j", "mast"), ("k", "a torn")):
        page.keyboard.press(key)
        expect(page.locator(".active ins")).to_have_text(words)
    expect(page.get_by_text("Flour hangs")).to_have_count(0)
    page.keyboard.press("c")
    expect(page.get_by_text("Flour hangs")).to_have_count(2)

    page.get_by_role("button", name="Translate the changes").click()
    page.get_by_role("button", name="Accept and start").click()
    expect(page.get_by_role("link", name="Read v2")).to_be_visible()


def test_an_open_reader_keeps_its_layout_when_a_new_draft_adds_a_scene(studio, process):
    reader, margin = studio[1], "scene => getComputedStyle(scene).marginRight"
    reader.wait_for_load_state()
    before = reader.locator(".sheet .scene").first.evaluate(margin)
    longer = rewritten("INT. BAKERY", "EXT. LANE - DAY\n\nA dog sleeps in the road.\n\nINT. BAKERY")
    other = reader.context.new_page()
    other.goto(reader.url)
    other.get_by_role("link", name="The Lantern Keeper").first.click()
    adding = other.locator("form", has_text="Add a file")
    adding.locator("input[type=file]").set_input_files(process.file("blue.fountain", longer))
    for button in ("Preview", "Import as a new draft", "Translate the changes", "Accept and start"):
        other.get_by_role("button", name=button).click()
    expect(other.get_by_role("link", name="Read v2")).to_be_visible()
    reader.bring_to_front()

    expect(reader.get_by_text("A dog sleeps in the road.")).to_be_attached()
    assert reader.locator(".sheet .scene").first.evaluate(margin) == before != "0px"
