"""What every lesson must have."""

import json
import re
from fractions import Fraction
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
            assert problem.mark(str(problem.answer)).verdict == "right", problem
            for slip, response in problem.slips.items():
                mark = problem.mark(str(slip))
                # A slip such as a chance above 1 is turned away before it is marked.
                assert mark == ("wrong", response) or mark.verdict == "unclear", (problem, slip)


def as_typed(value):
    """A value exactly, and as a decimal and a percentage to two, three and four figures."""
    yield str(value)
    for figures in (2, 3, 4) if Fraction(value).denominator > 1 else ():
        yield f"{float(value):#.{figures}g}"
        if 0 < value < 1:
            yield f"{float(100 * value):#.{figures}g}".rstrip(".") + "%"


@every_lesson
@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 300), marks=pytest.mark.full)])
def test_no_right_answer_is_taken_for_a_slip_nor_a_slip_for_right(name, seeds):
    exercises = exercises_of(name)
    for problem in (exercises.version(n, seed) for n in range(len(exercises)) for seed in seeds):
        assert problem.mark(problem._shown_answer).verdict == "right", problem
        if problem.choices:
            continue
        verdicts = [problem.mark(typed).verdict for typed in as_typed(problem.answer)]
        assert "wrong" not in verdicts, problem
        assert verdicts[-1] == "right", problem
        for typed in (typed for slip in problem.slips for typed in as_typed(slip)):
            exactly_right = Fraction(typed.replace("%", "e-2")) == problem.answer
            assert exactly_right or problem.mark(typed).verdict != "right", (problem, typed)


@every_lesson
def test_the_answers_that_the_app_hides_are_marked_for_jupyterlab(name):
    """exercises.css covers the cells between an open prediction and the next mark."""

    def letter(cell):
        tags = cell.metadata.get("tags", [])
        mark = "".join(re.findall(r'class="cl-after-answer-(\d)"', cell.source))
        return mark or ("r" if "reveal" in tags else "P" if "predict" in tags else ".")

    shape = "".join(map(letter, cells(name)))
    assert re.fullmatch(r"\.+P[r.]*r1\.*(P[r.]*r2\.*(P[r.]*r3\.*)?)?", shape)


@every_lesson
def test_no_solution_is_sent_before_it_is_earned(name):
    visitor = Visitor(Exercises(exercises_of(name), seed=1))
    for place in range(len(exercises_of(name))):
        visitor.click(f"Exercise {place + 1}")
        visitor.click("Hint")
        first_line = visitor.screen.work[place].problem.solution.splitlines()[0]
        assert json.dumps(first_line)[1:-1] not in json.dumps(visitor.description)


def test_a_function_may_say_no_by_returning_nothing():
    def only_true(card):
        return True if card.face == "J" or card.suit == "R" else None

    assert cl.check("jack-or-rock", only_true)
    assert "leaves out" in repr(cl.check("jack-or-rock", lambda card: card.face == "J" or None))
    assert "gives nothing back" in repr(cl.check("jack-or-rock", lambda card: None))


def test_a_coding_check_says_what_to_do_and_never_raises():
    assert len(coding_checks()) >= 5
    for name in coding_checks():
        assert "three dots" in repr(cl.check(name, ...))
        assert not cl.check(name, object())
    with pytest.raises(ValueError, match="no coding exercise"):
        cl.check("nothing", 1)
