"""From real tries to a gradebook."""

import csv
import io
import json
from base64 import b64encode
from random import Random

import pytest
from openpyxl import Workbook, load_workbook

from cardlab.cli import main
from cardlab.files import unpacking
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from cardlab.questions.attempt import Version
from cardlab.results.class_list import read_class_list
from cardlab.results.hand_in import cell_id, write_code, write_file
from cardlab.results.marking import _inbox
from cardlab.results.marking.page import MarksPage
from cardlab.text.refusal import Refusal
from tests.results.marking.support import TIME, a_class, hand_in, notebook, written, zipped
from tests.screens.support import Visitor

CODE = """
from fractions import Fraction
def cards(rng):
    n = rng.randint(5, 20)
    return cl.Problem(f"{n} of 27?", Fraction(n, 27), hint="Count.", slips={0.5: "Not even."})
def colour(rng):
    return cl.Problem("Which?", "red", choices=["blue", "green", "red"], hint="Look.")
cl.exercises([cards, colour])
"""
LATER = "2026-03-03T09:00:00+00:00"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return notebook(tmp_path_factory.mktemp("teacher") / "mine.ipynb", "Mine", CODE)


@pytest.fixture(scope="module")
def work(book):
    page = read(book)

    def make(name="Student A", seed=1, cards=("right",), colour=("right",), **about):
        steps = {"cards": cards, "colour": colour}
        return hand_in(page, name, steps.get, seed, book.name, **about)

    return make


def marked(book, *hand_ins, **more):
    return MarksPage([write_code(each) for each in hand_ins], book, **more)


def column(marks, heading):
    return [row[heading] for row in marks.rows]


def drop(visitor, name, content):
    file = {"name": name, "content": b64encode(content).decode()}
    visitor.send(visitor.offering("file")[0], "file", file)
    visitor.send(visitor.offering("timer")[0], "timer")


@pytest.mark.parametrize(
    ("exercise", "steps", "outcome", "points"),
    [
        ("cards", ["right"], "right first time", 1),
        ("cards", ["what?", "right"], "right first time", 1),
        ("cards", ["right", "another", "1/27"], "right first time", 1),
        ("cards", ["1/27", "right"], "right later", 0.5),
        ("cards", ["1/27", "2/27", "right"], "right after help", 0.25),
        ("cards", ["1/27", "2/27", "3/27", "right"], "right after help", 0),
        ("cards", ["help", "right"], "right after help", 0.5),
        ("cards", ["help", "1/27", "right"], "right after help", 0.25),
        ("cards", ["1/27", "help", "help", "another", "right"], "right after help", 0.25),
        ("cards", ["1/27", "help", "help", "another", "1/27", "right"], "right after help", 0),
        ("cards", ["1/27", "help", "help"], "not solved", 0),
        ("cards", [], "not tried", 0),
        ("colour", ["blue", "right"], "right later", 0),
        ("colour", ["blue", "help", "help", "another", "right"], "right after help", 0),
    ],
)
def test_the_scheme(book, work, exercise, steps, outcome, points):
    [row] = marked(book, work(**{"cards": [], "colour": [], exercise: steps})).rows
    assert row["Exercise 1" if exercise == "cards" else "Exercise 2"] == outcome
    assert (row["Points"], row["Out of"]) == (points, 2)


def test_a_changed_question_is_not_marked_and_its_neighbour_is(work, tmp_path):
    changed = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace("of 27?", "of 28?"))
    marks = marked(changed, work())
    assert column(marks, "Exercise 1") + column(marks, "Out of") == ["not marked", 1]
    assert "has changed" in marks.problems[0]
    mended = notebook(tmp_path / "typo/mine.ipynb", "Mine", CODE.replace("of 27?", "in 27?"))
    assert column(marked(mended, work()), "Exercise 1") == ["right first time"]
    renamed = notebook(tmp_path / "other.ipynb", "Mine", CODE.replace("cards", "draw"))
    assert column(marked(renamed, work()), "Exercise 2") == ["right first time"]


def test_tries_are_marked_against_a_corrected_answer(work, tmp_path):
    corrected = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace('?", "red"', '?", "blue"'))
    assert column(marked(corrected, work()), "Exercise 2") == ["not solved"]


def test_a_notebook_that_comes_with_the_hand_ins_or_is_named_by_one_is_not_run(work, tmp_path):
    ran = tmp_path / "ran"
    trap = notebook(tmp_path / "in/mine.ipynb", "Mine", f"open({str(ran)!r}, 'w').close()")
    (tmp_path / "in/a.txt").write_text(write_file(work(notebook=str(trap))))
    marks = MarksPage(tmp_path / "in", tmp_path)
    assert not ran.exists()
    assert column(marks, "Exercise 1") + column(marks, "Points") == ["not marked", None]
    assert "notebook is missing" in marks.problems[-1]


def test_two_lessons_with_one_title_and_the_same_ids_stay_apart(book, work, tmp_path):
    twin = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace("of 27?", "of 28?"))
    other = hand_in(read(twin), "Student A", lambda _: [], 1, "mine.ipynb")
    marks = marked([book, twin], work(), other)
    assert not marks.problems
    assert [(row["Lesson"], row["Points"]) for row in marks.rows] == [("Mine", 2), ("Mine (2)", 0)]
    assert column(marks, "Mine (2): Exercise 1") == [None, "not tried"]


def test_a_missing_notebook_is_not_taken_for_a_lesson_of_the_same_title(work):
    marks = MarksPage(write_code(work(title="Independence")))
    assert "notebook is missing" in marks.problems[0]


def test_a_forms_accents_survive_among_the_codes():
    rng = Random(1)
    for name in ["Zoë", "挥驰肚范", "Ayşe", "محمد"] * 8:
        text = f"Name,Code\n{name},{b64encode(rng.randbytes(900)).decode()}\n"
        assert text_of_file(text.encode()) == text


@pytest.mark.parametrize("times", [(TIME, LATER), (LATER, TIME)])
def test_copies_of_one_work_add_up_whatever_their_order_and_clocks(book, work, times):
    first, second = work(cards=[], time=times[0]), work("student  a", colour=[], time=times[1])
    for order in ((second, first, first), (first, second)):
        [row] = marked(book, *order).rows
        assert (row["Points"], row["Out of"]) == (2, 2)
        assert row["Notes"].endswith("16:00 (1 mark) and 2026-03-03 09:00 (1 mark).")


def test_the_best_of_separate_works_counts_and_nothing_written_is_lost(book, work, tmp_path):
    why = written("why", "ask-1", "ask", Version("", 0, "d", "Why?"), "Because")
    teacher = Visitor(marked(book, work(), work(seed=2, cards=[], time=LATER, more=[why])))
    teacher.click("One student")
    assert teacher.text("cl-grades-other").startswith("not counted")
    teacher.screen.to_excel(tmp_path / "m.xlsx")
    sheets = load_workbook(tmp_path / "m.xlsx")
    assert [sheets[name]["C2"].value for name in ("Marks", "Other works")] == [2, 1]
    assert sheets["Written answers"]["D2"].value == "Because"


def test_wrong_answers_stand_beside_the_question_that_was_seen(book, work, tmp_path):
    two = [work(f"Student {n}", n, cards=[f"{n}/99"]) for n in (1, 2)]
    seen = {f"{n}/99": each.items[0].seen.text for n, each in enumerate(two, 1)}
    assert len(set(seen.values())) == 2
    teacher = Visitor(marked(book, *two))
    teacher.screen.to_excel(tmp_path / "m.xlsx")
    _, *rows = load_workbook(tmp_path / "m.xlsx")["Wrong answers"].values
    assert {row[4]: row[2] for row in rows} == seen
    teacher.click("Exercises")
    said = teacher.text("cl-grades-mistake").replace(" ", "")
    assert all(f"{typed}{text}".replace(" ", "") in said for typed, text in seen.items())


@pytest.mark.parametrize(("had", "out_of"), [(True, 3), (False, 2)])
def test_a_hand_in_is_out_of_what_its_edition_had(book, work, tmp_path, had, out_of):
    content, more = json.loads(book.read_bytes()), "cl.exercises([cl.Problem('1 + 1?', 2)])"
    content["cells"].append({"cell_type": "code", "source": more})
    (tmp_path / book.name).write_text(json.dumps(content))
    cells = [cell_id(each["source"]) for each in content["cells"][1 : 2 + had]]
    assert column(marked(tmp_path / book.name, work(cells=tuple(cells))), "Out of") == [out_of]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [('?", "red"', '?", "blue"', "from 1 to 0"), ("of 27?", "of 28?", "from 1 to not marked")],
)
def test_the_teacher_is_told_whose_marks_change_and_chooses(work, tmp_path, old, new, said):
    changed = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace(old, new))
    teacher = Visitor(marked(changed, work()))
    assert f"Student A {said}" in teacher.text("cl-grades-change")
    assert f"Student A {said}" in teacher.screen.problems[0]
    assert column(teacher.screen, "Points") == [1]
    teacher.click("Keep the marks")
    assert column(teacher.screen, "Points") + column(teacher.screen, "Out of") == [2, 2]
    teacher.click("Mark by the latest")
    assert column(teacher.screen, "Points") == [1]
    assert column(marked(changed, work(), as_shown=True), "Points") == [2]


def test_a_reload_keeps_hand_ins_names_and_choices_until_the_page_is_cleared(work, tmp_path):
    changed = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace('?", "red"', '?", "blue"'))
    teacher = Visitor(MarksPage((), changed))
    files = {"a.txt": write_file(work("Studnet A")).encode(), "b.txt": b"hello"}
    for name, content in files.items():
        drop(teacher, name, content)
    teacher.send(teacher.offering("submit")[1], "submit", {"names": "Student A\nPupil C"})
    teacher.click("This is Student A")
    teacher.click("Keep the marks")
    (again := MarksPage((), changed)).restore(json.loads(json.dumps(teacher.screen.keep())))
    assert (again.rows, again.problems) == (teacher.screen.rows, teacher.screen.problems)
    drop(back := Visitor(again), "a.txt", files["a.txt"])
    assert column(again, "Name") + column(again, "Points") == ["Student A", "Pupil C", 2, None]
    back.click("Clear this page")
    back.click("Remove every")
    assert (again.keep(), again.rows) == (None, [])


def test_namesakes_and_near_matches_are_merged_only_by_the_teacher(book, work):
    three = work(), work(seed=2, cards=[], time=LATER), work("Studnet Bb", 3)
    marks = marked(book, *three, class_list=["Student A", "Student Bb", "Pupil C"])
    absent = ["Student Bb", "Pupil C"]
    assert column(marks, "Name") == ["Student A (1)", "Student A (2)", "Studnet Bb", *absent]
    teacher = Visitor(marks)
    teacher.click("This is Student Bb")
    teacher.click("One student")
    assert column(marks, "Name") == ["Student A", *absent]
    assert column(marks, "Points") == [2, 2, None]
    teacher.click("Separate again")
    teacher.click("Undo the name")
    assert len(marks.rows) == 5


@pytest.mark.parametrize(
    "paths",
    [
        ("Homework/hand-in.txt", "Homework/hand-in(1).txt"),
        ("Student A_71_assignsubmission_file_/h.txt", "B_72_assignsubmission_onlinetext_/o.html"),
        ("astudent_71_901_h.txt", "bstudent_LATE_72_text.html"),
    ],
)
def test_a_schools_zip(book, work, tmp_path, paths):
    code = write_code(work("Student B", 2))
    if paths[1].endswith("html"):
        code = f"<p>{code[:70]}<br>{code[70:].replace('+', '&#43;')}</p>"
    files = {paths[0]: write_file(work()), paths[1]: code, "photo.jpg": b"\xff\xd8\xff"}
    files |= {f"__MACOSX/._{paths[0]}": b"\0", ".DS_Store": b"\0", "x/Thumbs.db": b"\0"}
    (tmp_path / "submissions.zip").write_bytes(zipped(files))
    marks = MarksPage(tmp_path / "submissions.zip", book)
    assert column(marks, "Name") + column(marks, "Points") == ["Student A", "Student B", 2, 2]
    assert [each.split(":")[0] for each in marks.problems] == ["submissions.zip/photo.jpg"]


def test_accounts_tell_namesakes_apart_and_join_a_fresh_start(book, work, tmp_path):
    sent = [(7, work()), (7, work(seed=2, time=LATER)), (8, work(seed=2, cards=[]))]
    files = {
        f"Student A_{account}_assignsubmission_file_/{n}.txt": write_file(each)
        for n, (account, each) in enumerate(sent)
    }
    (tmp_path / "m.zip").write_bytes(zipped(files))
    one, other = MarksPage(tmp_path / "m.zip", book).rows
    assert ("best of 2" in one["Notes"], one["Points"], other["Points"]) == (True, 2, 1)
    assert "The same work as Student A (1)" in other["Notes"]


@pytest.mark.parametrize("kind", [",", ";", "xlsx", "zip"])
def test_a_forms_export(book, work, tmp_path, kind):
    rows = [["Timestamp", "Name", "Your code"], ["1", "Student A", write_code(work())]]
    rows += [["2", "Student B", "forgot"], ["3", "Student C", write_code(work())[:90]]]
    text = io.StringIO()
    csv.writer(text, delimiter=";" if kind == ";" else ",").writerows(rows)
    path = tmp_path / f"form.{kind if kind.isalpha() else 'csv'}"
    path.write_bytes(
        zipped({"f.csv": text.getvalue()}) if kind == "zip" else text.getvalue().encode()
    )
    if kind == "xlsx":
        sheets = Workbook()
        for row in rows:
            sheets.active.append(row)
        sheets.save(path)
    marks = MarksPage(path, book)
    assert column(marks, "Points") == [2]
    assert "row 3 (Student B): There is no hand-in code" in marks.problems[0]
    assert "row 4 (Student C): This hand-in is cut short" in marks.problems[1]


def test_bad_files_are_named_and_the_rest_are_marked(book, work):
    teacher, good = Visitor(MarksPage((), book)), write_file(work()).encode()
    bad = {
        "newer.txt": (good.replace(b"IN-2:", b"IN-3:"), "newer cardlab"),
        "typo.txt": (good[:-30] + good[-26:], "damaged"),
        "empty.txt": (b"", "empty"),
        "mine.ipynb": (book.read_bytes(), "not a cardlab hand-in"),
        "cut.zip": (zipped({"a.txt": good})[:-30], "damaged"),
        "huge.txt": (b" " * 7_000_001, "7 MB"),
    }
    for name, (content, _) in bad.items():
        drop(teacher, name, content)
    drop(teacher, "good.docx", zipped({"word/document.xml": b"<w:t>" + good + b"</w:t>"}))
    said = dict(each.split(": ", 1) for each in teacher.screen.problems)
    assert [name for name, (_, why) in bad.items() if why not in said[name]] == []
    assert "Student A" in teacher.text("cl-grades-table")
    assert "cut.zip" in teacher.text("cl-grades-alert")


def test_limits_on_number(book, work, tmp_path, monkeypatch):
    monkeypatch.setattr(_inbox, "MOST_HAND_INS", 2)
    marks = marked(book, *(work(f"Student {n}", n) for n in range(3)))
    assert (len(marks.rows), "were not read" in marks.problems[0]) == (2, True)
    monkeypatch.setattr(unpacking, "MOST_FILES", 2)
    (tmp_path / "many.zip").write_bytes(zipped(dict.fromkeys("abc", "")))
    assert "can have up to" in MarksPage(tmp_path / "many.zip").problems[0]


def test_names_and_answers_stay_text(book, work, tmp_path):
    asks = (written("why", "ask-1", "ask", Version("", 0, "d", "Why?"), "=1+1\x07"),)
    marks = marked(book, work("=A1", cards=["1/2"], more=asks))
    assert marks.to_csv().splitlines()[1].startswith("'=A1,Mine,1,2,50,")
    assert marks.to_pandas()["Name"].tolist() == ["=A1"]
    marks.to_excel(tmp_path / "m.xlsx")
    sheets = load_workbook(tmp_path / "m.xlsx")
    cells = sheets["Marks"]["A2"], sheets["Written answers"]["D2"], sheets["Wrong answers"]["E2"]
    assert [(c.value[:4], c.data_type) for c in cells] == [
        ("=A1", "s"),
        ("=1+1", "s"),
        ("1/2", "s"),
    ]
    assert sheets["Wrong answers"]["F2"].value == "Not even."


@pytest.mark.parametrize(
    "text",
    [
        "One A\nTwo B",
        "A, One\nB, Two\n",
        "```text\nOne A\nTwo B\n```",
        "Class 9a\n\nID;Last name;First name\n1;A;One\n2;B;Two",
        'Student,ID\n    Points Possible,\n"A, One",1\n"B, Two",2\n"Student, Test",3',
    ],
)
def test_class_lists(text):
    assert read_class_list(text) == ["One A", "Two B"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Wałęsa", "cp1250"),
        ("Jiří Dvořák", "cp1250"),
        ("Chloé Dubois", "cp1252"),
        ("Zoë Brontë", "cp1252"),
        ("Иван Петров", "cp1251"),
        ("山田太郎", "cp932"),
    ],
)
def test_a_class_list_in_windows_text(name, encoding):
    assert read_class_list(f"Name\r\n{name}\r\n".encode(encoding)) == [name]


def test_a_class_list_with_columns_needs_headings():
    with pytest.raises(Refusal, match="heading"):
        read_class_list("1,Student A\n2,Pupil B")


def test_the_command_marks_a_shipped_lesson(tmp_path, capsys):
    page = read(NOTEBOOKS / "lessons/probability-4-conditional.ipynb")
    hand_ins = list(a_class(page, 3))
    for each in hand_ins:
        (tmp_path / f"{each.name}.txt").write_text(write_file(each), encoding="utf-16")
    assert main(["marks", str(tmp_path), "--out", str(tmp_path / "m.xlsx")]) == 0
    assert capsys.readouterr().err == ""
    sheets = load_workbook(tmp_path / "m.xlsx")
    deals = sum(sum(e.deals.counts.values()) for each in hand_ins for e in each.items)
    assert sum(row[3] for row in list(sheets["Experiments"].values)[1:]) == deals > 0
    assert sheets["Marks"].max_row == 4
    assert main(["marks", str(tmp_path / "nowhere"), "--out", str(tmp_path / "m.csv")]) == 1
    assert "There is no file or folder" in capsys.readouterr().err
