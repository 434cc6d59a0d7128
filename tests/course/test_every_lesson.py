"""What every lesson must have."""

import json
from pathlib import Path

import nbformat
import pytest

import cardlab as cl
from cardlab.course import LESSONS, coding_checks, exercises_of
from cardlab.screens.exercises.practice import Exercises
from cardlab.screens.exercises.problem import version
from tests.screens.support import Visitor

ROOT = Path(__file__).parents[2]
HEADINGS = ["Play", "Predict", "Simulate", "Count", "Exercises", "Away from the cards", "Sandbox"]
SEEDS = range(25)
every_lesson = pytest.mark.parametrize("name", LESSONS)


def cells(name):
    return nbformat.read(ROOT / f"notebooks/lessons/{name}.ipynb", as_version=4).cells


@every_lesson
def test_the_notebook_has_the_lessons_shape(name):
    source = "\n".join(cell.source for cell in cells(name))
    assert source.startswith(f"# {LESSONS[name]}")
    places = [source.index(f"## {heading}") for heading in HEADINGS]
    assert places == sorted(places)
    assert f'cl.exercises("{name}")' in source
    tags = {tag for cell in cells(name) for tag in cell.metadata.get("tags", [])}
    assert {"predict", "reveal", "nbval-check-output"} <= tags
    names = list(LESSONS)
    for neighbour in names[max(0, names.index(name) - 1) : names.index(name) + 2]:
        assert neighbour == name or f"({neighbour}.ipynb)" in cells(name)[-1].source
    assert (ROOT / f"docs/teaching/{name}.md").is_file()


@every_lesson
def test_each_exercise_varies_and_marks_itself(name):
    assert len(exercises_of(name)) >= 5
    for place, exercise in enumerate(exercises_of(name)):
        problems = [version(exercise, seed, place) for seed in SEEDS]
        assert len({(each.text, tuple(each.cards)) for each in problems}) >= 5, place
        assert any(each.slips for each in problems), place
        for problem in problems:
            assert problem.hint
            assert problem.solution
            assert problem._mark(str(problem.answer)).verdict == "right", problem
            for slip, response in problem.slips.items():
                mark = problem._mark(str(slip))
                # A slip such as a chance above 1 is turned away before it is marked.
                assert mark == ("wrong", response) or mark.verdict == "unclear", (problem, slip)


@every_lesson
def test_no_solution_is_sent_before_it_is_earned(name):
    visitor = Visitor(Exercises(exercises_of(name), seed=1))
    for place in range(len(exercises_of(name))):
        visitor.click(f"Exercise {place + 1}")
        visitor.click("Hint")
        first_line = visitor.screen.work[place].problem.solution.splitlines()[0]
        assert json.dumps(first_line)[1:-1] not in json.dumps(visitor.description)


def test_a_coding_check_says_what_to_do_and_never_raises():
    assert len(coding_checks()) >= 5
    for name in coding_checks():
        assert "three dots" in repr(cl.check(name, ...))
        assert not cl.check(name, object())
    with pytest.raises(ValueError, match="no coding exercise"):
        cl.check("nothing", 1)
