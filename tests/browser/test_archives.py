from playwright.sync_api import expect

from tests.data import kit


def test_the_owner_imports_a_work_exports_it_and_deletes_it(process, open_page, tmp_path):
    page = open_page(process.serve()[1])
    cut = tmp_path / "cut.stet"
    cut.write_bytes(kit.WORK.read_bytes()[:5000])
    page.get_by_text("Import an exported work").click()

    page.get_by_label("Archive").set_input_files(cut)
    page.get_by_role("button", name="Import the work").click()
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.get_by_label("Archive").set_input_files(kit.WORK)
    page.get_by_role("button", name="Import the work").click()
    expect(page.get_by_text("번역가 (translator)")).to_be_visible()

    page.get_by_text("Export this work").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    assert download.value.suggested_filename == f"{kit.TITLE}.stet"
    assert "Một con đò gỗ" in kit.text_of(download.value.path().read_bytes())

    page.get_by_text("Delete this work").click()
    page.get_by_label("Type its title").fill(kit.TITLE)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("The work is deleted.")).to_be_visible()
    assert kit.files_with(process.folder / "home", "Một con đò gỗ") == []
