"""The Marks and Students tabs, as a teacher uses them."""

import json

import pytest

from cardlab.results.term import roster
from cardlab.results.term.page import Gradebook
from cardlab.results.term.records import Remark, Student
from cardlab.text.refusal import Refusal
from cardlab.ui.changes import changes
from tests.results.term.support import InMemory, empty_book, hand_in, rows, sit_live, student
from tests.screens.support import Visitor, attribute, name_of, text_of

FULL, HALF, MISSING = ("marked", 2, 5), ("marked", 1, 5), ("missing", 0, 0)


def teacher_of(book, *presses):
    teacher = Visitor(Gradebook(InMemory(book)))
    for each in presses:
        teacher.click(each)
    return teacher


def send_form(teacher, saying, *menus, **typed):
    """The last form with these words. Its last menus are set to `menus`."""
    form = [each for each in teacher.offering("submit") if saying in text_of(each)][-1]

    def inside(node):
        if isinstance(node, str):
            return []
        return [node, *(n for c in node.get("children", []) for n in inside(c))]

    boxes = [n for n in inside(form) if attribute(n, "name")]
    fields = {attribute(n, "name"): attribute(n, "value") for n in boxes}
    fields |= zip(reversed(list(fields)), reversed(menus), strict=False)
    teacher.send(form, "submit", {k: v for k, v in (fields | typed).items() if v is not None})


def test_a_cell_says_its_mark_and_its_state():
    book = empty_book("Ann", "Bo", "Cy", "Di")
    hand_in(book, "Ann", words="Because.")
    hand_in(book, "Bo", tries=("5", "6"), when="2030-03-05 08:00")
    book.remarks[f"sums {student(book, 'Cy')}"] = Remark(excused=True)
    book.assignments["sums"] = book.assignments["sums"]._replace(due="2020-03-02")
    teacher = teacher_of(book)
    cells = [n for n in teacher.offering("click") if n["key"].startswith("sums/")][1:]
    assert [(text_of(n), name_of(n)) for n in cells] == [
        ("2/2 L ✎", "2 of 2, late, waiting to be marked"),
        ("1/5 L", "1 of 5, late"),
        ("Ex", "excused"),
        ("✗", "missing"),
    ]
    assert teacher.text("cl-term-grid").endswith("1 missing ✗ Mean 60% 60%")
    assert "1 piece of work" in teacher.text("cl-term-needs")


def test_a_tasks_settings():
    book = empty_book("Ann", "Bo")
    sit_live(book, 1, "Ann")
    hand_in(book, "Bo")
    teacher = teacher_of(book, "Sums")
    send_form(teacher, "Due date", due="soon")
    assert "calendar" in teacher.text("cl-problem")
    send_form(teacher, "Due date", title="=Adding", due="2099-01-02", use="False", counts=None)
    assert "due 2 Jan, not counted" in name_of(teacher.find("=Adding"))
    for each in ("=Adding", "Delete this task"):
        teacher.click(each)
    assert "sums" in book.assignments
    teacher.click("Delete it")
    assert list(book.assignments) == ["live-1"]


def test_going_back_to_the_grid_does_not_send_it_again():
    book = empty_book(*(f"Student {n}" for n in range(60)))
    for task in range(20):
        hand_in(book, "Student 1", task=f"task{task}")
    teacher = teacher_of(book, "Task3")
    assert len([n for n in teacher.offering("click") if "/" in n["key"]]) == 51 * 21 - 1
    before = teacher.description
    teacher.click("← Back")
    sent = changes(before, teacher.description)
    assert len(json.dumps(sent)) < len(json.dumps(before)) / 20


def test_likely_matches_wait_for_one_press_and_each_can_be_undone():
    book = empty_book("Ann Lee", "Bo Park", "Samuel Diaz", "Samira Khan")
    for place, nickname in enumerate(["ann lee", "Bo Park", "bo park"], 1):
        sit_live(book, place, nickname)
    for name in ("Lee Ann", "Anne Lee", "Sam"):
        hand_in(book, name, task="trees")
    teacher = teacher_of(book, "Match 6 names")
    assert len(rows(book)) == 10
    send_form(teacher, "Nicknames that are exactly")
    send_form(teacher, "one likely match")
    teacher.click("Sam is Samira Khan")
    assert rows(book)["Ann Lee"] == [FULL, FULL]
    assert rows(book)["Samira Khan"] == [MISSING, FULL]
    assert len(rows(book)) == 6  # either of the two may be Bo
    teacher.click("Undo the match of Sam ")
    send_form(teacher, "for you to choose", "new")
    assert rows(book)["Samira Khan"] == [MISSING, MISSING]
    assert book.students[student(book, "Sam")].listed


def test_an_automatic_match_can_be_undone_or_changed():
    book = empty_book("Ann", "Bo")
    hand_in(book, "Ann")
    teacher = teacher_of(book, "Students", "Undo the match of Ann")
    assert list(rows(book).values()) == [[MISSING], [MISSING], [FULL]]
    send_form(teacher, "one likely match")
    teacher.click("Edit Ann")
    send_form(teacher, "Section", **{"name ann": student(book, "Bo")})
    assert rows(book) == {"Ann": [MISSING], "Bo": [FULL]}


def test_namesakes_are_matched_work_by_work():
    book = empty_book(Student("Sam", "a@x.example"), Student("Sam", "b@x.example"))
    both = list(book.students)
    hand_in(book, "Sam", work="one")
    hand_in(book, "Sam", work="two", tries=("5", "6"))
    teacher = teacher_of(book, "Students")
    send_form(teacher, "for you to choose", *both)
    assert list(rows(book).values()) == [[FULL], [HALF]]
    teacher.click("Edit Sam (a@")
    send_form(teacher, "Section", both[1])
    assert list(rows(book).values()) == [[MISSING], [FULL]]


def test_adding_editing_and_deleting_a_student():
    book = empty_book()
    teacher = teacher_of(book, "Students", "Add a student")
    send_form(teacher, "Section", Name=" ")
    assert "Give a name" in teacher.text("cl-problem")
    send_form(teacher, "Section", Name="Ann", ID="007")
    hand_in(book, "Ann")
    teacher.click("Edit Ann")
    send_form(teacher, "Section", Name="Ann Lee")
    assert list(book.students.values()) == [Student("Ann Lee", "", "007", listed=True)]
    for each in ("Edit Ann", "Delete this student"):
        teacher.click(each)
    assert "Ann Lee, 1 piece of work" in teacher.text("cl-term-line")
    teacher.click("Delete all")
    assert not book.students
    assert not book.submissions


def test_importing_again_updates_and_never_removes():
    book = empty_book()
    teacher = teacher_of(book, "Students")
    teacher.upload(b"Name,ID\nAnn Lee,007\nBo Park,008")
    send_form(teacher, "Import these", names="Name,ID,Class\nAnn Lee-Cox,7,9a\nCy,9")
    assert "1 added (Cy), 1 updated" in teacher.text("cl-book")
    wanted = [("Ann Lee-Cox", "", "007", "9a"), ("Bo Park", "", "008", ""), ("Cy", "", "9", "")]
    with pytest.raises(Refusal, match=r"Di .* Bo Park"):  # or Di would be given Bo's marks
        roster.add_class_list(book, [Student("Eve"), Student("Di", number="008")])
    assert [each[:4] for each in book.students.values()] == wanted


def test_with_no_list_nicknames_become_the_class_in_one_press():
    book = empty_book()
    for place, nickname in enumerate(["Ann", "Bo"], 1):
        sit_live(book, place, nickname)
    teacher_of(book, "Match 2 names", "Add the 2")
    assert rows(book) == {"Ann": [FULL], "Bo": [FULL]}
    assert all(each.is_matched for each in book.aliases.values())
