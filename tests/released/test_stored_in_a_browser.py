"""The pages' own scripts find the work that 0.2.0 stored. test_stored.py says how it was made."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.released.stored_support import OWN, STORED
from tests.static import support
from tests.static.school import Visit, school_with
from tests.static.test_scorm import packed

pytestmark = pytest.mark.full

SCORM = json.loads((STORED / "scorm.json").read_bytes())
FILL = "stored => Object.assign(localStorage, stored)"


def sample(lesson, name):
    return json.loads((STORED / "lessons" / lesson / name).read_bytes())


def check_done(page, screens):
    for name, (done, tasks) in screens.items():
        screen = page.locator(f'[data-work-id="{name}"][data-restored]')
        expect(screen).to_have_attribute("data-done", str(done))
        expect(screen).to_have_attribute("data-tasks", str(tasks))


def check_lesson(page, url, lesson):
    released = sample(lesson, "results.json")
    page.goto(url + released["page"].replace(".ipynb", ".html"))
    check_done(page, {name: each["done"] for name, each in released["screens"].items()})
    expect(page.get_by_label("Your full name")).to_have_value("Zoë O'Student")
    expect(page.get_by_label("Your full name")).to_be_visible()  # the step that was left


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """The site and the SCORM package, with the title and at the addresses that the samples had."""
    root = tmp_path_factory.mktemp("web")
    lessons = ("--lessons", "1-18", "--notebooks", OWN / "kings.ipynb")
    packed(root, "--title", "Year 9 chance", *lessons)
    with support.web_space(root) as url:
        yield support.StaticSite(root, url)


def test_the_app_finds_what_the_browser_kept(app, page):
    released = json.loads((STORED / "app.json").read_bytes())
    page.goto(app.page_url("index.ipynb"))
    page.evaluate(FILL, released["storage"])
    page.goto(app.page_url(released["page"]))
    check_done(page, released["screens"])


@pytest.mark.parametrize("lesson", ["probability-4-conditional", "kings"])
def test_a_static_site_finds_what_the_browser_kept(web, page, lesson):
    page.goto(web.url)
    page.evaluate(FILL, sample(lesson, "storage.json"))
    check_lesson(page, f"{web.url}site/", lesson)


def test_a_merge_keeps_the_released_total(web, page):
    page.goto(web.url + "site/")
    copies = [json.dumps({"attempts": {}, **more}) for more in ({"released": True}, {})]
    for pair in (copies, copies[::-1]):
        assert json.loads(page.evaluate("pair => cardlabMerge.screen(...pair)", pair))["released"]


def test_a_file_from_download_my_work_is_loaded(web, page):
    page.goto(f"{web.url}site/")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load my work").click()
    chooser.value.set_files(STORED / "lessons/ordering-5-dice/my-work.json")
    expect(page.get_by_role("link", name="Carry on")).to_be_visible()
    check_lesson(page, f"{web.url}site/", "ordering-5-dice")


@pytest.mark.parametrize("device", ["a new device", "its own device"])
@pytest.mark.parametrize("student", SCORM["students"])
def test_scorm_data_gives_the_same_score(web, page, student, device):
    released = SCORM["students"][student]
    core = released["cmi"]["core"]
    with school_with(web.folder / "course") as school:
        # Without the school's own note of the score, it must come from the data.
        school.hold({f"core.{name}": core[name] for name in ("lesson_location", "lesson_status")})
        school.hold({"suspend_data": released["cmi"]["suspend_data"]})
        if device == "its own device":  # whose copy is under the last upload's address
            page.goto(f"{school.url}login")
            page.evaluate(FILL, released["storage"])
        visit = Visit(page, school)
        visit.has_score(core["score"]["raw"])
        screens = released["pages"][core["lesson_location"].replace(".html", ".ipynb")]["screens"]
        check_done(visit.site, {name: done for name, done in screens.items() if done[1] > 1})
        expect(visit.state).to_have_attribute("data-state", re.compile("saved|partly"))
        assert school.result() == (core["score"]["raw"], core["lesson_status"])
        if device == "its own device":
            (old,) = [json.loads(each) for each in released["storage"].values() if "facts" in each]
            facts = page.evaluate("Object.keys(frames[0].cardlabFrame.facts())")
            assert {name for name in old["facts"] if " screen " in name} <= set(facts)


def test_a_scorm_attempt_keeps_its_total_once_it_is_saved_again(web, new_page):
    released = SCORM["students"]["four lessons, which do not all fit"]["cmi"]
    untouched = "probability-1-outcomes"
    with school_with(web.folder / "course") as school:
        school.hold({"suspend_data": released["suspend_data"]})
        for _ in range(2):  # on a new device each time
            school.hold({"core.score.raw": "", "core.lesson_location": f"lessons/{untouched}.html"})
            visit = Visit(page := new_page(), school)
            visit.has_score(released["core"]["score"]["raw"])
            check_done(visit.site, {untouched: (0, 6)})
            expect(visit.state).to_have_attribute("data-state", re.compile("saved|partly"))
            page.close()
