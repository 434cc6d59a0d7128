"""What reaches the school, through cuts, reloads and second devices.

The package's page has only its storage. Its screens run in this process, so that it is quick.
"""

import base64
import io
import json
import random
import time
from contextlib import suppress
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from playwright.sync_api import Error, expect

from cardlab.lessons import open_page
from cardlab.lessons.contents import PACKAGE
from cardlab.lessons.hosting import Recipe
from cardlab.publish.scorm import MOST_EXERCISES, package
from cardlab.questions.attempt import Attempt, attempts_from
from cardlab.questions.problem import Problem
from cardlab.questions.scoring import score
from cardlab.results.scorm import School
from cardlab.screens.questions.asking import Asking
from cardlab.screens.questions.exercises import Exercises
from tests.cli.servers import wait_for
from tests.static.school import Visit, school_with, unpacked

SUMS = [Problem(f"What is twice {n}?", 2 * n, hint="Add it to itself.") for n in range(1, 5)]
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="cardlab-site" data-folder="" data-root="./"><script>{scripts}</script>
<div data-output="hand_in-1" hidden>{first_look}</div>"""
FINAL = {"saved", "partly", "unsent", "out", "review", "browse", "newer", "damaged", "unkept"}
TIGHT = {"separators": (",", ":")}
HIDE = """hidden => {
  for (const view of [window, frames[0]]) {
    Object.defineProperty(view.document, "hidden", { value: hidden, configurable: true });
    view.document.dispatchEvent(new Event("visibilitychange"));
  }
}"""


@pytest.fixture(scope="module")
def bare_package(tmp_path_factory):
    web = PACKAGE / "hosts/web/static"
    scripts = "".join((web / name).read_text("utf-8") for name in ("merge.js", "work.js"))
    page = PAGE.format(scripts=scripts, first_look=Exercises(SUMS, 1).draw()._repr_html_())
    folder = tmp_path_factory.mktemp("package")
    ZipFile(io.BytesIO(package({"index.html": page.encode()}, "Sums"))).extractall(folder)
    return folder


@pytest.fixture
def school(bare_package):
    with school_with(bare_package) as school:
        yield school


def kept_by(school, name):
    fact = unpacked(school.held("suspend_data"))["pages"].get("index.ipynb", {}).get(name, {})
    return fact.get("kept", fact.get("value"))


class Device:
    """A browser, whose clock can be hurried, and may be wrong by some hours."""

    def __init__(self, page, school, hours_out=0, **visit):
        self.page, self.school = page, school
        page.clock.install(time=time.time() + 3600 * hours_out)
        self.open(**visit)

    def open(self, **visit):
        self.page.context.set_offline(False)
        self.visit = Visit(self.page, self.school, **visit)
        return self.settle()

    def run(self, code, given=None):
        """In the package's page, as if the student had just used it."""
        touch = "view.dispatchEvent(new view.Event('pointerdown'))"
        names = "const view = frames[0].frames[0], work = view.cardlabWork"
        return self.page.evaluate(f"given => {{ {names}; {touch}; return {code} }}", given)

    def settle(self):
        """Hurries the page until it has done what it can, and gives the state that it shows."""
        state = "frames[0].frames[0].cardlabWork && frames[0].state.dataset.state"

        def final():
            with suppress(Error):  # it is reloading
                if (now := self.page.evaluate(state)) in FINAL:
                    return now
                if now == "left":
                    self.run("null")
                self.page.clock.fast_forward(800 if now else 0)
            return None

        return wait_for(final, "the bar")

    def retries(self):
        self.run("frames[0].dispatchEvent(new Event('online'))")
        expect(self.visit.state).not_to_have_attribute("data-state", "unsent")
        return self.settle()

    def is_left(self):
        self.page.clock.fast_forward(180_000)

    def use(self, name, screen, act=lambda screen: None):
        """What the worker and keeping.js do. Gives the screen."""
        setting, kept = self.run(
            "[view.cardlabSchool.setting('index.ipynb'), work.get(given)]", f"screen {name}"
        )
        with patch.dict(open_page.screens, clear=True):
            reporter = School(**setting)
            reporter.open_screen(Recipe(lambda: screen, "exercises", name))
            if kept:
                screen.restore(json.loads(kept))
            act(screen)
            given = [reporter.standings(), f"screen {name}", json.dumps(screen.keep(), **TIGHT)]
        self.run(
            "view.cardlabSchool.mark('index.ipynb', given[0]), work.set(...given.slice(1))", given
        )
        return screen

    def answer(self, place, text=None):
        def act(screen):
            screen.open(place)
            screen._answer(text or str(SUMS[place].answer))

        return self.use("sums", Exercises(SUMS, 1), act)

    def write(self, text, name="why"):
        return self.use(name, Asking("Why is that so?"), lambda screen: screen._set(text))

    def finish(self):
        for place in range(len(SUMS)):
            self.answer(place)
        assert self.settle() == "saved"


@pytest.fixture
def device(new_page, school):
    return lambda **more: Device(new_page(), school, **more)


@pytest.mark.parametrize("cut", ["offline", "503", "drop", "503 while hidden"])
def test_the_last_answer_arrives_and_is_not_called_saved_until_then(school, device, cut):
    laptop = device()
    for place in range(3):
        laptop.answer(place)
    assert laptop.settle() == "saved"
    laptop.page.context.set_offline(cut == "offline")
    school.commits_meet = cut.split()[0]
    laptop.page.evaluate(HIDE, "hidden" in cut)
    laptop.answer(3)
    assert (laptop.settle(), school.result()) == ("unsent", ("75", "incomplete"))
    laptop.page.evaluate(HIDE, False)
    school.commits_meet = None
    laptop.page.context.set_offline(False)
    laptop.visit.is_saved()  # with nothing more from the student
    assert school.result() == ("100", "completed")


def test_an_answer_arrives_if_the_page_is_closed_at_once_even_after_a_failure(school, device):
    laptop = device()
    school.commits_meet = "503"
    laptop.answer(0)
    assert laptop.settle() == "unsent"
    school.commits_meet = None
    laptop.visit.leave()
    wait_for(lambda: round(float(school.result()[0] or 0)) == 25, "the score")


@pytest.mark.parametrize("how", ["idle", "hidden"])
def test_a_page_that_was_left_reloads_before_it_writes(school, device, how):
    old = device()
    old.page.evaluate(HIDE, how == "hidden")
    old.page.clock.fast_forward(10_000 if how == "hidden" else 180_000)
    device().finish()
    old.page.evaluate(HIDE, False)
    old.answer(0)
    assert (old.settle(), school.result()) == ("review", ("100", "completed"))
    old.visit.has_score(100)


def test_a_score_that_two_devices_in_use_at_once_have_lowered_is_mended(school, device):
    one, other = device(), device()
    one.finish()
    other.answer(0)
    other.settle()
    assert (one.open(), school.result()) == ("saved", ("100", "completed"))


def test_old_work_on_a_busy_phone_does_not_replace_newer(school, device):
    phone = device(hours_out=5)
    phone.write("A first thought")
    phone.run("work.set('screen game', '{\"setting\":\"old\"}')")
    phone.settle()
    phone.page.context.set_offline(True)
    phone.run("Array.from({ length: 50 }, (_, number) => work.set('step', { number }))")
    phone.visit.leave()
    laptop = device()
    laptop.write("Something better")
    laptop.run("work.set('screen game', '{\"setting\":\"new\"}')")
    laptop.settle()
    phone.open()
    for each in phone, device():
        assert each.use("why", Asking("Why is that so?")).answer == "Something better"
        assert "new" in each.run("work.get('screen game')")


def test_attempts_and_students_stay_apart(school, device):
    first = device()
    first.finish()
    first.visit.leave()
    school.attempts["s1"].append({})
    second = device()
    second.answer(1, "7")
    second.settle()
    first.open()
    first.visit.has_score(0)
    assert len(first.use("sums", Exercises(SUMS, 1)).attempts) == 1
    assert (school.result(0), school.result()) == (("100", "completed"), ("0", "incomplete"))
    first.open(student="s2")
    assert first.run("work.get('screen sums')") is None


def test_work_in_an_attempt_that_the_school_never_heard_of_is_sent_later(school, device):
    school.commits_meet = "503"
    laptop = device()
    laptop.answer(0)
    laptop.settle()
    laptop.page.context.set_offline(True)
    laptop.visit.leave()
    school.commits_meet = None
    assert (laptop.open(), school.result()) == ("saved", ("25", "incomplete"))


@pytest.mark.parametrize("mode", ["browse", "review"])
def test_nothing_is_written_in_a_preview_or_a_review(school, device, mode):
    laptop = device(mode=mode)
    laptop.answer(0)
    assert laptop.settle() == mode
    laptop.open(mode=mode)
    assert school.attempts["s1"] == [{}]
    laptop.open()
    laptop.visit.has_score(0)


def test_a_student_who_is_logged_out_is_told_to_open_it_again(school, device):
    laptop = device()
    school.logins.clear()
    laptop.answer(0)
    assert laptop.settle() == "out"
    expect(laptop.visit.state).to_contain_text("open the activity again")
    laptop.page.goto(f"{school.url}log-in", wait_until="commit")
    expect(laptop.page.get_by_text("My courses")).to_be_visible()  # and not a bare package
    assert (laptop.open(), school.result()) == ("saved", ("25", "incomplete"))


def test_two_tabs_share_their_work(school, device):
    one = device()
    other = one.page.context.new_page()
    Visit(other, school).is_saved()
    one.answer(0)
    expect(other.frame_locator("iframe").locator("#score")).to_contain_text("25")


@pytest.mark.parametrize(
    ("data", "state"), [("CARDLAB-3.x", "newer"), ("CARDLAB-2.x.eJ", "damaged")]
)
def test_data_that_cannot_be_read_costs_no_score(school, device, data, state):
    school.hold({"core.score.raw": "70", "suspend_data": data})
    assert device().settle() == state
    assert school.held("core.score.raw") == "70"
    assert (school.held("suspend_data") == data) == (state == "newer")


def noise(rng, length):
    return base64.b64encode(rng.randbytes(length))[:length].decode()


def test_what_does_not_fit_stays_on_its_device_through_a_new_upload(school, device):
    laptop, rng = device(), random.Random(0)
    essays = {f"essay {number}": noise(rng, 1500) for number in range(3)}
    laptop.run("work.set('screen game', given)", json.dumps({"setting": noise(rng, 1500)}))
    laptop.answer(0, "7")
    for name, text in essays.items():
        laptop.write(text, name)
    assert laptop.settle() == "partly"
    held = unpacked(school.held("suspend_data"))
    travelled = {name for name in held["pages"]["index.ipynb"] if name.startswith("screen")}
    assert travelled == {"screen sums", "screen essay 1", "screen essay 2"}
    assert "twice" not in json.dumps(held)
    assert "Why is" not in json.dumps(held)
    school.upload += 1
    laptop.open()
    assert laptop.use("essay 0", Asking("Why is that so?")).answer == essays["essay 0"]
    assert laptop.page.evaluate("Object.keys(localStorage).join()").count("cardlab-school") == 1


def test_an_open_test_travels_before_other_work_and_its_pieces_never_do(school, device):
    laptop, rng = device(), random.Random(0)
    paper = [Problem("Sums.", parts={"a": SUMS[0], "b": SUMS[1]})]
    laptop.use("test", Exercises(paper, 1, test=True), lambda s: s._send("a", {"answer": "2"}))
    for number in range(3):
        laptop.write(noise(rng, 1500), f"essay {number}")
    assert laptop.settle() == "partly"
    assert unpacked(school.held("suspend_data"))["marks"] == {}
    laptop.is_left()
    phone = device()
    assert (
        phone.use("test", Exercises(paper, 1, test=True), Exercises.end_test).grade(0).points == 1
    )
    phone.settle()
    held = unpacked(school.held("suspend_data"))
    assert list(held["marks"]["index.ipynb"].values()) == [[0.5, 1]]
    assert "pieces" not in json.dumps(held)


@pytest.mark.parametrize("room", [1, 2])
def test_the_marks_of_the_largest_package_always_fit(school, device, room):
    rng = random.Random(0)

    def mark():
        if room == 2:  # it can be partly right
            return [round(rng.random(), 4), 0, round(rng.random(), 4)]
        return [rng.choice([0.5, 0.25, 0]), rng.randrange(2)]

    marks = {
        f"own/{rng.randbytes(8).hex()}.ipynb": {rng.randbytes(2).hex(): mark() for _ in range(10)}
        for _ in range(MOST_EXERCISES // 10 // room)
    }
    facts = {f"p screen {n}": {"at": n, "value": json.dumps([noise(rng, 99)])} for n in range(99)}
    course = {"lessons": {page: list(names) for page, names in marks.items()}}
    encode = "async given => (await import('/content/1/school/suspend-data.js')).encode(...given)"
    text = device().page.evaluate(encode, ["t" * 13, {"marks": marks, "facts": facts}, course])
    assert len(text["text"]) < 4096
    assert unpacked(text["text"])["marks"] == marks


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.full) for n in (1, 2))])
def test_all_that_a_student_was_told_was_saved_is_there_once(school, device, seed):
    rng = random.Random(seed)
    devices = [device()]
    devices[0].is_left()
    devices.append(here := device(hours_out=rng.choice([-5, 5])))
    done = [{}, {}]  # on each device, by question
    told, least = {}, 0

    def add(to, attempts):
        for name, attempt in attempts.items():
            to[name] = attempt.merged(to.get(name, Attempt()))

    def at_school():
        found = [kept_by(school, f"screen {name}") for name in ("sums", "why")]
        return {n: each for kept in found if kept for n, each in attempts_from(kept).items()}

    def points(attempts):
        return round(100 * sum(score(each).points for each in attempts.values()) / 4 + 1e-6)

    for number in range(30):
        own = done[devices.index(here)]
        match rng.choice(["try", "try", "other", "mend"] * 2 + ["other", "write", "step", "cut"]):
            case "try":  # never the last exercise, since a completed attempt takes no more
                add(
                    own,
                    here.answer(rng.randrange(3), rng.choice([None, str(100 + number)])).attempts,
                )
            case "write":
                more = lambda screen: screen._set(f"{screen.answer} word{number}.")  # noqa: B023, E731
                add(own, {"answer": here.use("why", Asking("Why?"), more).attempt})
            case "step":
                here.run("work.set('step', { number: given })", number)
            case "cut":
                cut = rng.choice(["offline", "503", "drop", "restart"])
                here.page.context.set_offline(cut == "offline")
                school.commits_meet = cut
                if cut == "restart":
                    school.logins.clear()
            case "mend":
                school.commits_meet = None
                here.page.context.set_offline(False)
                if here.settle() == "unsent" and rng.random() < 0.5:
                    here.retries()
                else:
                    school.upload += rng.random() < 0.2
                    here.open()
            case "other":
                here.is_left()
                here = devices[1 - devices.index(here)]
                continue
        if here.settle() == "saved":
            add(told, own)
            least = points(told)
        held = at_school()
        assert all(
            each.merged(held[name]).events.keys() == held[name].events.keys()
            for name, each in told.items()
        )
        assert round(float(school.result()[0] or 0)) >= least

    school.commits_meet = None
    here.is_left()
    for each, own in zip(devices, done, strict=True):
        assert each.open() == "saved"
        each.is_left()
        add(told, own)
    new = device()
    found = new.use("sums", Exercises(SUMS, 1)).attempts
    written = new.use("why", Asking("Why?")).attempt
    assert {n: each.events for n, each in found.items()} == {
        name: each.events for name, each in told.items() if name != "answer"
    }
    assert written.events == told.get("answer", Attempt()).events
    assert (float(school.result()[0]), school.result()[1]) == (points(told), "incomplete")
