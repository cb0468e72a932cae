"""The producer's desk and the gates, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.gestures import upload
from tests.studio_kit import SCRIPT, rewording


def test_from_the_brief_through_a_blocked_section_to_a_changed_name(process, standin, open_page):
    standin.script("translator", rewording("charity", "빵은 공짜가 아니라고 민수가 알았으면 해."))
    page = open_page(process.serve()[1])
    upload(page, process.file("lantern.fountain", SCRIPT))
    page.get_by_role("button", name="Import").click()
    page.get_by_role("checkbox", name="Korean").check()
    page.get_by_role("button", name="Set the brief and locks first").click()

    # The brief, a lock, and a rule from a sentence.
    page.get_by_label("Dialect").fill("Busan speech")
    page.get_by_role("button", name="Confirm the brief").click()
    expect(page.get_by_text("Brief, dialect: “Busan speech”.")).to_be_visible()
    page.get_by_label("Kind").select_option("name")
    page.get_by_label("In the source").fill("Mara")
    page.get_by_label("In Korean").fill("민수")
    page.get_by_role("button", name="Add lock").click()
    expect(page.locator(".lock.approved")).to_have_count(1)
    page.get_by_label("A new rule").fill('Never say "공짜".')
    page.get_by_role("button", name="Add rule").click()
    page.get_by_role("button", name="Confirm", exact=True).click()
    expect(page.get_by_text("Confirmed the rule")).to_be_visible()

    # The rule holds the section up, and a person gets it moving.
    page.get_by_role("link", name="Start the translation").click()
    page.get_by_role("checkbox", name="Korean").check()
    page.get_by_role("combobox", name="Profile").first.select_option("quick")
    page.get_by_role("button", name="Translate").click()
    page.get_by_role("button", name="Accept and start").click()
    page.get_by_role("link", name="Edit or waive section 1").click()
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_role("alert")).to_contain_text("still held up")
    page.get_by_label("Tell Mara").fill("빵은 적선이 아니라고 민수가 알았으면 해.")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.locator("#stage")).to_contain_text("Finished")
    expect(page.get_by_text("gates: 6 passed")).to_be_visible()

    # A changed name is previewed, and becomes a version.
    page.get_by_role("link", name="Producer’s desk").click()
    page.get_by_label("Mara", exact=True).fill("민준")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Preview the change").click()
    expect(page.locator("tr", has_text="Tell Mara").locator("ins")).to_have_text("민준이")
    page.get_by_role("button", name="Make the new version").click()
    expect(page.locator(".bar .chip").first).to_have_text("lock change")
    expect(page.get_by_text(re.compile("아니라고 민준이 알았으면"))).to_be_visible()


def test_enter_in_the_reason_waives(process, standin, open_page):
    standin.script("translator", rewording("Oil", "기름이 한 통에 77 크라운이야."))
    script = process.file("a.fountain", SCRIPT)
    process.run("translate", script, "--to", "ko", "--profile", "quick", "--yes", expect=3)
    page = open_page(process.serve()[1])
    page.get_by_role("link", name="Stuck").click()
    page.get_by_role("link", name="Edit or waive").click()
    expect(page.get_by_text("Scene 1, said by OTTO")).to_be_visible()

    page.get_by_label("Why the findings may stand").fill("Prices went up.")
    page.keyboard.press("Enter")

    expect(page.get_by_text("1 waived")).to_be_visible()
