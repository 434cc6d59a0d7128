"""Marking written answers, with like ones together."""

import json

import pytest

from cardlab.results.term import roster
from cardlab.results.term.page import Gradebook
from cardlab.results.term.works import comment_on
from tests.results.term.realistic import a_term
from tests.results.term.support import WHY, InMemory, empty_book, hand_in, rows, sit_live, student
from tests.screens.support import Visitor, attribute, text_of


def marking(book):
    teacher = Visitor(Gradebook(InMemory(book)))
    teacher.click("Mark words")
    return teacher


def wrote(**answers):
    book = empty_book(*answers)
    return book, [hand_in(book, name, words=words) for name, words in answers.items()]


def cards(teacher):
    found = [each for each in teacher.nodes() if attribute(each, "class") == "cl-words-card"]
    return {text_of(each["children"][0]): each["key"] for each in found}


def control(teacher, answer, which):
    return {"key": f"{cards(teacher)[answer]} {which}"}


def comment(teacher, answer, text):
    for event in ("input", "change"):
        teacher.send(control(teacher, answer, "comment"), event, text)


@pytest.mark.parametrize(
    ("one", "other", "size"),
    [
        ("It's not put back.", "its  NOT putback", 1),
        ("It is 1/2.", "it is 1 / 2", 1),
        ("1/2", "1.2", 2),
        ("1.2", "12", 2),
        ("1 1/2", "11/2", 2),
        ("-1", "1", 2),
        ("P(A')", "P(A)", 2),
        ("a < b", "a > b", 2),
        ("5!", "5", 2),
    ],
)
def test_only_answers_that_say_the_same_share_a_card(one, other, size):
    assert len(cards(marking(wrote(Ann=one, Bo=other)[0]))) == size


def test_with_none_waiting_it_opens_on_a_task_that_has_words():
    book, _ = wrote(Ann="Fewer")
    book.assignments["sums"] = book.assignments["sums"]._replace(questions=(WHY._replace(marks=0),))
    hand_in(book, "Ann", when="2030-02-01 17:00", words="Fewer")
    hand_in(book, "Ann", when="2030-03-05 17:00", task="trees")
    assert list(cards(marking(book))) == ["Fewer"]


def test_a_card_is_marked_once_and_similar_ones_are_neighbours_and_names_are_hidden():
    book, _ = wrote(Ann="One less left", Bo="idk", Cy="one less left!", Di="One is left", Ed="")
    teacher = marking(book)
    assert list(cards(teacher)) == ["One less left", "One is left", "idk"]
    assert "Changed" not in teacher.text("cl-words-card")
    assert "Ann" not in json.dumps(teacher.description)
    for points in (1, 3):
        teacher.click(control(teacher, "One less left", points))
    assert [rows(book)[name][0][1:] for name in ("Ann", "Bo", "Cy")] == [(5, 5), (2, 2), (5, 5)]
    assert "2 of 4 left" in teacher.text("cl-words-side")
    assert list(cards(teacher)) == ["One less left", "One is left", "idk"]
    teacher.click(control(teacher, "One less left", "Clear"))
    assert "4 of 4 left" in teacher.text("cl-words-side")
    teacher.click("Show names")
    assert "Ann" in teacher.text("cl-words-card")


def test_an_answer_that_changes_comes_back_and_takes_no_mark_that_was_meant_for_the_old():
    book = empty_book()
    sit_live(book, 1, "Ann", words="First")
    teacher = marking(book)
    teacher.click(control(teacher, "First", 3))
    late = control(teacher, "First", 2)
    sit_live(book, 1, "Ann", words="Second")
    teacher.click(late)
    # The focus must not move to it, or the next key would mark it unread.
    assert "data-focus" not in json.dumps(teacher.nodes("cl-words"))
    assert "just been changed" in teacher.text("cl-problem")
    assert "Changed since you marked it" in teacher.text("cl-words-card")
    assert (list(cards(teacher)), rows(book)["Ann"][0][1:]) == (["Second"], (2, 2))


def test_a_name_in_a_comment_reaches_nobody_else_and_goes_with_its_student():
    book, works = wrote(Amara="Same", Ben="same", Cy="Other")
    teacher = marking(book)
    comment(teacher, "Same", "Say why\nSee me, Amara")
    assert [comment_on(book, [w], WHY) for w in works] == ["Say why\nSee me, Amara", "Say why", ""]
    comment(teacher, "Other", "like amara's\nA slip")
    teacher.click("Delete “A slip”")
    assert [each.text for each in book.comments.values()] == ["Say why", "like amara's"]
    roster.delete_student(book, student(book, "Amara"))
    assert [each.text for each in book.comments.values()] == ["Say why"]


def test_written_parts_and_asks_are_marked_in_turn_until_nothing_is_waiting(tmp_path):
    book = a_term(tmp_path, size=3)
    teacher = marking(book)
    assert "One mark for not put back" in teacher.text("cl-words-side")
    for end in ("Next question", "No other question is waiting."):
        for answer in cards(teacher):
            teacher.click(control(teacher, answer, 2))
        assert teacher.text("cl-words-end") == end
        if end == "Next question":
            teacher.click(end)
    assert not any(each.waiting for each in book.submissions.values())


def test_with_nothing_left_it_opens_where_words_were_marked():
    book, _ = wrote(Ann="Because.")
    hand_in(book, "Ann", task="trees", when="2030-03-05 17:00")
    teacher = marking(book)
    teacher.click(control(teacher, "Because.", 2))
    assert list(cards(marking(book))) == ["Because."]
