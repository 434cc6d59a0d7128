"""A static site in a real browser: before Python arrives, after it has, and if it never does."""

import csv
import gzip
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.reading import DOUBLE, unreadable
from tests.browser.support import BROWSER_FLAGS, turn_to
from tests.browser.tables import PHONE, moving_on, my_turn, unfold_files
from tests.cli.servers import PATIENCE, wait_for, write_notebook
from tests.screens.tutorial.learner import Learner
from tests.static.support import published

LIVE = ".cl-screen[data-turn]:visible"
LESSON = "lessons/probability-1-outcomes.html"
NOTICE = ".cl-python-notice"


class PoorWebSpace(SimpleHTTPRequestHandler):
    """It has never heard of .wasm or .mjs, and holds Python back while its gate is shut."""

    def guess_type(self, path):
        return "text/plain" if path.endswith((".wasm", ".mjs")) else super().guess_type(path)

    def do_GET(self):
        self.server.asked.append(self.path.rpartition("/")[2])
        if self.path.endswith(".wasm"):
            self.server.gate.wait(PATIENCE)
        if self.server.asked[-1] in self.server.lost:
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *about):
        pass


@pytest.fixture(scope="module")
def school_browser(browser, browser_path):
    """To this one, school.test is this computer, and no other name is anything."""
    rules = "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND"
    flags = [*(flag for flag in BROWSER_FLAGS if "resolver" not in flag), rules]
    return browser.browser_type.launch(executable_path=browser_path, args=flags)


@pytest.fixture
def school(static_site):
    handler = partial(PoorWebSpace, directory=static_site.folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.gate, server.asked, server.lost = Event(), [], set()
        server.url = f"http://school.test:{server.server_port}/{static_site.folder.name}/"
        server.gate.set()
        Thread(target=server.serve_forever).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.fixture
def phone(school_browser, school):
    """A page over plain HTTP. A request to another host or an uncaught error fails the test."""
    context = school_browser.new_context(**PHONE, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE * 1000)
    addresses, errors = [], []
    context.on("request", lambda request: addresses.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors
    assert all(each.startswith((school.url, "blob:", "data:")) for each in addresses)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, step):
    page.locator(f'.cl-step-bar [data-to="{step}"]').click()
    return page.locator(f'[data-step="{step}"]')


def saved(page, button, folder):
    with page.expect_download() as saving:
        press(page, button)
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def walk_through(tab, name):
    """Each click up to the closing questions, which are left to chance."""
    learner = Learner(name)
    for _ in learner.screen._walkthrough.steps:
        learner.get_it_right()
        learner.onward()
    for message in [each for each in learner.sent if each["event"] != "timer"]:
        yield message, tab.locator(f'[data-key="{message["key"]}"]')


def test_learn_a_game_and_play_it_with_the_coach(phone, school, axe, tmp_path):
    school.gate.clear()
    phone.goto(f"{school.url}games/top-that.html")
    assert not phone.evaluate("isSecureContext")
    expect(phone.locator(".cl-python-progress")).to_contain_text(re.compile(r"ready.*\d MB"))
    axe(phone)
    table = go_to(phone, "play")
    expect(table.locator(".cl-hand .cl-face-down")).to_have_count(7)
    table.locator(".cl-hand .cl-face-down").last.click()
    axe(phone)

    # The first click of the walk-through is made before Python has come, and twice.
    learn = go_to(phone, "learn")
    (_, first), *rest = walk_through(learn, "top-that")
    first.dblclick(position={"x": 8, "y": 14})
    school.gate.set()
    for message, control in rest:
        expect(learn.locator(LIVE)).to_have_attribute("data-turn", str(message["turn"]))
        control.click(position={"x": 8, "y": 14})
    expect(learn.locator(".cl-problem")).to_have_count(0)

    go_to(phone, "play")
    expect(table.locator(LIVE)).to_be_visible()
    expect(table.locator(".cl-log li", has_text=re.compile("^You"))).to_have_count(0)
    for _ in range(2):
        assert my_turn(table)
        press(table, "Hint")
        moving_on(table, table.locator(".cl-hint button").first.click)
    my_turn(table)
    hand = table.locator(".cl-hand").aria_snapshot()
    unfold_files(phone)
    assert "top-that" in saved(phone, "Save game", tmp_path).read_text("utf-8")

    rules = go_to(phone, "rules")
    rules.locator("[data-print]").click()
    printed = phone.frame_locator(".cl-printer")
    expect(printed.locator("body")).to_contain_text("Top That")
    assert ".cl-paper" in printed.locator("style").text_content()

    # Coming back, no other deal is shown while the game is on its way.
    go_to(phone, "play")
    school.gate.clear()
    phone.context.new_cdp_session(phone).send("Network.clearBrowserCache")
    phone.reload()
    expect(table.locator("[data-outdated]")).to_be_visible()
    expect(table.locator(".cl-card:visible")).to_have_count(0)
    school.gate.set()
    expect(table.locator(f"{LIVE} .cl-hand")).to_match_aria_snapshot(hand)


def test_a_hint_asked_for_before_python_arrives_is_given(phone, school):
    school.gate.clear()
    phone.goto(f"{school.url}{LESSON}#exercises")
    exercises = phone.locator('[data-step="exercises"]')
    exercises.get_by_role("button", name="Hint").dblclick()
    school.gate.set()
    expect(exercises.get_by_text("Hint:")).to_be_visible()
    expect(exercises.locator(".cl-worked")).to_have_count(0)
    expect(phone.get_by_text("still being dealt")).to_have_count(0)


def test_work_a_lesson_hand_it_in_and_have_it_marked(phone, school, axe, tmp_path):
    school.gate.clear()
    phone.goto(f"{school.url}{LESSON}#exercises")
    exercises = phone.locator('[data-step="exercises"]')
    expect(exercises.locator(".cl-veil").first).to_be_visible()
    axe(phone)
    exercises.get_by_label("Your answer").fill("1/1000")
    exercises.get_by_label("Your answer").press("Enter")
    predict = go_to(phone, "a-king-or-a-3")
    predict.get_by_label("First, predict").fill("5/9")
    press(predict, "Lock it in")
    go_to(phone, "exercises")
    school.gate.set()

    # An answer to a question that could not be read is kept, and not counted as a try.
    expect(phone.get_by_role("alert")).to_contain_text("still being dealt")
    expect(exercises.get_by_label("Your answer")).to_have_value("1/1000")
    expect(exercises.locator(".cl-wrong")).to_have_count(0)
    press(exercises, "Check")
    expect(exercises.locator(".cl-wrong")).to_be_visible()

    go_to(phone, "a-king-or-a-3")
    press(predict, "Deal 10")
    press(predict, "Show the exact answer")
    expect(go_to(phone, "count-the-cards").get_by_text("There are 9 Kings")).to_be_visible()
    table = go_to(phone, "play-a-duel")
    table.locator(f"{LIVE} .cl-hand button").first.click(position={"x": 8, "y": 14})
    expect(table.locator(".cl-tally").first).to_contain_text("×1")
    expect(table.locator(LIVE, has_text="Your tally")).to_contain_text("100%")
    expect(table.locator(".cl-tally:visible")).to_have_count(1)
    ending = go_to(phone, "hand-in")
    expect(ending.locator(LIVE)).to_contain_text("1 of 4 done")
    ending.get_by_label("Your full name").fill("Student A")
    file = saved(phone, "Save my file", tmp_path)
    assert file.name == "probability-1-outcomes-Student-A.txt"
    axe(phone)

    phone.goto(f"{school.url}marks.html")
    press(phone, "Yes, carry on")  # after a hand-in, someone else may have sat down
    phone.get_by_label("hand-ins here").set_input_files(file)
    expect(phone.get_by_role("row", name="Student A")).to_be_visible()
    _, row = csv.reader(saved(phone, "Download CSV", tmp_path).read_text("utf-8-sig").splitlines())
    assert row.count("not solved") == 1, row

    # What a click needs is fetched then, and the click waits if it does not come.
    assert "xlsxwriter.zip" not in school.asked
    school.lost.add("xlsxwriter.zip")
    press(phone, "Download workbook")
    expect(phone.locator(".cl-python-progress")).to_contain_text("Check your connection")
    with phone.expect_download() as saving:
        school.lost.clear()
    saving.value.save_as(tmp_path / "marks.xlsx")
    book = load_workbook(tmp_path / "marks.xlsx")
    assert any("Student A" in row for row in book.worksheets[0].values)


def test_a_link_gives_its_deal_without_numpy(phone, school):
    link = f"{school.url}play.html?game=triads&deal=7"
    phone.goto(f"{link}&embed")
    expect(phone.get_by_role("heading", name="Triads", exact=True)).to_be_visible()
    expect(phone.locator(".cl-site-header")).to_be_hidden()
    phone.get_by_text("Share", exact=True).click()
    expect(phone.get_by_label("Link")).to_have_value(link)
    press(phone, "Copy link")
    expect(phone.locator("[data-copied]").first).to_have_text("Copied.")
    expect(phone.locator("body")).to_have_attribute("data-python", "ready")  # every cell has run
    assert "numpy.zip" not in school.asked


def hold_back_the_rest(page):
    """The page's own fetches are of the parts that it did not start with."""
    page.add_init_script("window.fetch = () => new Promise(() => {})")


def test_under_6_mb_comes_before_the_first_card(phone, school, static_site):
    hold_back_the_rest(phone)
    phone.goto(f"{school.url}games/top-that.html#play")
    expect(phone.locator(f"{LIVE} .cl-hand button").first).to_be_visible()
    parts = {name for name in school.asked if name.endswith(".zip")}
    assert parts == {"cardlab.zip", "tables.zip", "game-top_that.zip", "site.zip"}
    asked = [path for path in static_site.folder.rglob("*.*") if path.name in school.asked]
    assert 4e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in asked) < 6e6


def test_a_link_to_another_game_waits_for_it_and_outlasts_a_dropped_line(phone, school):
    hold_back_the_rest(phone)
    school.lost.add("game-words.zip")
    phone.goto(f"{school.url}play.html?game=words&deal=7")
    expect(phone.locator(".cl-python-progress")).to_contain_text("Check your connection")
    school.lost.clear()
    expect(phone.locator(f"{LIVE} .cl-hand")).to_be_visible()
    assert school.asked.count("game-words.zip") > 1
    expect(phone.locator(f".cl-problem, {NOTICE}, .cl-python-progress:visible")).to_have_count(0)


def test_the_rest_comes_afterwards_and_is_tried_again(phone, school):
    school.lost.add("rest.zip")
    phone.goto(f"{school.url}games/top-that.html#play")
    wait_for(lambda: phone.evaluate("true") and "rest.zip" in school.asked, "the rest")
    expect(phone.locator(f"{LIVE} .cl-hand button").first).to_be_visible()
    school.lost.clear()
    expect(phone.locator("body")).to_have_attribute("data-python", "ready")
    assert {"library.zip", "game-words.zip", "numpy.zip"} <= {*school.asked}


@pytest.mark.parametrize("lost", ["screen.js", "worker.js", "pyodide.asm.wasm", "cardlab.zip"])
def test_a_missing_file_leaves_the_prose_and_says_what_to_do(lost, phone, school):
    school.lost.add(lost)
    phone.goto(f"{school.url}games/top-that.html")
    expect(phone.locator(NOTICE)).to_contain_text("tell whoever gave you the link")
    expect(phone.get_by_text("Two players take turns")).to_be_attached()  # folded into the bar
    expect(phone.locator(".cl-first-look").first).to_be_visible()
    expect(phone.locator(".cl-python-progress")).to_be_hidden()


def test_a_page_that_is_opened_as_a_file_says_that_it_needs_a_server(page, static_site, axe):
    page.goto((static_site.folder / LESSON).as_uri())
    expect(page.locator(NOTICE)).to_contain_text("web server")
    axe(page)


def test_the_home_page_needs_no_python(phone, school):
    phone.goto(school.url)
    expect(phone.locator("body")).to_have_attribute("data-python", "ready")
    assert phone.workers == []
    phone.get_by_role("link", name="Triads").click()
    expect(phone).to_have_url(f"{school.url}games/triads.html")


@pytest.mark.full
def test_a_cell_that_fails_only_in_the_browser_leaves_what_is_above_it_working(page, tmp_path):
    chance = "import random\nprint('Drawn:', random.random())"
    note = "from IPython.display import Markdown\nMarkdown(f'**{random.random()}** $x^2$')"
    own = tmp_path / "own.ipynb"
    write_notebook(own, "import cardlab as cl\ncl.ask('Why?')", chance, note, "len([0] * 7)")
    with published(tmp_path / "web", "--notebooks", own) as site:
        [file] = site.folder.rglob("own.html")
        as_published = file.read_text("utf-8")
        file.write_text(as_published.replace("[0] * 7", "[0] * 2**30"), "utf-8")
        page.goto(site.page_url(file.relative_to(site.folder).as_posix()))
        expect(page.locator(NOTICE)).to_contain_text("MemoryError")
        assert page.get_by_text("Drawn:").inner_text().strip() not in as_published
        assert page.locator("[data-cell] strong").inner_text() not in as_published
        page.get_by_label("Why?").fill("So.")
        expect(page.get_by_text("3 of 2,000")).to_be_visible()


SNAPSHOT = """(damage) => new Promise((resolve) => {
    indexedDB.open("cardlab snapshots", 1).onsuccess = ({ target }) => {
        const store = target.result.transaction("sites", "readwrite").objectStore("sites");
        store.openCursor().onsuccess = ({ target: { result: row } }) => {
            if (damage) row.update({ ...row.value, memory: row.value.memory.slice(4) });
            store.transaction.oncomplete = () => resolve(row?.value.memory.size);
        };
    };
})"""


def test_later_pages_start_from_a_snapshot_and_outlive_a_damaged_one(phone, school):
    def deal():
        phone.goto(f"{school.url}play.html")
        corner = phone.locator(LIVE).locator(".cl-corners")
        expect(corner).to_contain_text(re.compile(r"Deal \d"))
        return corner.inner_text()

    first = deal()
    size = wait_for(lambda: phone.evaluate(SNAPSHOT, False), "the snapshot")
    assert deal() != first
    phone.evaluate(SNAPSHOT, True)
    deal()
    wait_for(lambda: phone.evaluate(SNAPSHOT, False) == size, "a whole snapshot again")


@pytest.mark.parametrize("name", ["games/top-that.html", LESSON])
def test_a_page_follows_the_readers_size_of_text(name, new_page, static_site):
    page = new_page(reduced_motion="reduce")
    page.goto(static_site.page_url(name))
    readers = [(360, DOUBLE)]
    assert unreadable(page, readers) == []
    for step in page.locator("[data-step]:has(.cl-felt, .cl-exercise-tabs)").all():
        expect(turn_to(step).locator(LIVE).first).to_be_visible()
        assert unreadable(page, readers) == []
