"""A leak test, from its form to its result."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.test_accessibility import serious


def test_a_planted_spoiler_is_caught_and_the_guesses_are_shown(studio):
    _, page = studio
    page.goto(urljoin(page.url, "/translations/1/evaluations/"))
    form = page.locator("form#leak")
    form.get_by_label("Plant a spoiler").check()
    form.get_by_text("Model, sample size and seed").click()
    form.get_by_label("Readers a side").fill("4")
    form.get_by_role("button", name="Test for leaks").click()
    page.get_by_role("button", name="Accept and start").click()
    page.get_by_role("link", name="See the evaluation").click()

    expect(page.get_by_role("heading", level=1)).to_contain_text("Failed")
    expect(page.get_by_text("The spoiler was caught.")).to_be_visible()
    expect(page.get_by_role("row", name="With the packet")).to_contain_text("4/4")
    expect(page.get_by_role("listitem").filter(has_text="zeppelin").first).to_be_visible()
    assert serious(page) == []
