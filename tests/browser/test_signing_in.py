from playwright.sync_api import expect

PASSWORD = "đèn biển 등대지기"


def test_a_member_chooses_a_password_returns_with_it_and_is_told_when_removed(process, open_page):
    owner = open_page(process.serve()[1])
    owner.get_by_role("button", name="sample").click()
    owner.wait_for_url("**/versions/*/")
    owner.locator("header nav a").nth(1).click()
    work = owner.url
    owner.get_by_label("Name", exact=True).fill("Đỗ Thị Huế")
    owner.get_by_role("button", name="Invite").click()
    hue = open_page(owner.get_by_label("Sign-in link").input_value())
    hue.get_by_label("New password").fill(PASSWORD)
    hue.get_by_label("The same again").fill(PASSWORD)
    hue.get_by_role("button", name="Sign in").click()
    hue.get_by_role("button", name="Sign out").click()
    hue.wait_for_url("**/sign-in/")

    hue.goto(work)
    hue.get_by_label("Name").fill("đỗ thị huế")
    hue.get_by_label("Password").fill(PASSWORD)
    # The page fetches itself once its socket is open.
    with hue.expect_request(lambda request: request.resource_type == "fetch"):
        hue.keyboard.press("Enter")
    assert hue.url == work

    owner.goto(work)
    owner.on("dialog", lambda dialog: dialog.accept())
    owner.get_by_role("button", name="Remove").click()
    expect(hue.get_by_role("alert")).to_contain_text("no longer on this work")
