"""Practise my mistakes: what comes back, and when."""

import json
import re
from datetime import date, timedelta

import pytest

import cardlab as cl
from cardlab.api._questions import listed_exercises
from cardlab.results.practice.from_browser import BrowserPractice
from cardlab.results.practice.schedule import went_well
from cardlab.screens.questions.exercises import Exercises
from tests.screens.questions.support import Student

MONDAY = date(2031, 1, 6)
MINE = cl.Problem("What is half of one?", 0.5)


def begun(*exercises, **settings):
    given = exercises[0] if exercises[0] == "probability-5" else exercises
    return Student(Exercises(listed_exercises(given, by_place=False), 3, **settings))


def answer(student, right):
    screen = getattr(student.screen, "inner", student.screen)
    text = str(screen.current(screen.place).problem.answer) if right else "0.987"
    student.send(student.offering("submit")[0], "submit", {"answer": text})


def words(student):
    return json.dumps(student.screen.describe()["root"], ensure_ascii=False)


def visit(sets, day=0, before=None, page="own/unit.ipynb"):
    """The page on a later day, with what it kept `before`. `sets` may have kept work itself."""
    screen = BrowserPractice()
    if before:
        screen.restore(json.loads(json.dumps(before.screen.keep())))
    if isinstance(sets, list):
        sets = {each.screen.exercises.id: each.screen.keep() for each in sets}
    screens = {name: json.dumps(kept) for name, kept in sets.items()}
    pages = [{"page": page, "title": "Unit 4", "link": "/unit", "screens": screens}]
    told = {"today": str(MONDAY + timedelta(day)), "keeps": True, "pages": pages}
    student = Student(screen)
    student.send(student.offering("visit")[0], "visit", json.dumps(told))
    assert not screen.problem
    return Student(screen)


def due(student):
    return [each.id for each in student.screen.inner.exercises] if student.screen.inner else []


@pytest.fixture
def lesson():
    student = begun("probability-5")
    answer(student, right=False)
    answer(student, right=True)
    student.screen.open(1)
    student = Student(student.screen)
    answer(student, right=True)
    return student


def test_a_mistake_comes_back_at_growing_gaps_with_new_numbers_until_it_is_learnt(lesson):
    page, texts, asked = None, [lesson.screen.current(0).problem.text], []
    for day in range(20):
        page = visit([lesson], day, page)
        if due(page):
            assert due(page) == ["put-back"]
            asked.append(day)
            texts.append(page.screen.inner.current(0).problem.text)
            answer(page, right=day != 3)
    assert asked == [0, 3, 4, 7, 14]
    assert len(set(texts)) == len(texts)
    assert "Nothing to practise: you have got the hang" in words(page)
    assert len(json.dumps(page.screen.keep())) < 1500

    test = begun("put-back", test=True)
    test.screen.end_test()
    assert due(visit([lesson, test], 21, page)) == ["put-back"]


def test_a_reload_carries_on_and_a_skill_fills(lesson):
    page = visit([lesson])
    assert "0% full" in words(page)
    assert not re.search(r"[\d¼½¾] mark", words(page))
    answer(page, right=True)
    page = visit([lesson], 0, page)
    assert page.screen.inner.current(0).right
    assert "33% full" in words(page)
    assert "Come back in 3 days" in words(page)


def test_a_wrong_clock_does_not_put_it_off_for_years(lesson):
    page = visit([lesson], 4000)
    answer(page, right=True)
    assert due(visit([lesson], 1, page)) == ["put-back"]


def test_a_hint_counts_and_a_prediction_does_not():
    helped, guessed = begun("pets"), begun("neither", predict=True)
    helped.screen._help()
    answer(guessed, right=False)
    assert due(visit([helped, guessed])) == ["pets"]


def test_nothing_depends_on_a_test_until_it_ends():
    pages = []
    for right in (True, False):
        test = begun("pets", MINE, test=True)
        test.write("", str(test.screen.current(0).problem.answer) if right else "0.987")
        pages.append(words(visit([test])))
    assert pages[0] == pages[1]
    assert "Nothing to practise yet" in pages[0]
    assert "Practise my mistakes" not in words(test)
    test.screen.end_test()
    assert "Practise my mistakes" in words(test)
    page = visit([test])
    assert due(page) == ["pets"]
    assert "What is half of one?" in words(page)
    assert '"href": "/unit"' in words(page)
    page.send(next(n for n in page.offering("click") if n["key"].startswith("own-")), "click")
    assert "half of one" not in words(visit([test], 1, page))


def test_many_mistakes_come_a_few_at_a_time():
    averages = ("one-card", "score-sheet", "spread", "house-rules", "many-rounds", "raffle")
    waits = ("average-wait", "still-waiting", "soon-enough", "finish-the-set", "ruin")
    test = begun(*averages, *waits, test=True)
    test.screen.end_test()
    page = visit([test])
    assert len(due(page)) == 6
    for place in range(6):
        page.screen.inner.open(place)
        answer(Student(page.screen), right=True)
    page = Student(page.screen)
    page.send(next(n for n in page.offering("click") if n["key"] == "Practise 5 more"), "click")
    assert len(due(page)) == 11
    assert not page.screen.inner.current(page.screen.inner.place).done


def test_old_and_damaged_work_is_read_or_passed_over():
    old = [3, "who_wins", {"tied_pairs": [[0, "digest", [["try", "999"]], 0]]}]
    sets = {"ordering-1-rankings": old, "exercises-1": {"seed": "1", "attempts": 4}, "game": [1]}
    assert due(visit(sets, page="lessons/ordering-1-rankings.ipynb")) == ["tied-duels"]


def test_a_guess_that_a_release_kept_is_no_mistake():
    guess = begun(MINE)
    answer(guess, right=False)
    assert "half of one" in words(visit({"exercises-1": guess.screen.keep()}))
    assert "half of one" not in words(visit({"cardlab/front-seat": guess.screen.keep()}))


def test_every_exercise_can_be_put_right_with_no_teacher():
    for exercise in cl.bank():
        test = begun(exercise, test=True)
        test.screen.end_test()
        inner = visit([test]).screen.inner
        for name, part in inner.current(0).parts.items():
            assert not part._kind.written_share
            inner._answer(part._kind.right, name)
        assert went_well(inner.attempt(0)), exercise
