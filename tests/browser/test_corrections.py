"""An untested auditor's corrections are confirmed, and a failed one is replaced."""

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


def test_an_auditor_that_finds_nothing_is_tested_and_replaced(process, standin, open_page):
    process.run("translate", process.file("lantern.fountain", SCRIPT), "--to", "ko", "--yes")
    page = open_page(process.serve()[1])
    page.get_by_role("link", name="Report").click()
    expect(page.get_by_text("auditor never tested")).to_be_visible()
    report = page.url

    def see_through():
        page.get_by_role("button", name="Accept and start").click()
        expect(page.locator("#stage")).to_contain_text("Finished", timeout=120_000)
        page.goto(report)

    page.get_by_role("link", name="Test the auditor").click()
    page.get_by_role("button", name="Test the auditor").click()
    see_through()
    expect(page.get_by_role("heading", name="Audit unreliable")).to_be_visible()
    expect(page.get_by_text("It found 0 of")).to_be_visible()
    assert serious(page) == []

    page.locator("#reaudit-model").fill("claude-sonnet-5-6")
    page.get_by_role("button", name="Audit again").click()
    see_through()
    expect(page.get_by_text("6 scenes were audited by claude-sonnet-5-6")).to_be_visible()
    expect(page.locator("#reaudit")).to_have_count(0)
