"""The bank's labels, and mixing its exercises with others."""

import pytest

import cardlab as cl
from cardlab.api._questions import listed_exercises
from cardlab.course import LESSONS, exercises_of
from cardlab.course.bank import LEVELS, SKILLS, stored_as
from cardlab.questions.attempt import Attempt
from cardlab.questions.scoring import as_seen, score

MINE = cl.Problem("Half of one?", 0.5)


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
