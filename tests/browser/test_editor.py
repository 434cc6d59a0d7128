"""The editor, used as a teacher would. The same journey serves a static site."""

import re

from playwright.sync_api import expect

from tests.browser.homework import press, saved


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def write_and_send(page, url):
    """From an empty page, with only the forms. Gives the link."""
    page.goto(url)
    expect(page.locator(".cl-screen[data-turn]")).to_be_visible()
    page.get_by_role("button", name="An empty page").click()
    expect(box(page, "Title")).to_be_focused()
    page.keyboard.type("Beads")
    page.get_by_label("Add a block").select_option(label="Question")
    expect(box(page, "Numbers")).to_be_focused()
    page.keyboard.type("r = 2 to 9")
    press(page, "Send to students")
    expect(page.get_by_text("Mend the mistakes first")).to_be_visible()
    # So slowly, in places, that the lesson is checked in the middle of it.
    box(page, "Question").press_sequentially("@r of 10 beads")
    expect(page.locator(".cl-faults")).not_to_contain_text("Fill in “Question”")
    page.keyboard.type(" are red. Find P(red).")
    box(page, "Answer").fill("r/10")
    expect(page.locator(".cl-viewing")).to_contain_text(re.compile(r"\d of 10 beads are red. Find"))
    expect(page.get_by_text("Kept in this browser only")).to_be_visible()
    press(page, "Send to students")
    expect(page.get_by_role("img", name="A QR code")).to_be_visible()
    return box(page, "Link").input_value()


def test_a_lesson_is_written_sent_and_kept(new_page, app, axe):
    page, student = new_page(), new_page()
    student.goto(write_and_send(page, url := app.page_url("editor.ipynb")))
    expect(student.locator(".cl-asked")).to_contain_text("of 10 beads are red")
    axe(page, ".cl-screen")
    red = re.search(r"(\d) of 10 beads", student.locator(".cl-asked").inner_text())[1]
    student.get_by_label("Your answer").fill(f"{red}/10")
    for name in ("Check", "Next: Hand in"):
        press(student, name)
    student.get_by_label("Your full name").fill("Ann Lee")
    handed = {"name": "a.txt", "mimeType": "text/plain", "buffer": saved(student, "Save my file")}
    box(page, "Answer").fill("r/11")
    expect(page.locator(".cl-key")).to_contain_text("/11")

    assert "beads" not in page.evaluate("JSON.stringify(localStorage)")
    page.evaluate("cardlabWork.site.replace({})")  # as Start afresh does
    page.reload()
    expect(box(page, "Title")).to_have_value("Beads")
    other = page.context.new_page()
    other.goto(url)
    other.get_by_role("button", name=re.compile("^Beads")).first.click()
    for tab, title in ((other, "Theirs"), (page, "Mine")):
        box(tab, "Title").fill(title)
        expect(tab.locator(".cl-viewing h1")).to_have_text(title)
        expect(tab.get_by_text("Kept in this browser only")).to_be_visible()

    page.evaluate("void (cardlabWork.site.shelf.set = async () => false)")
    box(page, "Title").fill("Unkept")
    expect(page.get_by_text("Not kept")).to_be_visible()
    page.once("dialog", lambda asked: asked.accept())
    press(page, "← My lessons")
    expect(page.locator("[data-drafts] b")).to_have_text(["Mine", "Theirs", "Beads"])

    other.goto(app.page_url("marks.ipynb"))  # which marks by the copy that was sent
    other.locator("[data-restored] .cl-grades-drop input").set_input_files(handed)
    expect(other.get_by_role("row", name="Ann Lee").first).to_contain_text("1 / 1")
