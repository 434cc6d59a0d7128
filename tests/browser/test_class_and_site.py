"""Starting a class and building a site from the desk of plain `cardlab`."""

import signal
import zipfile
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from cardlab.results.store import Store
from tests.cli.desk import LESSON, plain_cardlab
from tests.cli.servers import fetch, wait_for


@pytest.fixture
def own(page, tmp_path):
    with plain_cardlab(tmp_path) as server:
        page.request.get(server.address, max_redirects=0)  # the teacher's link
        yield server


def button(page, name):
    return page.get_by_role("button", name=name)


def add(page, text):
    file = {"name": "mine.md", "mimeType": "text/markdown", "buffer": text.encode()}
    page.get_by_label("Add a lesson’s file").set_input_files(file)


def test_a_class_outlives_its_page_and_stops_with_cardlab(own, page, new_page, axe):
    page.goto(own.page_url("desk.ipynb"))
    add(page, LESSON.replace("r/(r", "q/(r"))
    expect(page.get_by_role("alert")).to_contain_text("mine.md cannot be used yet. Line")
    add(page, LESSON)
    expect(button(page, "Remove Two counters")).to_be_visible()
    page.get_by_label("The new class’s name").fill("Year <b>9")
    page.get_by_label("Only try it out").check()
    axe(page)
    button(page, "Start the class").dblclick()
    expect(page.get_by_text("“Year <b>9” is running")).to_be_visible()
    page.reload()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the teacher’s page").click()
    expect(opened.value.get_by_role("heading", name="Year <b>9")).to_be_visible()
    assert "Two counters" in opened.value.content()

    address, code = page.locator(".cl-acts-way b").all_inner_texts()
    (student := new_page()).goto(f"{address}?code={code}")
    student.get_by_role("textbox").last.fill("Ana")
    student.keyboard.press("Enter")
    expect(page.get_by_text("with 1 student on")).to_be_visible()
    button(page, "Stop the class").click()
    expect(page.get_by_role("alert")).to_contain_text("Students are still on")
    axe(page)
    button(page, "Keep it running").click()

    assert own.stop(signal.SIGINT) == 0
    assert "Traceback" not in own.output
    store = Store(next(own.home.glob("kept/classes/*.sqlite3")))
    assert [*store.students().values()] == ["Ana"]
    store.close()
    assert not [*own.home.glob("tmp/cardlab-*")]


def test_a_build_outlives_its_page(own, page, axe):
    page.goto(own.page_url("desk.ipynb"))
    page.get_by_label("It holds").select_option("Only what I tick")
    expect(page.locator("fieldset :checked")).to_have_count(0)
    button(page, "Build the site").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing is chosen")
    add(page, LESSON)
    expect(button(page, "Remove Two counters")).to_be_visible()
    page.get_by_label("Title").fill("../Chance")
    button(page, "Build the site").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    with page.expect_download(timeout=180_000) as download:
        button(page, "Download the zip").click(timeout=180_000)
    assert download.value.suggested_filename == "Chance.zip"
    names = zipfile.ZipFile(download.value.path()).namelist()
    assert {"index.html", "own/my-two-counters/my-two-counters.html"} <= {*names}
    assert "worksheets.html" not in names
    wait_for(lambda: not [*own.home.glob("tmp/cardlab-*")], "the build to tidy up")
    axe(page)


def test_no_other_page_gets_the_actions(own, page):
    page.goto(own.page_url("other.ipynb"))
    expect(page.get_by_text("start cardlab on your own computer")).to_be_visible()
    asking = "fetch('/actions', {method: 'POST', body: '{}'}).then(r => r.status)"
    assert page.evaluate(asking) == 403
    assert "Has the token: False" in page.evaluate("fetch('desk.ipynb').then(r => r.text())")
    framing = """() => new Promise(done => document.body.append(Object.assign(
        document.createElement('iframe'),
        {src: 'desk.ipynb', onload() { done(this.contentDocument === null) }})))"""
    assert page.evaluate(framing)
    with page.context.expect_page() as opened:
        page.evaluate("() => { window.desk = open('desk.ipynb') }")
    expect(button(opened.value, "Start the class")).to_be_visible()
    assert page.evaluate("desk.closed")
    draft = "text => cardlabWork.site.shelf.set('draft', 'a', {name: 'a', text, at: 1})"
    page.evaluate(draft, LESSON)  # what they do share is the editor's drafts
    opened.value.reload()
    opened.value.get_by_label("Add one of your drafts").select_option(index=1)
    expect(button(opened.value, "Remove Two counters")).to_be_visible()
    with pytest.raises(OSError, match="403"):
        fetch(Request(own.page_url("desk.ipynb"), headers={"Host": "rebound.invalid"}))
