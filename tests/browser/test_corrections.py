"""Confirming an untested auditor's corrections, in the comparison and in the reader."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import serious
from tests.judging_kit import finds
from tests.studio_kit import CLEAN_REVIEW, SCRIPT


def test_corrections_are_confirmed_one_by_one_or_all_at_once(process, standin, open_page):
    standin.script("cold_reviewer", lambda seen: CLEAN_REVIEW)
    standin.script("auditor", finds("Gulls", "Flour", "charity", "dinghy", once=True))
    process.run("translate", process.file("lantern.fountain", SCRIPT), "--to", "ko", "--yes")
    page = open_page(process.serve()[1])
    banner, cards = page.locator("#to-confirm"), page.locator("article.correction")

    page.get_by_role("link", name="4 corrections to confirm").click()
    expect(cards.first).to_contain_class("active")
    assert serious(page) == []
    cards.last.get_by_role("button", name="Confirm").click()
    expect(cards).to_have_count(3)
    expect(banner).to_contain_text("3 corrections")

    cards.first.get_by_role("link", name="Compare").click()
    page.locator(".to-confirm").first.get_by_role("button", name="Confirm").click()
    expect(page.locator(".to-confirm")).to_have_count(2)
    page.keyboard.press("C")
    expect(page.locator(".to-confirm.active")).to_have_count(1)
    banner.get_by_role("button", name="Confirm all").click()
    expect(page.locator(".to-confirm, #to-confirm")).to_have_count(0)
