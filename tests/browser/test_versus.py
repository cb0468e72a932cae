"""A person judges a comparison by keyboard, and on a phone."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.test_accessibility import serious


def test_a_comparison_is_started_judged_and_read(studio):
    _, page = studio
    page.goto(urljoin(page.url, "/translations/1/evaluations/"))
    page.get_by_label("Judged by").select_option("both")
    page.get_by_role("button", name="Compare blind").click()
    page.get_by_role("button", name="Accept and start").click()
    page.get_by_role("link", name="See the evaluation").click()
    page.get_by_role("button", name="Start judging").click()

    expect(page.get_by_role("heading", name="Pair 1 of 13")).to_be_visible()
    found = serious(page)
    for place, key in enumerate("123k", 1):
        expect(page.get_by_role("heading", name=f"Pair {place} of 13")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press(key)
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Neither is better")
    page.set_viewport_size({"width": 390, "height": 800})
    for place in range(3, 14):
        expect(page.get_by_role("heading", name=f"Pair {place} of 13")).to_be_visible()
        page.wait_for_load_state()
        page.get_by_role("button", name="Neither is better").click()
    page.get_by_role("button", name="Finish and see the result").click()

    expect(page.get_by_text("By people:").locator("..")).to_contain_text("11 tied")
    page.get_by_text("The pairs").click()
    assert found + serious(page) == []
