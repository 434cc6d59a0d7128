"""The gradebook's page: on the disk in the teacher's own app, and in the browser on a server."""

import sqlite3

from playwright.sync_api import expect

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.term import roster
from cardlab.results.term.disk import OnDisk
from cardlab.results.term.records import Student
from tests.cli.servers import ANY_PORT, CARDLAB, Server, app_on

# All that the browser keeps, as text: of a learner, and of classes.
LEARNERS = "JSON.stringify([localStorage, sessionStorage])"
CLASSES = """async () => {
  const done = (request) => new Promise((ok) => (request.onsuccess = () => ok(request.result)));
  const database = await done(indexedDB.open("cardlab classes"));
  const all = await done(database.transaction("files").objectStore("files").getAll());
  return all.map(({ bytes }) => new TextDecoder().decode(bytes)).join();
}"""


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def add_students(page, names):
    page.get_by_role("button", name="Students", exact=True).click()
    box = page.locator("textarea[name=names]")
    expect(box).to_be_attached()
    if not box.is_visible():
        page.get_by_text("Import a class list").click()
    box.fill(names)
    assert names.split()[0] not in page.evaluate(LEARNERS)
    page.locator("form", has=box).locator("[type=submit]").click()
    expect(page.get_by_role("button", name=names.split("\n")[0]).first).to_be_visible()


def a_class_on_disk(tmp_path):
    home = OnDisk(tmp_path / "classes" / "Private.sqlite3")
    roster.add_class_list(home.book, [Student("Ann Lee")])
    home.save()
    return home


def keep_in_the_browser(page, url, tmp_path):
    """The same journey serves a static site."""
    page.goto(url)
    expect(page.get_by_text("Nothing is kept on this computer")).to_be_visible()
    expect(page.get_by_text("Private")).to_have_count(0)
    page.get_by_label("A new class’s name").fill("Year 9")
    press(page, "Start it")
    add_students(page, "Zed Quill\nBo Park")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    assert not page.evaluate(CLASSES)
    press(page, "This computer is my own")
    expect(page.get_by_text("Kept in this browser. This is the only copy")).to_be_visible()

    page.evaluate("cardlabWork.site.replace({})")  # as Start afresh and Not you? do
    page.reload()
    other = page.context.new_page()
    other.goto(url)
    for tab in (page, other):
        press(tab, "Year 9")
    add_students(other, "Cy Diaz")
    add_students(page, "Di Moss")
    for tab, name in ((page, "Cy Diaz"), (other, "Di Moss")):
        expect(tab.get_by_role("button", name=name).first).to_be_visible()

    assert "Quill" in page.evaluate(CLASSES)
    for name in ("Edit Zed Quill", "Delete this student", "Delete all of it"):
        press(page, name)
    expect(other.get_by_text("Zed Quill")).to_have_count(0)
    assert "Quill" not in page.evaluate(CLASSES) + page.evaluate(LEARNERS)
    with page.expect_download() as saving:
        press(page, "Download a backup")
    saving.value.save_as(backup := tmp_path / saving.value.suggested_filename)
    assert "Cy Diaz" in "".join(sqlite3.connect(backup).iterdump())
    expect(other.get_by_text("Nothing has changed since the last download")).to_be_visible()

    for name in ("All classes", "Delete Year 9", "Delete it for good"):
        press(page, name)
    expect(other.get_by_text("That class has been deleted.")).to_be_visible()
    assert not page.evaluate(CLASSES)
    page.get_by_label("Open a backup").set_input_files(backup)
    page.get_by_role("button", name="Students", exact=True).click()
    expect(other.get_by_role("button", name="Year 9", exact=True)).to_be_visible()


def test_on_a_server_the_browser_keeps_the_classes(new_page, tmp_path):
    a_class_on_disk(tmp_path)
    page = new_page(extra_http_headers={"Cardlab-Visitor": "owner"})  # which is not for it to say
    with Server(app_on(NOTEBOOKS), tmp_path, {"CARDLAB_DATA": str(tmp_path)}) as server:
        keep_in_the_browser(page, server.page_url("gradebook.ipynb"), tmp_path)
    assert [each.name for each in (tmp_path / "classes").glob("*.sqlite3")] == ["Private.sqlite3"]


def test_in_the_teachers_own_app_a_class_is_its_file(page, axe, tmp_path):
    home = a_class_on_disk(tmp_path)
    with Server([*CARDLAB, *ANY_PORT], tmp_path, {"CARDLAB_DATA": str(tmp_path)}) as server:
        page.request.get(server.address, max_redirects=0)  # the teacher's link
        reply = page.goto(server.page_url("gradebook.ipynb"))
        assert reply.headers["content-security-policy"] == "frame-ancestors 'self'"
        expect(page.get_by_role("button", name="Delete Private")).to_be_visible()
        axe(page, ".cl-screen")
        press(page, "Private")
        add_students(page, "Bo Park")
        home.refresh()
        roster.add_class_list(home.book, [Student("Cy Diaz")])
        home.save()
        assert len(home.book.students) == 3
        expect(page.get_by_role("button", name="Cy Diaz").first).to_be_visible()
