"""A whole SCORM package in a browser. test_scorm_saving.py tries it through cuts and reloads."""

import base64
import json
import zlib
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.publish.scorm import package
from cardlab.results.marking.library import AnswerKey
from tests.cli.servers import wait_for, write_notebook
from tests.static import support
from tests.static.school import Visit, school_with, unpacked

pytestmark = pytest.mark.slow

SUMS = """import cardlab as cl
cl.exercises([cl.Problem("Two and two?", 4), cl.Problem("Three and three?", 6)])"""
MORE = 'import cardlab as cl\ncl.exercises([cl.Problem("Five and five?", 10)])'
GUESS = 'cl.exercises([cl.Problem("How many beans?", 7)], predict=True)'
# As version 1 wrote it: the first sum is solved, and the second has had a wrong try.
VERSION_1 = (
    "CARDLAB-1.14.eJx9j01uwyAQha8SzZqk2Mb8eNkrdGlYAB4qq4kTGVttZPnuHaK2iyy6Ad7MfO8NG1z8_JGh2-D6Ob3"
    "k9ZIfx2m83adQynVKHrq-YpVjMOAgSPBTy7jbdwY3_47_0aVf7mVczvSAN-oC-VwnUjWDxeeS3pBVjjPidKDCURiTuFE"
    "xKUJ6C1qFmFByLS0wC68Y_ZrxYO1aq6qx4OAPxy-c45gxHxUXNBe098WkEk1tBME-tF4KrA2S12bByMBbEVok3fU9LyN"
    "SazkI2ZS4nvKX-f4IFhTl6OfuyeeHQ4w60a6VeeLUL7c72Pf9GzwRcQ4"
)
# As a Moodle held it: all three are solved, the second after a wrong try.
VERSION_2 = (
    "CARDLAB-2.X8OwpjELpa04.eJydU0ly2zAQ_IoKZ9oCQKz8Q06-OZUDlqHEkrkUCUl2ufiiPCMfy5BytNiKosoFhQF6M"
    "NPTjXdSu34zkOKdtPtmOWzrYV4eq-6t8dMxL0tHiu8sYz8yEiEKDOijxHDM5py67WFeznK0sh85I6I6t4JjiSvwIfQAz"
    "QJeoQ_VAMMD84pKX1Ifpusd9EPVNqTgGXGJFExboyU1ijOlMrKBLk0wlxLUXZoLcR-tizbycopgB83hnOYehBQ-6CnaV"
    "E0kBUn9G8lOVYjMrZV0SZcqQAzGe13ifYJXLEMYPWBjFaawr1brRMZxojkAxGM6ooZ1u6-aFR6dtTMDP_MFUGXuc2zsG"
    "l96leOpoJaW5pcFc8Wi1ZQHTv4IcMckd-5lO-NSlV5wQ76hTPhubBuMGM7ADZNXMLtx9QR4bn_9XDylbcQBLxiZx_AXH"
    "30hramA4Lxx7lZrQnNhrovsvHRKALdwKbIVJRecCS9uiGy4MnwSGSCY0mjP7ElkfaHxvm9xqMhMyTJyraWX__uwwq0rE"
    "_T4O877nL9Wl9bzlK-4KyNWeYr-kPCJrAk-MsqA83t6csoYFYXK1akn8S9DH7Iv_HU2-nv89SHiF389oUOO_uJHf-U3_"
    "DWOvwH0MG_m"
)
SNAPSHOTS = """() => new Promise((resolve) => {
    const opening = indexedDB.open("cardlab snapshots", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("sites");
    opening.onsuccess = () => {
        const count = opening.result.transaction("sites").objectStore("sites").count();
        count.onsuccess = () => resolve(count.result);
    };
})"""


def packed(root, *options):
    """Publishes into `root`/site, and gives the folder that its package is unpacked in."""
    support.publish(root / "site", "--scorm", *options)
    with ZipFile(root / "site/scorm.zip") as archive:
        archive.extractall(root / "course")
    return root / "course"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Two short lessons, of three exercises in all."""
    root = tmp_path_factory.mktemp("school")
    write_notebook(root / "sums.ipynb", SUMS, 'cl.ask("Why?")', heading="Sums")
    write_notebook(root / "more.ipynb", MORE, GUESS, "cl.hand_in()", heading="More")
    notebooks = root / "sums.ipynb", root / "more.ipynb"
    return packed(root, "--title", "Sums & <more>", "--notebooks", *notebooks)


@pytest.fixture
def school(course):
    with school_with(course) as school:
        yield school


def go_to(visit, title):
    visit.site.locator(".cl-site-header > a").click()
    visit.site.locator(".cl-home li").get_by_role("link", name=title).click()


def is_ready(visit):
    expect(visit.site.locator("body")).to_have_attribute("data-python", "ready")


def answer(visit, text):
    visit.site.get_by_label("Your answer").first.fill(text)
    visit.site.get_by_role("button", name="Check").first.click()


def test_a_first_visit_a_resumed_one_and_a_finished_one(school, new_page):
    first = Visit(new_page(), school)
    expect(first.bar.locator("#student")).to_have_text("Zoë O'Student")
    go_to(first, "Sums")
    is_ready(first)
    answer(first, "4")
    first.has_score(33)
    first.site.get_by_role("button", name="Next exercise").click()
    expect(first.site.get_by_text("Three and three?")).to_be_visible()
    answer(first, "7")
    first.site.get_by_label("Why?").fill("Because ✓")
    wait_for(lambda: "Because" in str(unpacked(school.held("suspend_data"))), "the answer")
    expect(first.site.get_by_text("You do not need to hand anything in.")).to_be_attached()
    expect(first.site.get_by_label("Your full name")).to_have_value("Zoë O'Student")
    wait_for(lambda: first.page.evaluate(SNAPSHOTS), "a snapshot")
    first.is_saved()
    first.leave()
    assert (*school.result(), school.held("core.exit")) == ("33", "incomplete", "suspend")

    resumed = Visit(new_page(), school)
    resumed.has_score(33)
    is_ready(resumed)
    expect(resumed.site.get_by_label("Why?")).to_have_value("Because ✓")
    expect(resumed.site.get_by_text("Not quite")).to_be_visible()
    expect(resumed.site.get_by_text("A right answer now earns ½ mark.")).to_be_visible()
    answer(resumed, "6")
    resumed.has_score(50)
    expect(resumed.site.get_by_text("2 of 2 solved · 1½ of 2 marks")).to_be_visible()
    resumed.is_saved()
    resumed.leave()

    school.upload += 1
    again = Visit(first.page, school)
    again.has_score(50)
    go_to(again, "More")
    is_ready(again)
    answer(again, "10")
    again.has_score(83)
    again.is_saved()
    assert school.result() == ("83", "completed")
    assert again.page.evaluate(SNAPSHOTS) == 1


def test_an_answer_is_scored_while_the_page_is_starting(school, page):
    held = []
    page.context.route("**/cardlab.zip", lambda route, _: held.append(route))
    # The cells after the first never run.
    page.add_init_script("""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
            const isLater = JSON.parse(typeof message === "string" ? message : "{}").cell > 1;
            post.call(this, isLater ? '{"cell": 0, "showing": null}' : message);
        };""")
    visit = Visit(page, school)
    go_to(visit, "More")
    answer(visit, "10")
    expect(visit.state).to_contain_text("Still starting")
    wait_for(lambda: page.evaluate("true") and held, "Python to be asked for")[0].continue_()
    expect(visit.site.get_by_text("✓ Right.")).to_be_visible()
    expect(visit.site.get_by_text("You do not need to hand")).to_have_count(0)
    visit.leave()
    wait_for(lambda: school.result()[0] not in (None, "0"), "the score")
    assert round(float(school.result()[0])) == 33


def test_marks_whose_tries_did_not_travel_are_on_the_screen(school, page):
    body = zlib.compress(json.dumps(unpacked(VERSION_1) | {"pages": {}}).encode())
    school.hold({"suspend_data": f"CARDLAB-1.9.{base64.urlsafe_b64encode(body).decode()}"})
    visit = Visit(page, school)
    visit.has_score(33)
    go_to(visit, "Sums")
    is_ready(visit)
    expect(visit.site.get_by_text("1 of 2 solved · 1 of 2 marks")).to_be_visible()
    visit.site.get_by_role("button", name="Exercise 2").click()
    expect(visit.site.get_by_text("A right answer now earns ½ mark.")).to_be_visible()
    answer(visit, "6")
    expect(visit.site.get_by_text("You earned ½ of 1 mark.")).to_be_visible()
    visit.has_score(50)


def test_version_1_of_the_data_loses_nothing(school, page):
    school.hold({"suspend_data": VERSION_1})
    visit = Visit(page, school)
    visit.has_score(33)
    expect(visit.site.get_by_text("Carry on")).to_be_visible()
    visit.is_saved()
    before, after = unpacked(VERSION_1), unpacked(school.held("suspend_data"))
    assert after["marks"] == before["marks"] | {"released": {"tried": [1, 1]}}
    for path, facts in before["pages"].items():
        assert {name: each["value"] for name, each in after["pages"][path].items()} == facts


def test_version_2_of_the_data_is_read(school, page):
    school.hold({"suspend_data": VERSION_2})
    visit = Visit(page, school)
    visit.has_score(83)
    visit.is_saved()
    assert unpacked(school.held("suspend_data")) == unpacked(VERSION_2)


@pytest.mark.full
def test_without_a_school_it_says_so_and_offers_hand_in(course, page):
    with support.web_space(course) as url:
        page.goto(f"{url}school.html")
        expect(page.get_by_role("status")).to_contain_text("was not found")
        site = page.frame_locator("iframe")
        site.get_by_role("link", name="Sums", exact=True).click()
        expect(site.locator("body")).to_have_attribute("data-python", "ready")
        save = site.get_by_role("button", name="Save my file", include_hidden=True)
        expect(save).to_be_attached()
        expect(site.get_by_text("You do not need to hand")).to_have_count(0)
        page.goto(f"{url}index.html")
        expect(page.get_by_text("outside your school’s system")).to_be_visible()


def test_the_manifest_lists_every_file(course):
    manifest = ElementTree.parse(course / "imsmanifest.xml")
    listed = {unquote(each.get("href")) for each in manifest.iterfind(".//{*}file")}
    found = {each.relative_to(course).as_posix() for each in course.rglob("*") if each.is_file()}
    assert listed == found - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") in listed
    assert manifest.findtext(".//{*}item/{*}title") == "Sums & <more>"
    assert not {"sw.js", "offline.js"} & found


@pytest.mark.full
def test_games_alone_send_no_score_and_are_completed_by_their_walk_throughs(tmp_path, page):
    with school_with(packed(tmp_path, "--games", "top-that")) as school:
        visit = Visit(page, school)
        visit.site.locator(".cl-home li a").first.click()
        expect(visit.site.locator("[data-restored]").first).to_be_attached()
        visit.is_saved()
        assert school.result() == (None, "incomplete")
        visit.site.locator(".cl-felt").first.click()
        page.evaluate("frames[0].frames[0].cardlabWork.set('learnt', true)")  # as steps.js does
        wait_for(lambda: school.result() == (None, "completed"), "it to be completed")


@pytest.mark.full
def test_each_lesson_is_out_of_all_its_exercises(whole_static_site, tmp_path):
    folder = whole_static_site.folder
    pages = {
        each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.html")
    }
    (tmp_path / "all.zip").write_bytes(package(pages, "All"))
    with ZipFile(tmp_path / "all.zip") as archive:
        course = archive.read("school.html").decode().split('id="course">')[1].split("<")[0]
    expected = {}
    for notebook in (NOTEBOOKS / "lessons").glob("*.*"):
        questions = AnswerKey(read(notebook)).columns.values()
        expected[f"lessons/{notebook.stem}.ipynb"] = sum(e.kind == "exercise" for e in questions)
    assert {page: len(names) for page, names in json.loads(course)["lessons"].items()} == expected
