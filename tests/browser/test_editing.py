"""Editing in place in Chromium: input methods, outages, other tabs and other people."""

import re
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from tests.browser.gestures import add_note, highlighted, invite, open_line, rewrite, row, upload
from tests.studio_kit import SCRIPT


def words(page, source):
    return row(page, source).locator("p[data-side=translation]")


def joined_by(page, open_page, role):
    reader = page.url
    page.goto(urljoin(reader, "/works/1/"))
    other = invite(page, open_page, role)
    for each in (page, other):
        each.goto(reader)
    return other


def test_korean_is_composed_through_an_autosave_and_enter_only_commits_the_syllable(studio):
    _, page = studio
    field, keyboard = open_line(page, "(hoarse)"), page.context.new_cdp_session(page)
    field.fill("쉰 목소")

    def compose(text):
        keyboard.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )

    compose("ㄹ")
    expect(page.get_by_text("Saved in your working copy")).to_be_visible()
    compose("리")
    keyboard.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229},
    )
    keyboard.send("Input.insertText", {"text": "리"})
    expect(field).to_have_value("쉰 목소리")

    page.keyboard.press("Enter")
    expect(field).to_be_hidden()
    expect(words(page, "(hoarse)")).to_have_text("(쉰 목소리)")
    page.keyboard.press("z")
    expect(words(page, "(hoarse)")).not_to_contain_text("쉰")


def test_a_line_is_split_broken_and_noted_across_its_parts(studio):
    _, page = studio
    field = open_line(page, "Flour")
    field.fill("😀 *밀가루가* 떠 있다. 공기가 따뜻하다.")
    for _ in "공기가 따뜻하다.":
        page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Split at the cursor").click()
    expect(page.locator(".row.added")).to_have_text("공기가 따뜻하다.")

    open_line(page, "charity").press("Control+Home")
    page.get_by_role("button", name="Add a parenthetical").click()
    page.keyboard.insert_text("웃으며")
    page.keyboard.press("Enter")
    expect(page.locator(".row.character + .row.added.parenthetical")).to_have_text("(웃으며)")

    note = add_note(page, "translation", "가루가", "공기", "Across the split.")

    expect(page.get_by_role("heading", name="Korean v2")).to_be_visible()
    assert highlighted(page, note) == ["가루가", " 떠 있다.", "공기"]
    assert page.url.endswith("/versions/2/")


def test_what_is_typed_while_the_server_is_down_survives_closing_the_tab(studio, process):
    server, page = studio
    address, context = page.url, page.context
    field = open_line(page, "Flour")
    server.kill()
    server.wait()
    field.fill("서버가 없어도 남는다.")
    expect(page.get_by_text("kept in your browser")).to_be_visible()
    page.close()

    process.serve(urlsplit(address).port)
    page = context.new_page()
    page.goto(address)

    expect(page.get_by_text("1 line in your working copy")).to_be_visible()
    expect(words(page, "Flour")).to_have_text("서버가 없어도 남는다.")
    assert page.evaluate("localStorage.length") == 0


def test_a_stale_save_from_another_tab_shows_both_texts(studio):
    _, page = studio
    field = open_line(page, "Flour")
    other = page.context.new_page()
    other.goto(page.url)
    rewrite(other, "Flour", "먼저 쓴 말")

    field.fill("나중에 쓴 말")

    expect(page.locator("#refused blockquote")).to_have_text(["먼저 쓴 말", "나중에 쓴 말"])
    expect(field).to_have_value("나중에 쓴 말")
    page.get_by_role("button", name="Keep mine").click()
    expect(words(other, "Flour")).to_have_text("나중에 쓴 말")


def test_a_reviewer_is_offered_to_close_only_their_own_notes(studio, open_page):
    _, page = studio
    reviewer = joined_by(page, open_page, "reviewer")
    theirs = add_note(page, "source", "Gulls", "Gulls", "Which birds?").get_attribute("id")
    own = add_note(reviewer, "source", "Flour", "Flour", "Which flour?")
    expect(own.get_by_role("button", name="Dismiss")).to_be_visible()
    other = reviewer.locator(f"#{theirs}")
    other.click()
    expect(other.get_by_role("button", name="Reply")).to_be_visible()
    expect(other.get_by_role("button", name="Dismiss")).to_be_hidden()


def test_two_people_see_each_other_and_settle_a_conflict(studio, open_page):
    _, page = studio
    other = joined_by(page, open_page, "translator")
    rewrite(page, "Flour", "주인이 쓴 말")
    expect(other.locator(".theirs")).to_contain_text("주인이 쓴 말")
    rewrite(other, "Flour", "번역가가 쓴 말")
    field = open_line(other, "dinghy")
    field.fill("아직 쓰는 중")
    add_note(page, "source", "Gulls", "Gulls", "Which birds?")
    expect(other.get_by_text("Which birds?")).to_be_attached()

    page.keyboard.press("Control+s")

    expect(other.get_by_role("heading", name="Korean v2")).to_be_attached()
    expect(field).to_be_focused()
    expect(field).to_have_value("아직 쓰는 중")
    conflict = other.locator("article.conflict")
    expect(conflict.locator(".both")).to_have_text(["주인이 쓴 말", "번역가가 쓴 말"])
    conflict.get_by_role("button", name="Keep mine").click()
    expect(conflict).to_have_count(0)
    other.get_by_role("link", name="Download").click()
    expect(other.get_by_role("heading", name="Download Korean v3")).to_be_visible()
    expect(words(page, "Flour")).to_have_text("번역가가 쓴 말")
    expect(words(page, "dinghy")).to_have_text("아직 쓰는 중")


def test_notes_are_worked_through_by_key_and_narrowed_by_filters(studio):
    _, page = studio
    notes = [
        add_note(page, "source", each, each, f"On {each}.") for each in ("Oil", "Flour", "sail")
    ]
    notes[0].click()

    page.keyboard.press("y")
    expect(notes[1]).to_have_class(re.compile("active"))
    expect(page.locator("#open-notes")).to_have_text("2 open notes")
    page.keyboard.press("f")
    expect(row(page, "Flour").get_by_label("The translation of this line")).to_be_focused()
    page.keyboard.press("Alt+ArrowDown")
    expect(row(page, "charity").get_by_label("The translation of this line")).to_be_focused()
    for key in ("Escape", "D", "o"):
        page.keyboard.press(key)
    expect(page.locator("#scenes li", has_text="done").locator(".name, .notes")).to_have_text(
        ["3", "1"]
    )

    page.keyboard.press("v")
    page.get_by_label("Speaker").select_option("MARA")
    said = page.locator(".row.dialogue:visible .source")
    expect(said).to_contain_text(["The lantern stays", "I saw a sail", "You took your time"])
    expect(page.locator(".row.action:visible")).to_have_count(0)
    page.get_by_label("Speaker").select_option("")
    page.get_by_label("Status").select_option("resolved")
    page.reload()
    expect(said).to_contain_text(["Oil costs"])
    expect(page.locator("article.note:visible")).to_contain_text(["On Oil."])


def test_changes_are_replaced_rejected_signed_off_and_delivered(studio):
    _, page = studio
    original = words(page, "Gulls").inner_text()
    rewrite(page, "Gulls", "배가 온다.")
    rewrite(page, "Flour", "배를 기다린다.")
    page.get_by_label("Search both texts").fill("배")
    page.keyboard.press("Enter")
    page.get_by_label("Replace it in the translation with").fill("뗏목")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Replace the ticked places").click()
    expect(words(page, "Flour")).to_have_text("뗏목을 기다린다.")
    page.get_by_role("button", name="Save as a version").click()
    page.get_by_role("link", name="Compare").click()

    page.wait_for_url("**/compare/*")
    for key in "jx":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Reject", pressed=True)).to_have_count(1)
    page.get_by_role("button", name="Save as a version").click()
    expect(page.get_by_role("heading", name="Korean v3")).to_be_visible()
    expect(words(page, "Gulls")).to_have_text(original)

    page.get_by_role("link", name="Sign-off").click()
    page.get_by_role("button", name="Approve v3").click()
    page.get_by_label("Recipient").fill("제작부")
    with page.expect_download(timeout=90_000) as download:
        page.get_by_role("button", name="Record and download").click()
    assert download.value.suggested_filename == "The Lantern Keeper.ko.v3.zip"
    expect(page.get_by_text("v3 → 제작부")).to_be_visible()


def test_an_open_line_lets_its_scene_move_on_and_outlasts_saving_a_version(studio):
    _, page = studio
    note = add_note(page, "source", "Flour", "Flour", "Too dusty.")
    note.get_by_role("button", name="Edit the line").click()
    field = page.get_by_label("The translation of this line")
    field.fill("밀가루")
    page.keyboard.press("Control+s")
    expect(page.get_by_role("heading", name="Korean v2")).to_be_visible()
    page.keyboard.type("tro")
    expect(field).to_have_value("밀가루tro")

    note.click()
    note.get_by_role("button", name="Resolve", exact=True).click()
    expect(note).to_be_hidden()
    page.locator(".scene", has=field).get_by_role("button", name="Mark done").click()
    expect(page.get_by_role("button", name="Done", pressed=True)).to_have_count(1)

    field.press("Control+Enter")
    expect(row(page, "Flour")).to_be_focused()
    expect(words(page, "Flour")).to_have_text("밀가루tro")


def test_a_line_that_is_rubbed_out_keeps_its_words_and_typing_goes_on(studio):
    _, page = studio
    original, field = words(page, "(hoarse)").inner_text(), open_line(page, "(hoarse)")
    field.fill(original[:2])
    expect(page.get_by_text("1 line in your working copy")).to_be_visible()

    field.fill("(")
    expect(page.get_by_text("1 line in your working copy")).to_be_hidden()
    expect(page.get_by_text("A line cannot be empty.")).to_be_visible()

    field.fill("(웃으며)")
    expect(page.get_by_text("Saved in your working copy")).to_be_visible()


def test_a_tab_that_recovers_anothers_draft_cannot_put_older_words_back(studio):
    _, page = studio
    page.context.route("**/write/", lambda route: route.abort())
    field = open_line(page, "Flour")
    field.fill("옛말")
    expect(page.get_by_text("kept in your browser")).to_be_visible()
    other = page.context.new_page()
    other.route("**/write/", lambda route: route.abort())
    other.goto(page.url)
    expect(other.locator(".row.unsent")).to_have_count(1)

    field.fill("새말")
    page.context.unroute("**/write/")
    expect(page.get_by_text("Saved in your working copy")).to_be_visible()
    other.unroute("**/write/")

    expect(other.locator("#refused blockquote")).to_have_text(["새말", "옛말"])


def test_an_alternative_is_chosen_into_the_open_line(studio):
    _, page = studio
    field = open_line(page, "Flour")
    page.get_by_role("button", name="Three alternatives").click()
    offer = page.locator('.asked [data-asked="choose"]').nth(1)
    text = offer.get_attribute("data-text")

    offer.click()

    expect(field).to_have_value(text)
    expect(page.get_by_text("1 line in your working copy")).to_be_visible()


def test_an_open_reader_moves_on_to_a_new_draft_with_its_edit_and_still_edits(studio, process):
    _, page = studio
    rewrite(page, "Gulls", "갈매기들이 다툰다.")
    other, added = page.context.new_page(), "\nINT. CELLAR - NIGHT #7#\n\nWater drips on a crate.\n"
    other.goto(urljoin(page.url, "/works/1/"))
    upload(other, process.file("second.fountain", SCRIPT + added))
    other.get_by_role("button", name="Import as a new draft").click()
    page.get_by_role("button", name="Translate the changes").wait_for()
    other.get_by_role("button", name="Translate the changes").click()
    other.get_by_role("button", name="Accept and start").click()

    expect(page.get_by_role("heading", name="Korean v3")).to_be_visible()
    expect(words(page, "Gulls")).to_have_text("갈매기들이 다툰다.")
    rewrite(page, "Water drips", "물이 떨어진다.")
    expect(page.locator(".row.unsaved")).to_contain_text("물이 떨어진다.")
