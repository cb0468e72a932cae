import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import program

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(chromium):
    """Opens a link in a profile of its own. A script error or CSP breach fails the test."""
    contexts, problems = [], []

    def open_page(link):
        contexts.append(chromium.new_context(viewport={"width": 1280, "height": 800}))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
