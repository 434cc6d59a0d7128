"""A class's marks: one row a student, in the form that `cl.marks` gives."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cardlab.classroom._connections import Pages
from cardlab.classroom._student_session import StudentSession
from cardlab.classroom.lessons.pace import FREE, Pace
from cardlab.classroom.marks import download
from cardlab.classroom.questions.ask import quick_question
from cardlab.classroom.room import Room
from cardlab.classroom.teacher.page import Teacher
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.gradebook import OTHER_SHEETS, table_of
from cardlab.results.store import Store
from cardlab.results.term.disk import OnDisk
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import el
from tests.classroom.questioning import CELLS, Classroom, Drawn, Live, go_to, opened_as_version_2
from tests.classroom.test_tournament import Hall
from tests.lessons.support import notebook

SAVED = Path(__file__).with_name("saved")


def rows_of(room, only=None):
    text = download(room, "csv", only.id if only else 0).text
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def some(row, *headings):
    return [row[each] for each in headings]


@pytest.fixture
def taught(tmp_path):
    """A lesson that stopped before its last step, and then exercises that Ben missed."""
    school = Classroom(tmp_path)
    ben, ada, _ = map(school.student, ("ben", "Ada", "Zoë"))
    lesson = school.start("lesson")
    go_to(lesson, "Sums")
    ada.answer(7)
    ada.click("Next exercise")
    ada.answer(8, 9)
    ben.answer(12, 1, 2)
    ben.click("Show me how")
    go_to(lesson, "Why")
    ada.write("=1+1")
    ben.click("No")
    school.start("exercises", id="sums")
    ada.answer(7)
    yield school
    school.room.store.close()


def test_a_live_task_that_is_deleted_from_the_gradebook_stays_deleted(taught):
    taught.room.store.commit()
    taught.room.store.close()
    home = OnDisk(taught.room.store.path)
    first, second = home.book.assignments
    home.book.delete_assignment(first)
    home.save()
    assert list(OnDisk(home.path).book.assignments) == [second]


def test_one_activity_has_the_columns_and_the_scheme_of_cl_marks(taught):
    ada, ben, zoe = rows_of(taught.room, taught.room.activities()[0])
    usual = table_of([])[0]
    assert list(ada)[: len(usual) + 1] == [*usual, "Exercise 1"]
    assert some(ada, "Name", "Lesson", "Points", "Out of", "Percent") == [
        *("Ada", "Dice", "1.5", "2", "75")
    ]
    exercises = ("Exercise 1", "Exercise 2", "Exercise 3")
    assert some(ada, *exercises) == ["right first time", "right later", "not marked"]
    assert some(ben, *exercises) == ["not solved", "not tried", "not marked"]
    assert "Left out of everyone’s marks: exercise 3" in ben["Notes"]
    assert (ada["Why is 7 likeliest?"], ben["Is it fair?"], ben["Points"]) == ("'=1+1", "No", "0")
    assert some(zoe, "Points", "Out of", "Notes") == ["", "", "Took no part."]


def test_the_term_has_one_row_a_student_and_needs_no_notebook(taught):
    rows = ada, ben, zoe = rows_of(taught.room)
    assert some(ada, "Points", "Out of", "1. Dice: Points", "2. Exercises: Points") == [
        *("2.5", "4", "1.5", "1")
    ]
    assert some(ben, "Out of", "2. Exercises: Points") == ["2", ""]
    assert (ben["Notes"], zoe["Percent"]) == ("Took no part in activity 2.", "")
    taught.file.unlink()
    taught.restart()
    assert rows_of(taught.room) == rows


def test_the_workbook(taught):
    book = load_workbook(io.BytesIO(download(taught.room, "xlsx").text))
    assert book.sheetnames == ["Marks", "1. Dice", "2. Exercises", *list(OTHER_SHEETS)[:3]]
    slip = ("1. Dice", "Exercise 1", "3 + 4?", 1, "12", "That is 3 times 4.")
    assert slip in book["Wrong answers"].values
    said = book["Written answers"]["D2"]
    assert (said.value, said.data_type) == ("=1+1", "s")


def test_a_question_never_takes_the_heading_of_another_column(taught):
    taught.ask("Name")
    taught.student("Di").write("Diana")
    di = rows_of(taught.room, taught.room.activity)[2]
    assert some(di, "Name", "Name (2)") == ["Di", "Diana"]


def test_no_marks_yet(tmp_path):
    school = Classroom(tmp_path)
    with pytest.raises(Refusal, match="no marks yet"):
        download(school.room, "csv")
    school.room.store.close()


def test_a_class_file_of_version_1_has_marks(tmp_path):
    sample = shutil.copy(SAVED / "version-1.sqlite3", tmp_path)
    room = Room(Store(Path(sample)), NOTEBOOKS, "")
    _, zoe = rows_of(room)
    assert some(zoe, "Name", "Points", "Out of", "Not solved") == ["Zoë", "0", "6", "1"]
    ends = {heading.rpartition(": ")[2]: cell for heading, cell in zoe.items()}
    assert some(ends, "Deals", "Played", "Won") == ["10", "1", "0"]
    assert "Experiments" in load_workbook(io.BytesIO(download(room, "xlsx").text)).sheetnames
    room.store.close()


def test_a_tournament_goes_on_after_a_poll_and_is_in_the_marks(tmp_path):
    hall = Hall(tmp_path, 2, rounds=1)
    hall.teacher().click("Start round 1")
    quick = Live(Drawn(lambda: quick_question(hall.room)))
    quick.submit("quick question", question="Who will win?", choices="Ada\nBo")
    hall.teacher().click("Back to “Cubic Battle tournament”")
    hall.play()
    standings = hall.cup.so_far.standings
    hall.room.end()
    hall.restart()
    for row, (_, standing) in zip(rows_of(hall.room), sorted(standings.items()), strict=True):
        ends = {heading.rpartition(": ")[2]: cell for heading, cell in row.items()}
        assert some(ends, "Played", "Place", "Points") == ["1", str(standing.place), ""]
        assert float(ends["Tournament points"]) == standing.points
    hall.room.store.close()


def test_questions_as_a_class_file_of_version_2_stores_them(tmp_path):
    samples = json.loads((SAVED / "questions-version-2.json").read_text("utf-8"))
    sums, why = (
        Room(
            opened_as_version_2(
                tmp_path / f"{n}.sqlite3", *map(each.get, ("plan", "done", "records"))
            ),
            tmp_path,
            "",
        )
        for n, each in enumerate(samples)
    )
    assert "Six ways" in el("div", why.activity.board())._repr_html_()
    assert "✓ Sent" in json.dumps(StudentSession(why, 1).describe(), ensure_ascii=False)
    assert some(rows_of(why)[0], "1. Why?") == ["Six ways"]
    assert some(rows_of(sums)[0], "Points", "Not solved") == ["0.5", "1"]
    assert sums.activities()[0].progress(sums.store.work(1)[1]).cells["2"][0] == "gave up"
    for room in (sums, why):
        room.store.close()


def test_what_counts_is_the_teachers_choice_and_the_same_for_all(tmp_path):
    school = Classroom(tmp_path)
    ada, ben, idle, _ = map(school.student, ("Ada", "Ben", "Idle", "Zoë"))
    school.start("lesson").set_pace(Pace(FREE, 0, 3))
    school.room.online = {idle.id}
    school.room.note_who_is_here()
    ada.answer(7)

    def out_of():
        return [row["Out of"] for row in rows_of(school.room)]

    assert out_of() == ["3", "", "3", ""]
    teacher = Live(Teacher(school.room))
    teacher.click("Leave out exercise 3")
    ben.click("4: More")
    ben.answer(12)
    school.restart()
    assert out_of() == ["2", "2", "2", ""]
    school.room.end()
    teacher = Live(Teacher(school.room))
    teacher.click("Show")
    teacher.click("Count exercise 3")
    assert [row["Percent"] for row in rows_of(school.room)] == ["33", "33", "0", ""]
    school.room.store.close()


def edited(school, old, new):
    assert any(old in each for each in CELLS)
    notebook(school.file, *(each.replace(old, new) for each in CELLS))
    school.restart()
    return Live(Teacher(school.room))


def shown_everywhere(school, name):
    """A student's points on their phone and in the marks, and their first cell in the grid."""
    page = school.student(name)
    (row,) = [row for row in rows_of(school.room) if row["Name"] == name]
    phone = page.text("cl-exercise-tabs").partition(" · ")[2].split()[0]
    cell = next(cell for key, cell in school.cells(page).items() if key.endswith("1"))
    return phone, row["Points"], cell.state


@pytest.mark.parametrize("kind", ["lesson", "exercises"])
@pytest.mark.parametrize("again", [True, False])
def test_a_corrected_key_changes_marks_everywhere_or_nowhere(tmp_path, kind, again):
    school = Classroom(tmp_path)
    ada, ben, cy = map(school.student, ("Ada", "Ben", "Cy"))
    school.start(kind, id="sums")
    for page, answer in ((ada, 7), (ben, 8), (cy, 1)):
        page.answer(answer)
    right, wrong = ("1", "1", "right"), ("0", "0", "wrong")
    teacher = edited(school, '"3 + 4?", 7', '"3 + 4?", 8')
    told = teacher.text("cl-class-changes")
    assert ["Ada" in told, "Ben" in told, "Cy" in told] == [True, True, False]
    assert [shown_everywhere(school, name) for name in ("Ada", "Ben")] == [right, wrong]
    ben = school.student("Ben")
    teacher.click("Mark these again" if again else "Keep their marks")
    assert ("✓ Right" in ben.words()) == again
    school.restart()
    assert not Live(Teacher(school.room)).text("cl-class-changes")
    marks = [shown_everywhere(school, name) for name in ("Ada", "Ben")]
    assert marks == ([wrong, right] if again else [right, wrong])
    if not again:
        (ben := school.student("Ben")).answer(8)
        assert "✓ Right" in ben.words()
    school.room.store.close()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("6 + 6?", "6 + 6 ?"),
        ("3 + 4?", "3 + 4 ="),
        ("Why is 7 likeliest?", "Why is 7 the likeliest?"),
        ("Four or more?", "Four, or more?"),
    ],
)
def test_a_mended_typo_changes_nothing_else(tmp_path, old, new):
    school = Classroom(tmp_path)
    ada, lesson = school.student("Ada"), school.start("lesson", deals=10)
    ada.answer(8, 7)
    go_to(lesson, "Why")
    ada.write("Six ways")
    go_to(lesson, "Deal")
    ada.send(ada.offering("submit", "cl-lab")[0], "submit", {"prediction": "1/2"})
    ada.click("Deal 10")
    go_to(lesson, "More")
    ada.answer(12)
    before = list(rows_of(school.room, lesson)[0].values())
    for _ in range(2):
        assert not edited(school, old, new).text("cl-class-news")
        lesson, ada, seen = school.room.activity, school.student("Ada"), ""
        assert list(rows_of(school.room, lesson)[0].values()) == before
        for step in ("Sums", "Why", "Deal", "More"):
            go_to(lesson, step)
            seen += ada.words()
        assert all(each in seen for each in (new, "Six ways", "Your deals are in"))
        assert seen.count("✓ Right") == 2
    school.room.store.close()


def test_wrong_answers_stand_beside_the_question_that_was_seen(tmp_path):
    school = Classroom(tmp_path)
    varies = 'cl.exercises(lambda rng: cl.Problem(f"Halve {rng.random()}.", 7), id="half")'
    notebook(school.file, "import cardlab as cl", varies)
    pages = [school.student(name) for name in ("Ada", "Ben")]
    school.start("exercises", id="half")
    Pages(school.room)
    asked = {str(page.id): page.text("cl-asked") for page in pages}
    teacher = Live(Teacher(school.room))
    for page in pages:
        page.answer(page.id)
        teacher.click(teacher.keyed(f"watch {page.id}"))
        assert f"{asked[str(page.id)]} Wrong: “{page.id}”" in teacher.text("cl-teach-troubles")
    _, *rows = load_workbook(io.BytesIO(download(school.room, "xlsx").text))["Wrong answers"].values
    assert {row[4]: row[2] for row in rows} == asked
    school.room.store.close()


def test_a_lessons_games_are_in_the_marks(tmp_path):
    school = Classroom(tmp_path)
    notebook(
        school.file,
        "import cardlab as cl",
        'cl.play("cubic-battle", pace=0)',
        CELLS[-1],
    )
    school.room.searches.attend = lambda screen, student: None
    ada, _ = school.student("Ada"), school.start("lesson")
    for _ in range(40):
        for card in [] if ada.wait() else ada.enabled("cl-hand")[:1]:
            ada.click(card)
    school.restart()
    assert rows_of(school.room)[0]["1. dice: Played"] == "1"
    assert ",Ada,game 1 result," in school.room.as_csv()
    school.room.store.close()
