"""Work that is kept in the browser, shown with a screen that counts clicks."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.cli.servers import Server, app_on, write_notebook

SAMPLE = Path(__file__).with_name("my-work-version-1.json")
COUNTER = """
from cardlab.ui.nodes import el
from cardlab.ui.screen import Screen

class Counter(Screen):
    count = 0

    def draw(self):
        return el(
            "div",
            el("output", f"Count {self.count}"),
            el("button", "Add", on_click=self.add),
            el("details", el("summary", "More"), el("textarea", name="why", aria_label="Why")),
        )

    def add(self):
        self.count += 1

    def keep(self):
        return self.count or None

    def restore(self, kept):
        self.count = int(kept)

    def progress(self):
        return min(self.count, 3), 3

Counter()
"""


@pytest.fixture
def lesson(scratch_app):
    write_notebook(scratch_app.home / "counting.ipynb", COUNTER, heading="Counting")
    home = "import cardlab as cl; cl.home({'counting.ipynb': 'Counting'})"
    write_notebook(scratch_app.home / "index.ipynb", home)
    return scratch_app.page_url("counting.ipynb")


def shows(page, count):
    expect(page.locator("output")).to_have_text(f"Count {count}")


def add(page, making):
    page.get_by_role("button", name="Add").click()
    shows(page, making)


def test_two_tabs_build_on_each_others_work(page, lesson):
    page.goto(lesson)
    add(page, 1)
    other = page.context.new_page()
    other.goto(f"{lesson}?utm_source=mail&embed")
    shows(other, 1)
    add(other, 2)
    shows(page, 2)
    add(page, 3)
    other.goto(f"{lesson}?deal=7")
    shows(other, 0)
    page.reload()
    shows(page, 3)


def test_a_question_that_was_only_read_comes_back(page, open_code):
    drawn = "import random; count = random.randrange(1, 10**30)"
    open_code(page, COUNTER.replace("count = 0", drawn))
    question = page.locator("output").inner_text()
    assert page.evaluate("cardlabWork.site.everything()") == {}
    page.get_by_role("heading").click()
    page.reload()
    expect(page.locator("output")).to_have_text(question)


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    return download.value.path()


def values(file):
    return [fact["value"] for fact in json.loads(file.read_bytes())["facts"].values()]


def load(page, name, content):
    expect(page.get_by_role("button", name="Load my work", exact=True)).to_be_visible()
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator(".cl-work input").set_input_files(file)


def test_work_is_downloaded_set_aside_in_every_tab_and_loaded(page, lesson, scratch_app, axe):
    page.goto(lesson)
    add(page, 1)
    page.get_by_text("More").click()
    page.get_by_label("Why").fill("Half a <b>thought")
    home = page.context.new_page()
    home.goto(scratch_app.address)
    expect(home.get_by_role("listitem")).to_contain_text("1 of 3 done")
    axe(home)
    saved = downloaded(home).read_bytes()

    for content, reason in [
        (saved[:-9], "is damaged"),
        (b"\x89PNG", "is not a file from"),
        (saved.replace(b'"version":2', b'"version":3'), "is from a newer cardlab"),
    ]:
        load(home, "mine.json", content)
        expect(home.get_by_role("alert")).to_contain_text(f"“mine.json” {reason}")
    assert downloaded(home).read_bytes() == saved

    with home.expect_navigation():
        home.get_by_role("button", name="Start afresh").click()
    shows(page, 0)
    assert page.evaluate("cardlabWork.site.everything()") == {}
    load(home, "mine.json", saved)
    home.get_by_role("link", name="Carry on").click()
    shows(home, 1)
    expect(home.get_by_label("Why")).to_be_visible()
    expect(home.get_by_label("Why")).to_have_value("Half a <b>thought")


def test_version_1_loads_and_bad_storage_never_stops_a_page(page, lesson, scratch_app):
    page.goto(scratch_app.address)
    load(page, SAMPLE.name, SAMPLE.read_bytes())
    expect(page.get_by_text("Counting, step 2 of 4")).to_be_visible()
    page.get_by_role("link", name="Carry on").click()
    shows(page, 2)
    key = page.evaluate("Object.keys(localStorage).find(key => key.includes(' screen '))")
    newer = '{"version": 3, "other": 9}'
    for text, said in [('{"version": 1, "val', "is damaged"), (newer, "A newer cardlab")]:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        page.reload()
        expect(page.locator(".cl-work-notice")).to_contain_text(said)
        add(page, 1)
    assert page.evaluate("key => localStorage[key]", key) == newer


def test_other_peoples_work_has_room_apart_and_can_be_cleared(page, open_code):
    large = COUNTER.replace("count = 0", "count, keeps_apart = 0, True")
    large = large.replace("self.count or None", "self.count and [self.count, 'x' * 7**8] or None")
    forget = 'el("button", "Clear", on_click=lambda: setattr(self, "count", 0), data_forgets=True),'
    large = large.replace('el("details"', f'{forget} el("details"')
    open_code(page, large.replace("int(kept)", "kept[0]"))
    add(page, 1)
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('?'))")
    page.reload()
    shows(page, 1)
    assert "xxx" not in str(page.evaluate("cardlabWork.site.everything()"))
    page.get_by_role("button", name="Clear").click()
    shows(page, 0)
    assert page.evaluate("cardlabWork.site.shelf.all('apart')") == []


FILL = """for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(n++, "x".repeat(size)) } catch { size /= 2 } }"""
BLOCK = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('Denied') }})"


@pytest.mark.parametrize("mishap", [FILL, BLOCK], ids=["full", "blocked"])
def test_work_that_cannot_be_kept_can_be_downloaded(page, lesson, mishap):
    page.add_init_script(mishap)
    page.goto(lesson)
    add(page, 1)
    expect(page.get_by_text("Your work is not being kept")).to_be_visible()
    assert "1" in values(downloaded(page))


@pytest.mark.full
def test_only_the_latest_links_are_kept(page, lesson):
    page.goto(lesson)
    add(page, 1)
    page.evaluate(
        """async () => { for (let deal = 0; deal < 40; deal++) {
            history.replaceState(null, "", `?deal=${deal}`);
            cardlabWork.set("scroll", 1);
            await new Promise(done => setTimeout(done, 2)); // each has a time of its own
        } }"""
    )
    pages = page.evaluate("cardlabWork.site.pages().map(each => each.page)")
    assert pages == [*(f"counting.ipynb?deal={n}" for n in range(39, 9, -1)), "counting.ipynb"]


def test_shared_deals_push_out_no_answers(page, lesson):
    page.goto(lesson)
    add(page, 1)
    pages = page.evaluate(
        """() => {
            const visit = (address, name) => {
                history.replaceState(null, "", address);
                cardlabWork.set(name, "5");
            };
            visit("practise.ipynb?ids=a", "screen exercises-1");
            visit("practise.ipynb?ids=b", "typed exercises-1/answer");
            for (let n = 0; n < 40; n++) visit(`practise.ipynb?ids=${n}`, "screen exercises-1");
            for (let n = 0; n < 40; n++) visit(`play.ipynb?deal=${n}`, "screen table-1");
            return cardlabWork.site.pages().map(each => each.page.split(".")[0]);
        }"""
    )
    assert (pages.count("practise"), pages.count("play")) == (42, 30)


@pytest.mark.full
def test_another_folder_at_the_same_address_has_its_own_work(page, tmp_path):
    port = 0
    for name, count in [("one", 0), ("two", 0), ("one", 1)]:
        (folder := tmp_path / name).mkdir(exist_ok=True)
        write_notebook(folder / "index.ipynb", COUNTER)
        with Server(app_on(folder, port), folder, {"BINDER_LAUNCH_HOST": "binder"}) as app:
            port = app.port
            page.goto(app.address)
            shows(page, count)
            add(page, count + 1)
            expect(page.get_by_text("a new address each time")).to_be_visible()
            page.goto("about:blank")
