"""From a wish, through the estimate and the pilot, to the report, in Chromium."""

import re

from playwright.sync_api import expect

from tests.browser.gestures import upload
from tests.judging_kit import amending, finds
from tests.studio_kit import SCRIPT


def test_a_standard_run_is_accepted_approved_corrected_and_reported(process, standin, open_page):
    query = {"block": 5, "question": "Who is he?"}
    standin.first("translator", amending(lambda reply, seen: reply.update(queries=[query])))
    standin.script("auditor", finds("Flour", once=True))
    page = open_page(process.serve()[1])
    upload(page, process.file("lantern.fountain", SCRIPT))
    page.get_by_role("button", name="Import").click()
    page.get_by_role("checkbox", name="Korean").check()
    page.get_by_text("Switch single stages").click()
    page.get_by_label("Or say what you want").fill("The usual, please.")
    page.get_by_role("button", name="Translate").click()
    page.get_by_role("link", name="See the plan for Korean").click()

    # The estimate, and a budget that is too small.
    expect(page.get_by_text(re.compile(r"Estimate: .*\$"))).to_be_visible()
    assert {seen.role for seen in standin.seen} == {"planner"}
    page.get_by_label("Budget").fill("0.02")
    page.get_by_role("button", name="Accept and start").click()
    expect(page.locator("#stage")).to_contain_text("Paused")
    page.get_by_label("Budget").fill("40")
    page.get_by_role("button", name="Resume").click()

    # The plan is drawn live, and stops at the pilot.
    expect(page.locator(".node.waiting")).to_contain_text("Pilot")
    expect(page.locator("#pilot")).to_contain_text("The lantern stays lit")
    page.get_by_role("link", name="the desk", exact=True).click()
    page.get_by_label("Your answer").fill("Her son.")
    page.keyboard.press("Enter")
    expect(page.locator("#queries")).to_contain_text("answered")
    page.get_by_role("link", name=re.compile("wait for the producer")).click()
    page.get_by_role("button", name="Approve pilot, locks and brief").click()
    page.get_by_role("link", name="The correction, v2").click()
    expect(page.locator("#stage")).to_contain_text("Finished")
    assert "Her son." in standin.requests("translator")[1].prompt

    # The chart leads to the line, and a corrected contract makes its scene stale.
    page.get_by_role("link", name="Report").click()
    expect(page.get_by_role("heading", name="Audit passed")).to_be_visible()
    report = page.url
    page.get_by_role("link", name=re.compile("^Scene 3: source")).click()
    expect(page.locator(":target")).to_contain_text("Flour hangs")
    page.goto(report)
    page.get_by_role("link", name="Contracts").click()
    page.get_by_role("link", name="Scene 3").click()
    page.get_by_label("Intent").fill("The baker is proud.")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_text("Corrected by")).to_be_visible()
    page.goto(report)
    expect(page.get_by_text(re.compile("Stale: audited .* scene 3\\."))).to_be_visible()
    page.get_by_role("checkbox", name="Audit.").check()
    page.get_by_role("button", name="Run these stages").click()
    page.get_by_role("button", name="Accept and start").click()
    expect(page.locator("#stage")).to_contain_text("Finished")
    page.get_by_role("link", name="Inspect the calls").click()
    page.get_by_role("link", name="auditor", exact=True).click()
    expect(page.get_by_text("Intent: The baker is proud.")).to_be_visible()
