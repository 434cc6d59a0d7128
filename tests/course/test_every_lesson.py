"""What every lesson must have."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from numbers import Number
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cardlab as cl
from cardlab.course import COVERS, LESSONS, coding_checks, exercises_of, folder_of, is_plain
from cardlab.hosts.web.page import with_ending
from cardlab.lessons.notebook import as_json, from_json, load
from cardlab.lessons.plain.reading import lesson_from
from cardlab.lessons.reader import read, read_once
from cardlab.questions.problem import digest_of, parts_of, version
from cardlab.screens.questions.exercises import Exercises
from tests.course.shape import lost_screens, shape_faults
from tests.released.stored_support import notebook_of
from tests.screens.support import Visitor, attribute

ROOT = Path(__file__).parents[2]
MOST_WORDS = 110
SEEDS = range(25)
every_lesson = pytest.mark.parametrize("name", LESSONS)


def cells(name):
    return load(notebook_of(name)).cells


@every_lesson
def test_it_has_a_title_exercises_notes_and_a_cover(name):
    lesson = read_once(notebook_of(name))
    assert lesson.title == LESSONS[name]
    titles = [step.title for step in with_ending(lesson, name).parts().steps]
    assert titles[-1] == "Hand in"
    assert exercises_of(name).ids in [r.exercises.ids for r in lesson.shown_screens if r.exercises]
    prose = "\n".join(cell.source for cell in lesson.cells if cell.kind == "markdown")
    headings = re.findall(r"(?m)^## (.*)", prose)
    assert len(set(headings)) == len(headings)
    assert "```" not in prose  # no pictures made of text
    assert not re.search(r"(?m)^\|.*\w.*\| \| \|$", prose)  # no table with blanks to fill in
    assert "[Home](../index.ipynb)" in lesson.cells[-1].source
    assert (folder_of(name) / "notes.md").is_file()
    assert ElementTree.parse(folder_of(name) / "cover.svg").getroot().get("viewBox") == "0 0 120 90"


@every_lesson
def test_it_has_the_shape_of_a_lesson(name):
    lesson = read_once(file := notebook_of(name))
    assert [*lost_screens(lesson)] == []
    assert [*shape_faults(lesson, file)] == []


def test_each_rule_of_shape_can_fail(tmp_path):
    steps = [f"## Read {n}\n\nWords." for n in range(15)]
    text = "\n\n".join(["# Dull", *steps, "## “It is due”", "```ask\ntext: Is it?\n```"])
    dull = lesson_from(text, "ordering-5-dice")
    found = " ".join([*shape_faults(dull, tmp_path), *lost_screens(dull)])
    for words in ("first step", "Under 85%", "in a row", "quotation", "no recap", "17 steps"):
        assert words in found
    assert "ask-3437b36152 has gone" in found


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
            "probability-14-venn",
            (
                "[← Could it be chance?](probability-13-could-it-be-chance.ipynb) · "
                "[Home](../index.ipynb) · [Tree diagrams →](probability-15-trees.ipynb)"
            ),
        ),
        (
            "probability-15-trees",
            "[← Venn diagrams](probability-14-venn.ipynb) · [Home](../index.ipynb)",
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
    assert as_json(from_json(as_json(lesson), name)) == as_json(lesson)


@every_lesson
def test_each_step_is_short(name):
    shown = [c for c in cells(name) if not c.has("notebook-only")]
    prose = "\n".join(cell.source for cell in shown if cell.kind == "markdown")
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
def test_its_tally_fills_as_its_game_is_played(name):
    screens = read(ROOT / f"notebooks/lessons/{name}.ipynb").screens
    followed = {recipe.follows for recipe in screens.values()} - {None}
    tables = {id_ for id_, r in screens.items() if r.kind == "play" and "tally" in id_}
    assert followed <= tables
    for table in (screens[each](1) for each in tables):
        while not table.state.over:
            table.session.play(table.state.moves()[-1])
        assert table.counts.total() > 0


def test_every_notebook_has_a_folder_and_a_number_of_its_own():
    assert {each.stem for each in ROOT.glob("notebooks/lessons/*.*")} == set(COVERS)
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


def is_typed(problem):
    """Whether it has one answer, which is a number or a choice. Each kind has tests of its own."""
    return not problem.parts and isinstance(problem.answer, str | Number | cl.Card)


@every_lesson
def test_each_exercise_varies_and_marks_itself(name):
    assert len(exercises_of(name)) >= 5
    for place, exercise in enumerate(exercises_of(name)):
        problems = [version(exercise, seed, place) for seed in SEEDS]
        assert len(set(map(digest_of, problems))) >= 5, place
        assert not is_typed(problems[0]) or any(each.slips for each in problems), place
        for problem in problems:
            for part in parts_of(problem).values():
                assert part.solution or problem.solution
        for problem in filter(is_typed, problems):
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
        for part in parts_of(problem).values():
            assert part._kind.written_share or part.mark(part._kind.right).verdict == "right", (
                problem
            )
        if problem.choices or not is_typed(problem):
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
        tags = cell.tags
        mark = "".join(re.findall(r'class="cl-after-answer-(\d)"', cell.source))
        return mark or ("r" if "reveal" in tags else "P" if "predict" in tags else ".")

    shape = "".join(map(letter, cells(name)))
    marked = r"\.+(P[r.]*r1\.*(P[r.]*r2\.*(P[r.]*r3\.*)?)?)?"
    assert is_plain(name) or re.fullmatch(marked, shape)


@every_lesson
def test_no_solution_is_sent_before_it_is_earned(name):
    visitor = Visitor(Exercises(exercises_of(name), seed=1))
    for place in range(len(exercises_of(name))):
        visitor.click(f"Exercise {place + 1}")
        visitor.click("Hint")
        for part in parts_of(visitor.screen.current(place).problem).values():
            for first_line in str(part.solution or "").splitlines()[:1]:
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
