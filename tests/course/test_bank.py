"""The bank's labels, and mixing its exercises with others."""

import json
from random import Random

import pytest

import cardlab as cl
from cardlab.api._questions import listed_exercises
from cardlab.course import LESSONS, exercises_of
from cardlab.course.bank import LEVELS, SKILLS, stored_as
from cardlab.course.browsing.page import BankPage
from cardlab.questions.attempt import Attempt
from cardlab.questions.kinds.fill_in import FillIn
from cardlab.questions.scoring import as_seen, score
from tests.screens.support import Visitor

MINE = cl.Problem("Half of one?", 0.5)
BACK = "← Back to the bank"


def mix(*given, by_place=False):
    return listed_exercises(given, by_place=by_place)


def test_every_exercise_has_an_id_a_title_a_skill_and_a_level():
    every = cl.bank()
    assert len({each.title for each in every}) == len(every) >= 98
    assert {each.skill for each in every} == set(SKILLS)
    assert {each.level for each in every} == set(LEVELS)
    assert {skill.lesson for skill in SKILLS.values()} <= set(LESSONS)
    assert not {each.id for each in every} & set(SKILLS)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_exercises_ask_the_same_in_a_mix(lesson):
    alone, mixed = exercises_of(lesson), mix(MINE, lesson, by_place=True)
    assert len(mixed) == len(alone) + 1
    for place, name in enumerate(alone.ids):
        assert mixed.version(place + 1, 7).text == alone.version(place, 7).text
        assert stored_as(lesson, name) is stored_as("any", mixed.ids[place + 1]) is mixed[place + 1]


def test_one_exercise_may_be_set_twice_with_other_numbers():
    twice = mix("pets", [MINE, "Pets"])
    assert twice.ids[::2] == ["bank/pets", "bank/pets-2"]
    assert twice.version(0, 1).text == mix("pets").version(0, 1).text != twice.version(2, 1).text
    assert stored_as(twice.id, twice.ids[2]) is twice[0]


def test_a_teachers_function_is_not_taken_for_the_banks():
    def pets(rng):
        return MINE

    both = mix(pets, "pets")
    assert [stored_as(both.id, name) for name in both.ids] == [None, both[1]]


def test_rewording_loses_no_work_on_a_built_in_exercise():
    chosen = mix("pets", MINE)
    for place, points in enumerate([1, 0]):
        problem = chosen.version(place, 1)
        seen = as_seen(cl.Problem("It had 3 other words.", 0), 1)
        attempt = Attempt().then("try", seen, str(problem.answer), "right")
        assert score(chosen.marked(place, attempt)).points == points


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: cl.bank(skill="tres"), "Choose from chances, venn, .*trees"),
        (lambda: cl.bank(level=4), "1, 2 or 3"),
        (lambda: cl.bank(level=True), "1, 2 or 3"),
        (lambda: mix("put-bak"), 'Did you mean "put-back"'),
        (lambda: mix("probability-33"), "no lesson called"),
        (lambda: mix("trees"), r'cl.bank\(skill="trees"\)'),
    ],
)
def test_bad_values_are_refused_with_what_to_write(call, said):
    with pytest.raises(cl.Refusal, match=said):
        call()


def press(teacher, *keys):
    for key in keys:
        teacher.send(next(n for n in teacher.offering("click") if n["key"] == key), "click")
        assert not teacher.screen.problem
    return json.dumps(teacher.screen.describe()["root"], ensure_ascii=False)


def test_a_teacher_ticks_reorders_and_uses_exercises():
    teacher = Visitor(BankPage(cl.bank()))
    assert "3 questions, 3 marks" in press(teacher, "tick pets", "tick due", "tick raffle")
    press(teacher, "Move up raffle", "Move up pets", "Remove due")
    again = Visitor(BankPage(cl.bank()))
    again.screen.restore(teacher.screen.keep())
    again = Visitor(again.screen)
    assert r"cl.exercises([\"pets\", \"raffle\"], test=True)" in press(again, "Python")
    assert press(again, BACK, "Test papers").count("raffle sells") == 2
    assert press(again, BACK, "Worksheet").count("raffle sells") == 1
    assert "Finish the test" in press(again, BACK, "Try as a test")
    assert "Hint" in press(again, BACK, "Try as practice")


def test_a_search_finds_titles_and_skills():
    teacher = Visitor(BankPage(cl.bank()))
    teacher.send(teacher.offering("input")[0], "input", " VENN  dog")
    assert "tick pets" in press(teacher)
    assert "tick neither" not in press(teacher)


def test_every_sample_is_drawn_and_has_its_answer_only_on_request():
    for each in cl.bank():
        teacher = Visitor(BankPage([each]))
        assert "cl-worked" not in press(teacher, f"sample {each.id}")
        assert "cl-worked" in press(teacher, "answer")


@pytest.mark.parametrize("exercise", cl.bank(skill="trees"), ids=lambda each: each.id)
def test_any_blank_in_a_tree_can_be_wrong(exercise):
    problem = exercise(Random(0))
    for part in (problem, *problem.parts.values()):
        if isinstance(part._kind, FillIn):
            assert part.mark(dict.fromkeys(part.blanks, "0")).verdict == "wrong"
