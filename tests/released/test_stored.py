"""What users stored with release 0.2.0 opens whole, and has the marks that it had.

The samples in stored/0.2.0 never change. The release made them, and gave the results beside them.
Seeded students were right, wrong, hinted and shown how: over websockets to `cardlab class`, and in
Chromium on a static site, in the app, and in a SCORM package under scorm-again. Each class is its
*Download a backup*, with the teacher's folder renamed. The published folders are what `cardlab
publish` wrote, less the wheel, Python and most of the static site's files; their records are whole.
"""

import base64
import json
import zlib
from collections import Counter
from functools import partial
from hashlib import sha256
from zipfile import ZipFile

import pytest

from cardlab.course import exercises_of
from cardlab.results.migrations.kept_work import upgraded
from cardlab.screens.questions.exercises import Exercises
from cardlab.ui.keeper import Keeper
from tests.released import stored_support as support
from tests.released.stored_support import OWN, STORED

# Right answers that the release refused: each cell that rises, as a failure names it, and its new
# value. Nothing else about a mark may change, but for the rounding below.
RISEN: dict[str, str] = {}
# The same points, which are 62.5%. The release's Percent column rounded that half down.
RISEN |= {
    f"{row} #1 / Percent": "63"
    for row in (
        "Year 9 / 2. Kings and threes / Dev, Kings and threes",
        "Year 9 / CSV / Ann, The whole term",
        "Year 9 / Marks / Ann, The whole term",
        "Every lesson / 20. Chance in the long run / Zoë, Chance in the long run",
        "Every lesson / 21. Counting hands / Zoë, Counting hands",
        "Every lesson / 23. Independence / Zoë, Independence",
        "Every lesson / 32. What makes a ranking / Ann, What makes a ranking",
    )
}

LESSONS = sorted(each.name for each in (STORED / "lessons").iterdir())
_NAMING_A_ROW = ("Name", "Lesson", "Exercise", "Typed", "Result", "activity", "student", "item")
_WORDING = ("Question", "Experiment", "Misconception", "Notes")


def read(name):
    return json.loads((STORED / name).read_bytes())


def cells_of(sample, sheets):
    cells = {}
    for sheet, (headings, *rows) in sheets.items():
        seen = Counter()
        for values in rows:
            row = dict(zip(headings, values, strict=True))
            name = ", ".join(row[each] for each in _NAMING_A_ROW if row.get(each))
            seen[name] += 1
            if row.get("Handed in"):
                row["Handed in"] = "yes"  # the release gave it in the marker's time zone
            for heading in row.keys() - {*_NAMING_A_ROW, *_WORDING}:
                cells[f"{sample} / {sheet} / {name} #{seen[name]} / {heading}"] = row[heading]
    return cells


def check_marks(sample, released, now):
    """There may be further sheets, rows and columns."""
    before, after = cells_of(sample, released), cells_of(sample, now)
    assert before
    for cell in before.keys() & RISEN.keys():
        if cell.endswith(("Points", "Percent")):
            assert float(RISEN[cell]) > float(before[cell]), f"{cell} may not fall."
    for cell, value in before.items():  # where the release lost what was predicted, it is back
        if " / Prediction: " in cell and value == "right":
            assert after[cell] not in ("", "right")
            before[cell] = after[cell]
    changed = [
        f"{cell}: {value!r} has become {after.get(cell)!r}"
        for cell, value in sorted(before.items())
        if after.get(cell) != RISEN.get(cell, value)
    ]
    assert not changed, "\n".join(changed)


def test_the_samples_are_as_the_release_left_them():
    digest = sha256()
    for name in sorted(each.relative_to(STORED).as_posix() for each in STORED.rglob("*.*")):
        if (STORED / name).is_file() and not (STORED / name).name.startswith("."):
            # Git on Windows changes line endings.
            digest.update(name.encode() + (STORED / name).read_bytes().replace(b"\r\n", b"\n"))
    assert digest.hexdigest()[:16] == "d399f86c46664044", "Put them back, and mend the package."


# Hand-ins and kept work.


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_hand_in_has_the_same_marks(lesson, tmp_path):
    marks = support.marks_of(STORED / "lessons" / lesson / "hand-in.txt", tmp_path)
    check_marks(lesson, read(f"lessons/{lesson}/results.json")["marks"], marks)


def facts_in(storage, page):
    """A browser's keys are "cardlab SITE PAGE NAME"."""
    names = {key: key.partition(f" {page} ")[2] for key in storage}
    return {name: json.loads(storage[key])["value"] for key, name in names.items() if name}


@pytest.mark.parametrize("lesson", LESSONS)
def test_kept_work_comes_back_and_can_be_handed_in(lesson, tmp_path):
    released = read(f"lessons/{lesson}/results.json")
    facts = facts_in(read(f"lessons/{lesson}/storage.json"), released["page"])
    file = read(f"lessons/{lesson}/my-work.json")["facts"]
    assert facts == {key.partition(" ")[2]: fact["value"] for key, fact in file.items()}

    with support.restored(support.notebook_of(lesson), facts) as page:
        assert not page.unclaimed
        screens = page.screens()
        assert {name: screens.get(name) for name in released["screens"]} == released["screens"]
        (tmp_path / "again.txt").write_text(page.hand_in(), encoding="utf-8")
    check_marks(lesson, released["marks"], support.marks_of(tmp_path / "again.txt", tmp_path))


def test_only_work_that_was_tried_keeps_to_the_released_exercises():
    lesson = "probability-1-outcomes"
    name, today = f"screen {lesson}", exercises_of(lesson).ids
    tried = facts_in(read(f"lessons/{lesson}/storage.json"), f"lessons/{lesson}.ipynb")[name]

    def reopened(*copies):
        keeper = Keeper(Exercises(exercises_of(lesson), 1), lesson, partial(upgraded, "exercises"))
        for request, text in enumerate(copies):
            keeper.handle({"restore": text, "request": request})
        return keeper.work()["work"]["parts"], keeper.work()["kept"]

    asked, saved = reopened(tried)
    _, looked = reopened(json.dumps([7, "pets", {}]))
    assert asked == today[:6] != today == reopened(looked)[0]
    assert asked == reopened(saved)[0] == reopened(saved, looked)[0] == reopened(looked, saved)[0]

    elsewhere = Exercises(exercises_of(lesson), 1)  # what is done on another device is not hidden
    elsewhere.open(6)
    elsewhere._help()
    assert reopened(saved, json.dumps(elsewhere.keep()))[0] == today


def test_work_that_the_app_kept_comes_back():
    released = read("app.json")
    facts = facts_in(released["storage"], released["page"])
    with support.restored(support.NOTEBOOKS / released["page"], facts) as page:
        assert not page.unclaimed
        done = {name: each["done"] for name, each in page.screens().items()}
    assert released["screens"].items() <= done.items()


# SCORM.


@pytest.mark.parametrize("student", ["one lesson, part-way", "a teacher's own lesson", "four"])
def test_work_that_a_school_holds_earns_the_same_score(student):
    scorm = read("scorm.json")
    (released,) = [each for name, each in scorm["students"].items() if name.startswith(student)]
    _, _, packed = released["cmi"]["suspend_data"].split(".")
    held = json.loads(zlib.decompress(base64.urlsafe_b64decode(f"{packed}==")))
    assert held["pages"].keys() == released["pages"].keys()

    points = 0
    for path, facts in held["pages"].items():
        notebook = support.notebook_of(path.rpartition("/")[2].removesuffix(".ipynb"))
        with support.restored(notebook, facts) as page:
            assert not page.unclaimed
            standings = page.standings()
        assert standings == released["pages"][path]["standings"]
        points += sum(earned for earned, settled in standings.values() if settled)
    score = 100 * points / sum(scorm["course"]["lessons"].values())
    assert int(score + 0.5) == int(released["cmi"]["core"]["score"]["raw"])


# Classes.


@pytest.fixture(scope="module", params=["Year 9", "Every lesson"])
def a_class(request, tmp_path_factory):
    """Year 9 did every kind of activity. The other did each lesson whole, and its exercises alone.

    Each was left in the middle of a lesson. What it first shows is noted before a test moves it.
    """
    name, home = request.param, tmp_path_factory.mktemp("class")
    released = read(f"classes/{name}.json")
    with support.restored_class(STORED / "classes" / f"{name}.sqlite3", home) as room:
        now = {"marks": room.marks()}
        students = range(1, len(released["left running"]) + 1)
        now["left running"] = [room.seen_by(each) for each in students]
        now["steps"] = {}
        for step in released["steps"]:
            room.turn_to(step)
            now["steps"][step] = room.seen_by(1)
        yield name, room, released, now


def test_a_class_has_the_same_marks(a_class):
    """A wrong answer has a row for each version of its question, so those are compared apart."""
    name, _, released, now = a_class
    before, after = dict(released["marks"]), now["marks"]
    assert wrong_answers(before.pop("Wrong answers")) <= wrong_answers(after["Wrong answers"])
    check_marks(name, before, after)


def wrong_answers(sheet):
    return {(*row[:2], typed) for row in sheet[1:] for typed in row[4].split("; ")}


def test_a_lesson_that_was_left_running_carries_on(a_class):
    _, _, released, now = a_class
    assert now["left running"] == released["left running"]
    assert now["steps"] == released["steps"]


@pytest.mark.slow
def test_each_earlier_activity_can_be_reopened(a_class):
    _, room, released, now = a_class
    seen = {number: room.reopen(number) for number in released["reopened"]}
    assert seen == released["reopened"]
    assert [row[:5] for row in room.marks()["CSV"]] == [row[:5] for row in now["marks"]["CSV"]]


# Published folders.


def published_again(kind, folder, *options):
    """The records before and after."""
    with ZipFile(STORED / "published" / f"{kind}.zip") as archive:
        archive.extractall(folder)
    (folder / "CNAME").write_text("the teacher's own file")
    before = json.loads((folder / "cardlab-site.json").read_bytes())
    support.cardlab(
        *("publish", folder, *options, "--title", "A new title", "--games", "top-that"),
        *("--lessons", "11", "--notebooks", OWN / "kings.ipynb", OWN / "week-2/Our rolls.ipynb"),
    )
    assert (folder / "CNAME").read_text() == "the teacher's own file"
    return before, json.loads((folder / "cardlab-site.json").read_bytes())


def pages_in(names, ending):
    return {name for name in names if name.endswith(ending)}


def test_a_voila_folder_is_published_again_at_the_same_addresses(tmp_path):
    before, _ = published_again("voila", tmp_path)
    files = [each.relative_to(tmp_path).as_posix() for each in tmp_path.rglob("*")]
    assert pages_in(files, ".ipynb") == {
        *pages_in(before["files"], ".ipynb"),
        "notebooks/open.ipynb",
        "notebooks/practise.ipynb",
    }
    assert "A new title" in (tmp_path / "notebooks/index.ipynb").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_static_site_is_published_again_at_the_same_addresses(tmp_path):
    before, after = published_again("static", tmp_path, "--scorm")
    files = [each.relative_to(tmp_path).as_posix() for each in tmp_path.rglob("*")]
    assert pages_in(files, ".html") == {
        *pages_in(before["files"], ".html"),
        "open.html",
        "practise.html",
    }
    assert after["static"]["id"] == before["static"]["id"]  # browsers keep work under it
    assert "A new title" in (tmp_path / "index.html").read_text(encoding="utf-8")
    # A visitor may still hold a page that needs the last version's scripts.
    assert (tmp_path / before["static"]["folders"][0] / "page.js").is_file()
    with ZipFile(tmp_path / "scorm.zip") as package:
        assert pages_in(before["files"], ".html") - {"404.html"} <= set(package.namelist())
