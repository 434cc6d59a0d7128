"""A SCORM package in a browser, with scorm-again as the school's system."""

import base64
import json
import random
import shutil
import zlib
from types import SimpleNamespace
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.publish.fetching import npm_package
from cardlab.publish.scorm import MOST_EXERCISES, package
from cardlab.questions.problem import Problem
from cardlab.results.marking._library import AnswerKey
from cardlab.screens.questions.asking import Asking
from cardlab.screens.questions.exercises import Exercises
from tests.cli.servers import write_notebook
from tests.static import support

SCORM_AGAIN = (
    "scorm-again",
    "3.4.3",
    "sha512-Zbe+7ArMUbT1lVnqYxsbGRfI9JD9JVqEPzZLQdk0nfNmcDYJ404rMO9nbkQ0Hzwux5uACF9zKsvc29Q/ZzMOdg==",
)
# It lists each call, and any error. `saved` is what has been committed.
SCHOOL = """<!doctype html><html lang="en"><title>School</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<script src="scorm12.js"></script>
<body style="margin: 0"><script>
function launch(cmi, address) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromJSON({ cmi });
  Object.assign(window, { API: {}, calls: [], errors: [], saved: null, down: false });
  for (const call of ["Initialize", "Finish", "GetValue", "SetValue", "Commit"]) {
    API[`LMS${call}`] = (...given) => {
      if (down && call === "Commit") return "false";
      const result = api[`LMS${call}`](...given);
      calls.push(call);
      if (api.LMSGetLastError() !== "0") errors.push([call, ...given]);
      if (call === "Commit" || call === "Finish") saved = api.renderCMIToJSONObject().cmi;
      return result;
    };
  }
  const frame = Object.assign(document.createElement("iframe"), { src: address, title: "Course" });
  frame.style = "display: block; width: 100%; height: 100vh; border: 0";
  document.body.append(frame);
}
</script>"""
SUMS = """import cardlab as cl
cl.exercises([cl.Problem("Two and two?", 4), cl.Problem("Three and three?", 6)])"""
SAMPLE = (
    "CARDLAB-1.14.eJx9j01uwyAQha8SzZqk2Mb8eNkrdGlYAB4qq4kTGVttZPnuHaK2iyy6Ad7MfO8NG1z8_JGh2-D6Ob3"
    "k9ZIfx2m83adQynVKHrq-YpVjMOAgSPBTy7jbdwY3_47_0aVf7mVczvSAN-oC-VwnUjWDxeeS3pBVjjPidKDCURiTuFE"
    "xKUJ6C1qFmFByLS0wC68Y_ZrxYO1aq6qx4OAPxy-c45gxHxUXNBe098WkEk1tBME-tF4KrA2S12bByMBbEVok3fU9LyN"
    "SazkI2ZS4nvKX-f4IFhTl6OfuyeeHQ4w60a6VeeLUL7c72Pf9GzwRcQ4"
)


def packed(root, name, *options):
    support.publish(root / f"{name}-zip", "--scorm", *options)
    with ZipFile(next((root / f"{name}-zip").glob("*.zip"))) as archive:
        archive.extractall(root / name)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """Two short lessons, of three exercises in all."""
    root = tmp_path_factory.mktemp("school")
    write_notebook(root / "sums.ipynb", SUMS, 'cl.ask("Why?")', heading="Sums")
    more = 'import cardlab as cl\ncl.exercises([cl.Problem("Five and five?", 10)])'
    guess = 'cl.exercises([cl.Problem("How many beans?", 7)], predict=True)'
    write_notebook(root / "more.ipynb", more, guess, "cl.hand_in()", heading="More")
    notebooks = root / "sums.ipynb", root / "more.ipynb"
    packed(root, "course", "--title", "Sums & <more>", "--notebooks", *notebooks)
    shutil.copy(npm_package(*SCORM_AGAIN) / "dist/scorm12.js", root)
    (root / "index.html").write_text(SCHOOL)
    with support.web_space(root) as url:
        yield support.StaticSite(root, url)


class Visit:
    def __init__(self, page, school, saved=None, student="s1", course="course"):
        saved = saved or {"core": {}}
        core = {
            "student_id": student,
            "student_name": "O'Student, Zoë",
            "entry": "resume" if saved["core"] else "ab-initio",
        }
        core |= {k: v for k, v in saved["core"].items() if k.startswith(("lesson_", "score"))}
        cmi = {"core": core, "suspend_data": saved.get("suspend_data", "")}
        page.goto(school.url)
        page.evaluate("given => launch(...given)", [cmi, f"{course}/school.html"])
        self.page, self.bar = page, page.frame_locator("iframe")
        self.site = self.bar.frame_locator("iframe")

    def open(self, title):
        self.site.locator(".cl-site-header > a").click()
        self.site.locator(".cl-home li").get_by_role("link", name=title).click()
        self.wait()

    def wait(self):
        expect(self.site.locator("[data-standings]")).to_be_attached()

    def answer(self, text):
        self.site.get_by_label("Your answer").first.fill(text)
        self.site.get_by_role("button", name="Check").first.click()

    def has_score(self, score):
        expect(self.bar.locator("#score")).to_have_text(f"Score: {score} of 100")

    def has_saved(self, text):
        """Waits until a commit holds the text."""
        while text not in json.dumps(unpacked(self.page.evaluate("saved.suspend_data"))):
            last = self.page.evaluate("saved.suspend_data")
            self.page.wait_for_function("last => saved.suspend_data !== last", arg=last)

    def leave(self):
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("calls.includes('Finish')")
        calls = self.page.evaluate("calls")
        assert (calls.count("Initialize"), calls.count("Finish"), calls[-1]) == (1, 1, "Finish")
        assert self.page.evaluate("errors") == []
        return self.page.evaluate("saved")


def unpacked(suspended):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(suspended.split(".")[2] + "==")))


def suspended(**data):
    body = base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode()))
    return f"CARDLAB-1.9.{body.decode().rstrip('=')}"


def test_a_first_visit_a_resumed_one_and_a_finished_one(school, new_page):
    first = Visit(new_page(), school)
    expect(first.bar.locator("#student")).to_have_text("Zoë O'Student")
    first.open("Sums")
    first.answer("4")
    first.has_score(33)
    first.site.get_by_role("button", name="Next exercise").click()
    expect(first.site.get_by_text("Three and three?")).to_be_visible()
    first.answer("7")
    first.site.get_by_label("Why?").fill("Because ✓")
    first.has_saved("Because")
    expect(first.site.get_by_text("You do not need to hand anything in.")).to_be_attached()
    expect(first.site.get_by_label("Your full name")).to_have_value("Zoë O'Student")
    saved = first.leave()
    core = saved["core"]
    assert (core["score"]["raw"], core["lesson_status"], core["exit"]) == (
        *("33", "incomplete", "suspend"),
    )

    classmate = Visit(first.page, school, student="s2")
    classmate.has_score(0)
    expect(classmate.site.locator(".cl-home .cl-work")).to_be_attached()
    expect(classmate.site.get_by_text("Carry on")).to_have_count(0)
    assert classmate.leave()["core"]["score"]["raw"] == ""

    resumed = Visit(new_page(), school, saved)
    resumed.has_score(33)
    resumed.wait()
    expect(resumed.site.get_by_label("Why?")).to_have_value("Because ✓")
    expect(resumed.site.get_by_text("Not quite")).to_be_visible()
    expect(resumed.site.get_by_text("A right answer now earns ½ point.")).to_be_visible()
    resumed.answer("6")
    resumed.has_score(50)
    expect(resumed.site.get_by_text("2 of 2 solved · 1½ of 2 points")).to_be_visible()
    resumed.open("More")
    resumed.answer("10")
    resumed.has_score(83)
    saved = resumed.leave()
    assert (saved["core"]["score"]["raw"], saved["core"]["lesson_status"]) == ("83", "completed")

    # The first browser is behind, and no lesson is opened.
    saved["core"]["lesson_location"] = ""
    finished = Visit(first.page, school, saved)
    expect(finished.site.get_by_text("Carry on")).to_be_visible()
    again = finished.leave()
    assert (again["core"]["score"]["raw"], again["core"]["lesson_status"]) == ("83", "completed")
    assert unpacked(again["suspend_data"])["marks"] == unpacked(saved["suspend_data"])["marks"]

    new_attempt = Visit(first.page, school)
    new_attempt.has_score(0)


@pytest.mark.full
def test_tries_that_did_not_fit_still_count_on_another_device(school, page):
    marks = unpacked(SAMPLE)["marks"]
    visit = Visit(page, school, {"core": {}, "suspend_data": suspended(marks=marks, pages={})})
    visit.open("Sums")
    visit.answer("5")  # it was right first time
    visit.site.get_by_role("button", name="Exercise 2").click()
    expect(visit.site.get_by_text("Three and three?")).to_be_visible()
    visit.answer("6")  # it had one wrong try
    visit.has_score(50)


def test_version_1_of_the_suspend_data_is_read(school, page):
    visit = Visit(page, school, {"core": {}, "suspend_data": SAMPLE})
    visit.has_score(33)
    expect(visit.site.get_by_text("Carry on")).to_be_visible()
    assert unpacked(visit.leave()["suspend_data"]) == unpacked(SAMPLE)


@pytest.mark.parametrize(
    ("data", "said"), [("CARDLAB-2.x", "A newer"), (SAMPLE[:60], "not be read")]
)
def test_data_that_cannot_be_read_costs_no_score(school, page, data, said):
    visit = Visit(page, school, {"core": {"score": {"raw": "70"}}, "suspend_data": data})
    expect(visit.bar.get_by_role("status")).to_contain_text(said)
    saved = visit.leave()
    assert saved["core"]["score"]["raw"] == "70"
    assert (saved["suspend_data"] == data) == (said == "A newer")


def test_a_commit_that_fails_is_reported_and_tried_again(school, page):
    visit = Visit(page, school)
    visit.has_score(0)
    page.evaluate("down = true; frames[0].cardlabSchool.mark('x.ipynb', {a: [1, true]})")
    expect(visit.bar.get_by_role("status")).to_contain_text("Not saved")
    page.evaluate("down = false")
    assert unpacked(visit.leave()["suspend_data"])["marks"] == {"x.ipynb": {"a": [1, 1]}}


def test_what_matters_most_is_kept_when_not_everything_fits(school, page):
    rng = random.Random(0)

    def fact(screen, at=1):
        return json.dumps({"version": 1, "at": at, "value": json.dumps(screen.keep())})

    def noise(length):
        return base64.b64encode(rng.randbytes(length))[:length].decode()

    def written(length):
        screen = Asking("Why?")
        screen._type(noise(length))
        return screen

    def encoded(marks, facts):
        encode = "async given => (await import('./course/school/suspend-data.js')).encode(given)"
        text = page.evaluate(encode, {"count": 10**6, "marks": marks, "facts": facts})["text"]
        assert len(text) <= 4096
        assert unpacked(text)["marks"] == marks
        return set(unpacked(text)["pages"].get("p", ()))

    page.goto(school.url)
    tries = Exercises([Problem("Two and two?", 4)], seed=noise(1400))
    tries._answer("5")
    game = SimpleNamespace(keep=lambda: {"setting": "", "game": noise(1400)})
    # The latest would come first, if they were of one kind.
    facts = {
        "p screen game": fact(game, at=9),
        "p screen essay": fact(written(1900), at=2),
        "p screen answer": fact(written(1400), at=3),
        "p screen tries": fact(tries),
        "p step": json.dumps({"version": 1, "at": 1, "value": {"id": "start"}}),
    }
    assert encoded({}, facts) == {"screen tries", "screen answer", "step"}
    most = {
        f"own/{rng.randbytes(8).hex()}.ipynb": {
            rng.randbytes(2).hex(): [rng.choice([0.5, 0.25, 0]), rng.randrange(2)]
            for _ in range(10)
        }
        for _ in range(MOST_EXERCISES // 10)
    }
    assert "screen essay" not in encoded(most, facts)


@pytest.mark.full
def test_without_a_school_it_says_so_and_offers_hand_in(school, page):
    page.goto(f"{school.url}course/school.html")
    expect(page.get_by_role("status")).to_contain_text("was not found")
    site = page.frame_locator("iframe")
    site.get_by_role("link", name="Sums", exact=True).click()
    expect(site.locator("body")).to_have_attribute("data-python", "ready")
    expect(site.get_by_role("button", name="Save my file", include_hidden=True)).to_be_attached()
    expect(site.locator("[data-standings]")).to_have_count(0)
    page.goto(f"{school.url}course/index.html")
    expect(page.get_by_text("outside your school’s system")).to_be_visible()


def test_the_manifest_lists_every_file(school):
    course = school.folder / "course"
    manifest = ElementTree.parse(course / "imsmanifest.xml")
    listed = {unquote(each.get("href")) for each in manifest.iterfind(".//{*}file")}
    found = {each.relative_to(course).as_posix() for each in course.rglob("*") if each.is_file()}
    assert listed == found - {"imsmanifest.xml"}
    assert manifest.find(".//{*}resource").get("href") in listed
    assert manifest.findtext(".//{*}item/{*}title") == "Sums & <more>"
    assert not {"sw.js", "offline.js"} & found


@pytest.mark.full
def test_games_alone_send_no_score_and_are_completed_by_their_walk_throughs(school, page):
    packed(school.folder, "games", "--games", "top-that")
    visit = Visit(page, school, course="games")
    visit.site.locator(".cl-home li a").first.click()
    expect(visit.site.locator("[data-restored]").first).to_be_attached()
    assert page.evaluate("saved.core.lesson_status") == "incomplete"
    visit.site.locator("h1").click()
    page.evaluate("frames[0].frames[0].cardlabWork.set('learnt', true)")  # as steps.js does
    visit.has_saved("learnt")
    core = visit.leave()["core"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("completed", "")


@pytest.mark.full
def test_each_lesson_is_out_of_what_the_marks_page_says(whole_static_site, tmp_path):
    folder = whole_static_site.folder
    pages = {
        each.relative_to(folder).as_posix(): each.read_bytes() for each in folder.rglob("*.html")
    }
    (tmp_path / "all.zip").write_bytes(package(pages, "All"))
    with ZipFile(tmp_path / "all.zip") as archive:
        course = archive.read("school.html").decode().split('id="course">')[1].split("<")[0]
    expected = {}
    for notebook in (NOTEBOOKS / "lessons").glob("*.ipynb"):
        questions = AnswerKey(read(notebook)).columns.values()
        expected[f"lessons/{notebook.name}"] = sum(e.kind == "exercise" for e in questions)
    assert json.loads(course)["lessons"] == expected
