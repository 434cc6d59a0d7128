"""Hand-ins go into a gradebook: whose they are, dropping them again, and a changed key."""

import csv
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cardlab.cli import main
from cardlab.files.unpacking import File, in_bytes, in_path
from cardlab.lessons.reader import read
from cardlab.results.class_file import path_of
from cardlab.results.hand_in import write_code, write_file
from cardlab.results.marking.adding import add_hand_ins, mark_again
from cardlab.results.marking.library import Library
from cardlab.results.marking.page import MarksPage
from cardlab.results.term import roster, works
from cardlab.results.term.exports import Export, Participant, Worksheet
from cardlab.results.term.feedback import feedback_page
from cardlab.results.term.grid import Grid
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Student
from tests.results.marking.support import hand_in, notebook, zipped
from tests.results.term.realistic import homework
from tests.results.term.support import TODAY, InMemory, empty_book, rows, saved, student
from tests.screens.support import Visitor

SAMPLES = Path(__file__).with_name("samples")
SIX = 'cl.Problem("Twice 3?", {}, marks=2, solution="Add **3** to 3.")'
TEN = 'cl.Problem("Twice 5?", 10)'
FULL, MISSING = ("marked", 3, 3), ("missing", 0, 0)


def sums(folder, six=6, more="", name="sums", title="Sums"):
    code = f"cl.exercises([{SIX.format(six)}, {TEN}, {more}])"
    return notebook(folder / f"{name}.ipynb", title, code)


def work(lesson, name, *typed, seed=1, **about):
    """What is typed for each exercise in turn, and then the right answers."""
    steps = iter(typed)
    return hand_in(read(lesson), name, lambda _: next(steps, ["right"]), seed, lesson.name, **about)


def add(book, files, *notebooks):
    files = [File(source, write_file(each).encode()) for source, each in files.items()]
    return add_hand_ins(book, files, Library(notebooks))


def form(book, lesson, *lines):
    text = "\n".join(["Email,Code", *(f"{email},{write_code(each)}" for email, each in lines)])
    return add_hand_ins(book, [File("form.csv", text.encode())], Library([lesson]))


@pytest.mark.slow
def test_marks_are_the_marks_pages_and_the_same_files_change_nothing(tmp_path):
    files, book = homework(tmp_path, 3), empty_book()
    assert sum(add_hand_ins(book, files, Library([tmp_path])).new.values()) == len(files)
    archive = tmp_path / "all.zip"
    archive.write_bytes(zipped({each.source: each.content for each in files}))
    wanted = sorted((row["Points"], row["Out of"]) for row in MarksPage(archive, tmp_path).rows)
    assert sorted((each.points, each.out_of) for each in book.submissions.values()) == wanted
    assert "*not put back*" in str([each.questions for each in book.assignments.values()])
    book = saved(book)
    flat = zipped({f"{n}.txt": each.content for n, each in enumerate(files)})
    for again in (files[::-1], in_path(archive), in_bytes("flat.zip", flat)):
        added = add_hand_ins(book, again, Library([tmp_path]))
        assert (added.summary, book.take_changes()) == (["7 hand-ins were there already."], [])


def test_a_later_hand_in_merges_and_the_teachers_mark_and_the_working_stay(tmp_path):
    lesson, book = sums(tmp_path), empty_book()
    add(book, {"Ann Lee_7_assignsubmission_file/a.txt": work(lesson, "ann", ["5"], [])}, lesson)
    [name], [task] = book.submissions, book.assignments.values()
    works.give_mark(book, [name], task.questions[0], 1.5)
    add(book, {"a.txt": work(lesson, "ann", ["5"], time="2026-03-04T08:00:00+00:00")}, lesson)
    assert (rows(book), task.lesson) == ({"Ann Lee": [("marked", 2.5, 3)]}, "sums")
    working = book.workings(name)[task.questions[0].key]
    assert list(working.values()) == ["The answer is 6.\nAdd **3** to 3."]
    roster.delete_student(book, roster.owner(book, book.submissions[name]))
    assert saved(book).db.execute("SELECT kind FROM gradebook").fetchall() == [("assignment",)]


def test_moodles_number_is_no_alias_but_tells_namesakes_apart(tmp_path):
    one, two, book = sums(tmp_path), sums(tmp_path, name="more", title="More"), empty_book()
    folders = {"Ann Lee_7": (one, 1), "Bo Park_7": (two, 2), "Ann Lee_8": (one, 3)}
    files = {
        f"{folder}_assignsubmission_file_a.txt": work(lesson, folder[:3], seed=seed)
        for folder, (lesson, seed) in folders.items()
    }
    add(book, files, tmp_path)
    assert [each.count(FULL) for each in rows(book).values()] == [1, 1, 1]
    assert {(each.participant, each.folder) for each in book.submissions.values()} == {
        (each[-1], f"{each}_assignsubmission_file") for each in folders
    }
    add(book, files, tmp_path)
    assert book.take_changes() == []


def numbers(book, sheet=None):
    grid = Grid(book, TODAY)
    found = {a.title: Export(grid, n).participants(sheet) for n, a in book.assignments.items()}
    return {title: [number for number, _ in each.values()] for title, each in found.items()}


@pytest.mark.parametrize("seed", [1, 2])  # the same work, or another
def test_a_number_that_came_with_several_lessons_gives_way_to_a_lessons_own(tmp_path, seed):
    one, two = sums(tmp_path), sums(tmp_path, name="more", title="More")
    book, text = empty_book("Ann Lee"), "".join(write_file(work(e, "Ann")) for e in (one, two))
    every = [File("Ann Lee_7_assignsubmission_file/all.txt", text.encode())]
    add_hand_ins(book, every, Library([tmp_path]))
    assert numbers(book) == {"Sums": [], "More": []}
    assert numbers(book, Worksheet({"7": Participant("Ann Lee")}, 10))["More"] == ["7"]
    add(book, {"Ann Lee_31_assignsubmission_file/a.txt": work(one, "Ann", seed=seed)}, tmp_path)
    add_hand_ins(book, every, Library([tmp_path]))
    assert numbers(book) == {"Sums": ["31"], "More": []}
    assert rows(book) == {"Ann Lee": [FULL, FULL]}


@pytest.mark.parametrize("group", ["Group 1", "Reds", "Team Ann"])
def test_a_groups_number_is_not_taken_for_a_participants(tmp_path, group):
    lesson, book = sums(tmp_path), empty_book("Ann Lee", "Bo Park")
    add(book, {f"{group}_3_assignsubmission_file/a.txt": work(lesson, "Ann Lee")}, lesson)
    [alias] = book.aliases
    roster.match(book, alias, student(book, "Ann Lee"))
    sheet = Worksheet({"3": Participant("Bo Park"), "4": Participant("Ann Lee")}, 10)
    assert (numbers(book), numbers(book, sheet)) == ({"Sums": []}, {"Sums": ["4"]})


@pytest.mark.parametrize("file", ["canvas-renamed.zip", "blackboard.zip"])
def test_a_schools_download_goes_by_the_account(file):
    book = empty_book("Ann Able", "Ben Best", "Cat Cole", "Dan Dale")
    added = add_hand_ins(book, in_path(SAMPLES / file), Library([SAMPLES]))
    assert added.notes == [("Dan Dale", "What they sent has the name “Cat Cole” in it.")]
    assert [each != [MISSING] for each in rows(book).values()] == [True, True, False, True]


@pytest.mark.parametrize("path", ["Finn OBrien_7_assignsubmission_file_a", "obrienfinn_7_900_a"])
def test_a_name_is_known_as_a_schools_system_writes_it(tmp_path, path):
    lesson, book = sums(tmp_path), empty_book("Finn O’Brien")
    assert add(book, {f"{path}.txt": work(lesson, "finn")}, lesson).notes == []
    assert rows(book) == {"Finn O’Brien": [FULL]}


def test_a_classmates_file_goes_on_the_senders_row_and_takes_nothing_from_its_owner(tmp_path):
    lesson, book = sums(tmp_path), empty_book("Ann Lee", Student("Bo Lee", "bo@x.example"))
    anns = work(lesson, "Ann Lee")
    assert form(book, lesson, ("BO@x.example", anns)).notes[0][0] == "Bo Lee"
    assert rows(book) == {"Ann Lee": [MISSING], "Bo Lee": [FULL]}
    add(book, {"a.txt": anns}, lesson)
    assert rows(book) == {"Ann Lee": [FULL], "Bo Lee": [FULL]}


def test_of_two_unknown_accounts_with_one_work_neither_is_taken_for_its_owner(tmp_path):
    lesson, book = sums(tmp_path), empty_book("Ann Lee")
    form(book, lesson, *((each, work(lesson, "Ann Lee")) for each in ("p@x.org", "q@x.org")))
    assert rows(book) == {"Ann Lee": [MISSING], "p@x.org": [FULL], "q@x.org": [FULL]}


@pytest.mark.parametrize("marked_before", [False, True])
def test_one_whose_notebook_is_missing_is_kept_until_it_comes(tmp_path, marked_before):
    lesson, book = sums(tmp_path), empty_book()
    files = {"a.txt": work(lesson, "Ann", ["5", "6"])}
    add(book, {"b.txt": work(lesson, "Bo", seed=2)}, *[lesson] * marked_before)
    assert "cannot be marked yet" in add(book, files).notes[0][1]
    assert rows(book)["Ann"] == [("marked", 0, 0)]
    teacher = Visitor(Gradebook(InMemory(book)))
    assert "?" in teacher.text("cl-term-grid")
    teacher.click("Download")
    assert "Not final" in teacher.text("cl-term-needs")
    assert "still to mark it" in feedback_page(book, student(book, "Ann"), [*book.assignments])
    add(book, files, lesson.rename(tmp_path / "renamed.ipynb"))
    assert rows(book) == {"Ann": [("marked", 2, 3)], "Bo": [FULL]}


def test_a_notebook_used_again_for_other_questions_is_another_task(tmp_path):
    lesson, book = sums(tmp_path), empty_book()
    files = {"1.txt": work(lesson, "Ann")}
    add(book, files, lesson)
    notebook(lesson, "Sums", 'cl.exercises(cl.Problem("Half of 8?", 4))')
    add(book, files | {"2.txt": work(lesson, "Ann", time="2026-03-09T08:00:00+00:00")}, lesson)
    assert rows(book) == {"Ann": [FULL, ("marked", 1, 1)]}


def test_a_changed_key_changes_no_stored_mark_until_the_teacher_asks(tmp_path):
    lesson, book = sums(tmp_path, six=7), empty_book()
    first = work(lesson, "Ann", ["6"], [])
    later, bos = work(lesson, "Ann", ["6"]), work(lesson, "Bo", ["6"], seed=2)
    add(book, {"a.txt": first}, lesson)
    [name], [task] = book.submissions, book.assignments
    works.give_mark(book, [name], book.assignments[task].questions[1], 0.5)
    sums(tmp_path, more='cl.Problem("Twice 1?", 2)')  # which changes the set's id too
    assert add(book, {"a.txt": first}, lesson).notes == []
    assert "a different key" in add(book, {"a.txt": later, "b.txt": bos}, lesson).notes[-1][1]
    assert rows(book) == {"Ann": [("marked", 0.5, 3)], "Bo": [FULL]}
    mark_again(book, task, Library([lesson]))
    assert rows(book) == {"Ann": [("marked", 2.5, 3)], "Bo": [FULL]}
    assert add(book, {"c.txt": work(lesson, "Cy", seed=3)}, lesson).notes == []


def test_files_that_arrive_together_are_added_once_and_marking_again_asks_first(tmp_path):
    lesson, book = sums(tmp_path, six=7), empty_book()
    teacher = Visitor(Gradebook(InMemory(book), [tmp_path]))
    texts = [
        write_file(work(lesson, "Ann", ["6"])),
        write_file(work(lesson, "Bo", [], seed=2)),
        "?",
    ]
    for text in texts:
        teacher.upload(text.encode())
    assert not book.submissions
    teacher.settle()
    assert "Sums: 2 hand-ins added. 1 could not be read" in teacher.text("cl-grades")
    for choice, points in (("Keep the marks", 1), ("Mark again", 3)):
        teacher.click("Sums")
        sums(tmp_path)
        teacher.click("Mark again by the latest version")
        assert teacher.text("cl-sheet").endswith("Ann 1 of 3 3 of 3")
        teacher.click(choice)
        assert rows(book)["Ann"] == [("marked", points, 3)]
        assert ("Sums: marked again." in teacher.text("cl-grades")) == (points == 3)
        teacher.click("Marks")


def test_the_command_adds_to_a_class_and_writes_its_term(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    lesson = sums(tmp_path)
    Path("in").mkdir()
    Path("in/list.csv").write_text("Name,Email\nAnn Lee,ann@x.example\nBo Park,bo@x.example")
    for seed, name in enumerate(["Ann Lee", "=Bobby"]):
        Path(f"in/{seed}.txt").write_text(write_file(work(lesson, name, ["5", "6"], seed=seed)))
    command = ["marks", "in", "--class", "Year 9", "--notebooks", "sums.ipynb"]
    assert main(["marks", "nowhere", *command[2:]]) == 1
    assert not path_of("Year 9").exists()
    capsys.readouterr()
    assert main([*command, "--class-list", "in/list.csv"]) == 0
    said = capsys.readouterr()
    assert (said.err, said.out.splitlines()[1::2]) == ("", ["Sums: 2 hand-ins added.", "  =Bobby"])
    before = path_of("Year 9").read_bytes()
    assert main([*command, "--out", "term.csv"]) == main([*command, "--out", "term.xlsx"]) == 0
    assert path_of("Year 9").read_bytes() == before
    table = list(csv.reader(Path("term.csv").read_text("utf-8-sig").splitlines()))
    assert table == [["Name", "Sums"], ["Ann Lee", "2"], ["Bo Park", ""], ["'=Bobby", "2"]]
    assert load_workbook("term.xlsx").active["B2"].value == 2
    with pytest.raises(SystemExit):
        main(["marks", "in"])
