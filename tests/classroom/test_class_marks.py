"""A class's marks: one row a student, in the form that `cl.marks` gives."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cardlab.classroom.marks import download
from cardlab.classroom.questions.quick import quick_question
from cardlab.classroom.room import Room
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.results.gradebook import OTHER_SHEETS, table_of
from cardlab.results.store import Store
from cardlab.text.refusal import Refusal
from tests.classroom.questioning import Classroom, Drawn, Live, go_to
from tests.classroom.test_tournament import Hall

SAVED = Path(__file__).with_name("saved")


def rows_of(room, only=None):
    text = download(room, "csv", only).text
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


def test_one_activity_has_the_columns_and_the_scheme_of_cl_marks(taught):
    ada, ben, zoe = rows_of(taught.room, taught.room.earlier()[0])
    usual = table_of([])[0]
    assert list(ada)[: len(usual) + 1] == [*usual, "Exercise 1"]
    assert some(ada, "Name", "Lesson", "Points", "Out of", "Percent") == [
        *("Ada", "Dice", "1.5", "2", "75")
    ]
    exercises = ("Exercise 1", "Exercise 2", "Exercise 3")
    assert some(ada, *exercises) == ["right first time", "right later", "not marked"]
    assert some(ben, *exercises) == ["not solved", "not tried", "not marked"]
    assert "nobody began" in ben["Notes"]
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
    school = Classroom(tmp_path)
    store, ada = school.room.store, school.student("Ada")
    for each in json.loads((SAVED / "questions-version-2.json").read_text("utf-8")):
        number = store.start(each["plan"]).id
        store.keep(number, ada.id, each["done"])
        for key, value in each["records"].items():
            store.record(number, key, value)
    school.restart()
    assert school.board.words() == "1 person has answered. Six ways"
    assert "✓ Sent" in school.student("Ada").words()
    (row,) = rows_of(school.room)
    assert some(row, "Points", "Not solved", "2. Why?") == ["0.5", "1", "Six ways"]
    assert (
        school.room.earlier()[0].progress(school.room.store.work(1)[1]).cells["2"][0] == "gave up"
    )
    school.room.store.close()
