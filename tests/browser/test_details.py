"""Selections, keys, corrections and a server that goes away."""

from playwright.sync_api import expect

from tests.browser.gestures import add_note, highlighted, upload


def test_a_selection_is_anchored_exactly_across_emoji_emphasis_and_blocks(process, open_page):
    text = "INT. HALL - DAY\n\n😀😀😀😀 go go, *and* the door is open.\n\nANA\nIt is not for you."
    process.run("translate", process.file("a.fountain", text), "--to", "vi", "--yes")
    page = open_page(process.serve()[1])
    page.get_by_role("link", name="Read v1").click()

    repeated = add_note(page, "source", "go", "go", "The second one.")
    spanning = add_note(page, "source", "and", "It is", "Across blocks.")

    assert highlighted(page, spanning) == ["and", " the door is open.", "ANA", "It is"]
    mark = page.locator(f'mark[data-notes="{repeated.get_attribute("data-note")}"]')
    assert mark.evaluate("mark => mark.previousSibling.data") == "😀😀😀😀 go "


def test_keys_wait_for_an_input_method_and_typing_survives_a_dead_server(process, open_page):
    server, link = process.serve()
    page = open_page(link)
    page.get_by_role("button", name="Open the sample").click()
    page.wait_for_url("**/versions/*/")
    page.keyboard.press("?")
    expect(page.locator("#help")).to_contain_text("Next note")
    page.keyboard.press("Escape")
    for key in "ja":
        page.keyboard.press(key)
    reply = page.locator("article.note.active").get_by_label("Reply")
    page.keyboard.insert_text("맞아요")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))

    server.kill()
    server.wait()
    reply.dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, "isComposing": True})
    assert page.locator("form[aria-busy], .form-error").count() == 0
    page.keyboard.press("Control+Enter")

    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(reply).to_have_value("맞아요")
    assert len(posts) == 1


def test_a_block_is_split_and_rekinded_in_the_preview(process, open_page):
    page = open_page(process.serve()[1])
    upload(page, process.file("a.fountain", "NỘI. BẾP - ĐÊM\n\nLan Về thôi, muộn rồi."))
    dialog = page.locator("#correction")

    page.locator("#b1 button").click()
    dialog.locator("textarea").click()
    for key in ("Home", "x", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    dialog.get_by_role("button", name="Split at the cursor").click()
    for block, kind in (("#b2", "dialogue"), ("#b1", "character")):
        page.locator(f"{block} button").click()
        dialog.get_by_label("Kind").select_option(kind)
        dialog.get_by_role("button", name="Change kind").click()
        expect(page.locator(f"{block} button")).to_have_text(kind)

    expect(page.locator(".preview .text")).to_have_text(
        ["NỘI. BẾP - ĐÊM", "Lan", "Về thôi, muộn rồi."]
    )
    expect(page.get_by_text("1 scene, 1 speech, 1 speaker")).to_be_visible()


def test_a_reply_that_is_sent_again_after_its_answer_was_lost_is_there_once(process, open_page):
    page = open_page(process.serve()[1])
    page.get_by_role("button", name="Open the sample").click()
    page.wait_for_url("**/versions/*/")
    page.route("**/notes/*/", lambda route: (route.fetch(), route.abort()), times=1)
    for key in "ja":
        page.keyboard.press(key)
    card = page.locator("article.note").first

    page.keyboard.insert_text("맞아요, đúng rồi")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.keyboard.press("Control+Enter")

    expect(card.get_by_label("Reply")).to_have_value("")
    page.reload()
    expect(card.get_by_text("맞아요, đúng rồi")).to_have_count(1)
