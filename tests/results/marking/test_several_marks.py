"""Questions with several marks, parts, diagrams and words, from the screen to the gradebook."""

import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from cardlab.lessons.reader import read
from cardlab.questions.attempt import Piece
from cardlab.results.hand_in import HandIn, write_code
from cardlab.results.marking.page import MarksPage
from cardlab.results.packing import items_of
from tests.results.marking.support import TIME, notebook
from tests.screens.support import Visitor

CODE = """
first, second = cl.random_cards({"red": 5, "blue": 3}, 2)
cl.exercises([
    cl.Problem("**Two** counters.", parts={
        "a": cl.Problem("Complete the tree.", cl.tree(first, second, noun="counter"), marks=3),
        "b": cl.Problem("2 + 2?", 4),
        "c": cl.Problem("Why?", marks=2),
    }),
    cl.Problem("3 + 3?", 6),
    cl.Problem("Explain.", marks=3),
], test=True, id="paper")
cl.ask("What is fair?", marks=2)
"""
TREE = {"red": "5/8", "blue": "3/8", "red after red": "5/8", "blue after red": "3/7"}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return notebook(tmp_path_factory.mktemp("teacher") / "mine.ipynb", "Mine", CODE)


@pytest.fixture(scope="module")
def sat(book):
    paper, ask = read(book).screens.values()

    def sit(name, words="", b="5"):
        test, asking = paper(1), ask()
        for part, fields in {"a": TREE, "b": {"answer": b}, "c": {"answer": words}}.items():
            test._send(part, fields)
        for place, text in ((1, "7"), (2, words)):
            test.open(place)
            test._send("", {"answer": text})
        test.end_test()
        asking._set(words)
        items = (*items_of(paper.id, paper, test), *items_of(ask.id, ask, asking))
        return HandIn(name, TIME, name, "Mine", book.name, (), items)

    return sit


def marked(book, *hand_ins, **more):
    return MarksPage([write_code(each) for each in hand_ins], book, **more)


def totals(marks):
    return [(row["Points"], row["Out of"], row["Points to be marked"]) for row in marks.rows]


def test_words_wait_for_the_teacher_and_blanks_are_nothing(book, sat):
    marks = marked(book, sat("Ann", "[1] has gone"), sat("Bob", b="4"))
    assert totals(marks) == [(1.5, 5, 7), (2.5, 12, 0)]
    headings = "Exercise 1", "Exercise 1, out of 6", "Written 1", "Written 1, out of 2"
    assert [[row[each] for each in headings] for row in marks.rows] == [
        ["partly right", 1.5, "to be marked", None],
        ["partly right", 2.5, "not tried", 0],
    ]
    sheets = load_workbook(io.BytesIO(marks._inbox.workbook()))
    assert [row[2:] for row in sheets["Written answers"].values][1:] == [
        ("Two counters.\n(c) Why?", "[1] has gone", "Exercise 1 (c)"),
        ("Explain.", "[1] has gone", "Exercise 3"),
        ("What is fair?", "[1] has gone", "Written 1"),
    ]
    assert [*sheets["Points"].values][1][2:] == ("Exercise 1", "partly right", 1.5, 4, 2)


def test_the_page_shows_points_and_only_what_was_wrong(book, sat):
    teacher = Visitor(marked(book, sat("Ann", "One has gone.")))
    assert "◐ 1½ of 4 ✎" in teacher.text("cl-grades-table")
    assert "Exercise 2 was hardest" in teacher.text("cl-grades-facts")
    teacher.click("Exercises")
    assert "Ann gave (a) red after red: 5/8 " in teacher.text("cl-grades-mistake")
    assert "Ann gave (b) 5 " in teacher.text("cl-grades-mistake")
    teacher.click("Written answers")
    assert teacher.text("cl-grades-card").count("waiting to be marked. One has gone.") == 3


def test_a_diagrams_blanks_are_not_all_named_and_a_wrong_one_is_listed_once(book, sat):
    teacher = Visitor(marked(book, sat("Ann")))
    teacher.click("Exercises")
    assert "to fill in." in teacher.text("cl-grades-card")
    assert "blue after blue" not in teacher.text("cl-grades-card")
    assert teacher.text("cl-grades-mistake").count("Ann gave (a) red after red: 5/8") == 1


def test_a_changed_key_is_noticed_though_the_answer_is_wrong_by_both(sat, tmp_path):
    book = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace('"2 + 2?", 4', '"2 + 2?", 5'))
    today, shown = (marked(book, sat("Ann"), as_shown=each) for each in (False, True))
    assert "these marks, out of 6: Ann from 1.5 to 2.5." in today.problems[0]
    assert totals(today) + totals(shown) == [(2.5, 12, 0), (1.5, 12, 0)]


@pytest.mark.parametrize("as_shown", [False, True])
@pytest.mark.parametrize(
    "event", [("award", "1"), ("mark", "1 right first time"), ("award", "x"), ("write", " ")]
)
def test_a_hand_in_cannot_carry_a_teachers_mark(sat, tmp_path, event, as_shown):
    book = notebook(tmp_path / "mine.ipynb", "Mine", CODE.replace('"2 + 2?", 4', '"2 + 2?", 5'))
    own = sat("Ann")
    items = [e._replace(attempt=e.attempt.then(event[0], e.seen, event[1])) for e in own.items]
    assert totals(marked(book, own._replace(items=items), as_shown=as_shown)) == totals(
        marked(book, own, as_shown=as_shown)
    )


@pytest.mark.parametrize("shares", [[2], [0.6, 0.6], [-1], [float("nan")]])
def test_nor_pieces_that_are_worth_more_than_their_question(book, sat, shares):
    own = sat("Ann")
    attempt, pieces = own.items[0].attempt, [Piece(str(n), e) for n, e in enumerate(shares)]
    events = {name: each._replace(pieces=pieces) for name, each in attempt.events.items()}
    item = own.items[0]._replace(attempt=replace(attempt, events=events))
    marks = marked(book, own._replace(items=(item,)), as_shown=True)
    assert not marks.rows
    assert "damaged" in marks.problems[0]
