"""Set homework makes one link, and what comes back gets the teacher's due date."""

import json
from datetime import date, timedelta

import pytest

from cardlab.files.unpacking import File
from cardlab.results.linked.homework import Homework, lessons_text, students_page, trouble_with
from cardlab.results.linked.link import link_to, read_link
from cardlab.results.linked.page import OpenLesson
from cardlab.results.linked.setting import SetHomework
from cardlab.results.marking.adding import add_hand_ins
from cardlab.results.marking.copies import DRAFT, Copies, Copy
from cardlab.results.marking.library import Library
from tests.released.stored_support import STORED
from tests.results.term.support import empty_book
from tests.screens.questions.support import Visitor

PAGE = "https://a.example/maths/open.html"
LESSON = {"lessons/probability-1-outcomes.ipynb": "Outcomes"}


def day(days):
    return str(date.today() + timedelta(days))


def set_exercise(**fields):
    teacher = Visitor(SetHomework({}))
    teacher.screen._here, teacher.screen._chooser.ticked = PAGE, ["not-that"]
    teacher.screen.describe()
    teacher.send({"key": "make"}, "submit", fields)
    return teacher


def handed_in(link):
    pupil = Visitor(OpenLesson())
    pupil.send(pupil.offering("visit")[0], "visit", json.dumps({"fragment": link}))
    form = next(each for each in pupil.offering("submit") if each["key"].endswith("hand in"))
    file = pupil.send(form, "submit", {"name": "Ann"})
    return [File(file.name, file.text.encode())]


def library_with(*homework):
    library = Library([])
    library.add_copies([Copy(DRAFT, "what you set", each.text, each) for each in homework])
    return library


def dues(book):
    return [each.due for each in book.assignments.values()]


@pytest.mark.parametrize(
    ("given", "page"),
    [
        *((f"https://a.example/maths{end}", PAGE) for end in ("", "/", "/desk.html#guide", "/?x ")),
        ("https://a.example/maths/lessons/one.html#count", PAGE),
        ("https://a.example/maths/own/dice/dice.html", PAGE),
        ("https://a.example/games/index.html", "https://a.example/games/open.html"),
        ("http://a:88/voila/render/games/x.ipynb", "http://a:88/voila/render/open.ipynb"),
        *((each, "") for each in ("", "maths", "javascript:x", "https://a b", "file:///a.html")),
    ],
)
def test_any_address_on_a_site_names_it(given, page):
    assert students_page(given) == page


def test_an_address_that_students_cannot_reach_is_named():
    assert "this computer" in trouble_with("http://127.0.0.1:8866/open.html")
    assert "this network" in trouble_with("http://192.168.1.4:8866/open.html")
    assert not trouble_with(PAGE)


@pytest.mark.parametrize(("due", "said"), [("", "calendar"), ("2001-01-01", "has passed")])
def test_a_due_date_is_still_to_come(due, said):
    assert said in set_exercise(due=due).text("cl-problem")


def test_a_lesson_that_is_set_becomes_the_latest_copy_to_mark_by():
    teacher = Visitor(SetHomework({}))
    teacher.screen._here, teacher.screen._kind, teacher.screen._own = PAGE, "own", "# Mended"
    teacher.screen.describe()
    teacher.send({"key": "make"}, "submit", {"due": day(3)})
    assert '"data-shelf": "copy"' in json.dumps(teacher.screen.describe())


def test_a_student_who_changes_the_links_date_changes_nothing():
    homework = set_exercise(due=day(3)).screen._shown
    forged = link_to(PAGE, homework.text, date.fromisoformat(day(30)))
    add_hand_ins(book := empty_book("Ann"), handed_in(forged), library_with(homework))
    assert dues(book) == [day(3)]


def test_in_another_browser_the_pasted_link_gives_the_date():
    link = set_exercise(due=day(3), title="Chances").screen._shown.link
    assert read_link(link).due == day(3)
    add_hand_ins(book := empty_book("Ann"), handed_in(link), library := Library([]))
    assert dues(book) == [""]
    Copies(library.add_copies).pasted(link)
    add_hand_ins(book, [], library)
    assert [(each.title, each.due) for each in book.assignments.values()] == [("Chances", day(3))]


def test_a_lesson_gets_the_date_that_was_set_lately_for_this_class():
    files = [File("a.txt", (STORED / "lessons/probability-1-outcomes/hand-in.txt").read_bytes())]
    text, name = lessons_text("Week 1", LESSON, PAGE), empty_book().name
    ours, theirs, old = (
        Homework("Week 1", text, day(days), group)
        for days, group in ((2, name.upper()), (5, "Another class"), (-300, name))
    )
    for every, due in (([theirs, old, ours], day(2)), ([old], "")):
        add_hand_ins(book := empty_book(), files, library_with(*every))
        assert dues(book) == [due]
