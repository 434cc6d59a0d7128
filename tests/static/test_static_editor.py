"""The editor in a static site, where Python answers each key late."""

from playwright.sync_api import expect

from tests.browser.test_editor import box, write_and_send


def test_a_lesson_is_written_and_sent_with_nothing_installed(new_page, static_site):
    page, student = new_page(), new_page()
    link = write_and_send(page, static_site.page_url("editor.ipynb"))
    assert link.startswith(f"{static_site.url}open.html#")
    student.goto(link)
    expect(student.locator(".cl-asked")).to_contain_text("of 10 beads are red")
    page.reload()
    expect(box(page, "Title")).to_have_value("Beads")
