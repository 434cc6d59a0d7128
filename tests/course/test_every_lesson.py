"""What every lesson must have."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest

import cardlab as cl
from cardlab.course import COVERS, LESSONS, coding_checks, exercises_of, module_of
from cardlab.lessons.notebook import as_json, from_json, load
from cardlab.lessons.reader import read
from cardlab.questions.problem import version
from cardlab.screens.questions.exercises import Exercises
from tests.screens.support import Visitor, attribute

ROOT = Path(__file__).parents[2]
ENDING = ["Exercises", "Away from the cards", "Sandbox", "Hand in"]
MOST_WORDS, MOST_STEPS = 110, 15
SEEDS = range(25)
every_lesson = pytest.mark.parametrize("name", LESSONS)


def cells(name):
    return nbformat.read(ROOT / f"notebooks/lessons/{name}.ipynb", as_version=4).cells


@every_lesson
def test_the_notebook_has_the_lessons_shape(name):
    source = "\n".join(cell.source for cell in cells(name))
    assert source.startswith(f"# {LESSONS[name]}\n")
    headings = re.findall(r"(?m)^## (.*)", source)
    assert {"Play", "Predict"} <= set(headings)
    assert [each for each in headings if each in ENDING] == ENDING
    assert len(set(headings)) == len(headings) <= MOST_STEPS
    assert 1 <= source.count("cl.ask(") <= 2
    assert source.count("cl.play(") == source.count("extras=[") == 1
    assert "```" not in source  # no pictures made of text
    assert not re.search(r"(?m)^\|.*\w.*\| \| \|$", source)  # no table with blanks to fill in
    assert f'cl.exercises("{name}")' in source
    tags = {tag for cell in cells(name) for tag in cell.metadata.get("tags", [])}
    assert {"predict", "reveal", "nbval-check-output"} <= tags
    assert cells(name)[-1].metadata["tags"] == ["navigation", "neighbours"]
    assert (Path(module_of(name).__file__).with_name("notes.md")).is_file()


@pytest.mark.parametrize(
    ("name", "footer"),
    [
        (
            "probability-1-outcomes",
            "[Home](../index.ipynb) · [Chance in the long run →](probability-2-long-run.ipynb)",
        ),
        (
            "ordering-1-rankings",
            "[Home](../index.ipynb) · [Circles →](ordering-2-circles.ipynb)",
        ),
        (
            "ordering-5-dice",
            "[← Things that cannot be compared](ordering-4-partial.ipynb) · [Home](../index.ipynb)",
        ),
    ],
)
def test_its_footer_follows_the_courses_order_and_is_made_only_once(name, footer):
    lesson = load(ROOT / f"notebooks/lessons/{name}.ipynb")
    assert lesson.cells[-1].source == footer
    assert from_json(as_json(lesson), name) == lesson


@every_lesson
def test_each_step_is_short(name):
    shown = [c for c in cells(name) if "notebook-only" not in c.metadata.get("tags", [])]
    prose = "\n".join(cell.source for cell in shown if cell.cell_type == "markdown")
    for step in prose.split("\n## "):
        words = re.findall(r"[A-Za-z’]{2,}", re.sub(r"\$[^$]+\$|<[^>]+>", "", step))
        assert len(words) <= MOST_WORDS


@every_lesson
def test_every_deal_is_described_in_plain_words(name):
    for recipe in read(ROOT / f"notebooks/lessons/{name}.ipynb").screens.values():
        if recipe.kind == "experiment":
            visitor = Visitor(recipe(1))
            [form] = visitor.offering("submit")
            picks = [attribute(n, "value") for n in visitor.nodes() if n["tag"] == "option"]
            visitor.send(form, "submit", {"prediction": "1/2", "pick": picks and picks[-1]})
            for _ in range(5):
                visitor.click(visitor.enabled("cl-lab-buttons")[0])
                assert (said := visitor.text("cl-lab-deal"))
                assert not re.search(r"[()≤≥<>=_]|smallest of|largest of", said), said


@every_lesson
def test_its_tally_fills_as_its_game_is_played_and_is_used_later(name):
    screens = read(ROOT / f"notebooks/lessons/{name}.ipynb").screens
    followed = {recipe.follows for recipe in screens.values()} - {None}
    assert followed == {id_ for id_, r in screens.items() if r.kind == "play" and "tally" in id_}
    for table in (screens[each](1) for each in followed):
        while not table.state.over:
            table.session.play(table.state.moves()[-1])
        assert table.counts.total() > 0


def test_every_notebook_has_a_folder_and_a_number_of_its_own():
    assert {each.stem for each in ROOT.glob("notebooks/lessons/*.ipynb")} == set(COVERS)
    assert sorted(each.number for each in COVERS.values()) == list(range(1, len(COVERS) + 1))
    assert [each.place for each in COVERS.values() if each.course == "ordering"] == [1, 2, 3, 4, 5]
    assert next(iter(COVERS)) == "probability-1-outcomes"


def test_the_home_page_loads_no_lesson_and_the_tallies_no_exercises():
    code = """if True:
        import sys, cardlab
        assert "13. Could it be chance?" in cardlab.home()._repr_html_()
        assert not [name for name in sys.modules if name.startswith("cardlab.course.prob")]
        from cardlab.course.tallies import DUELS
        assert not [name for name in sys.modules if name.endswith((".exercises", "numpy"))]
    """
    subprocess.run([sys.executable, "-c", code], check=True)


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
                assert mark[:2] == ("wrong", response) or mark.verdict == "unclear", (problem, slip)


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
        assert problem.mark(problem._kind.right).verdict == "right", problem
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
        first_line = visitor.screen.current(place).problem.solution.splitlines()[0]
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
