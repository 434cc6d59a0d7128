"""A class and the marks page refuse questions that would be different when they are marked."""

import pytest

from cardlab.lessons.reader import read, read_once
from cardlab.lessons.repeatable import Unrepeatable
from cardlab.results.hand_in import write_file
from cardlab.results.marking.page import MarksPage
from tests.cli.servers import write_notebook
from tests.results.marking.support import hand_in

START = "import random\nimport cardlab as cl\nask = lambda n: cl.Problem(f'Twice {n}?', 2)\n"


def written(folder, code):
    write_notebook(folder / "mine.ipynb", START + code)
    return folder / "mine.ipynb"


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("cl.exercises([lambda rng: ask(random.randint(1, 6))])", "rng.randint"),
        ("random.seed(1)\ncl.exercises([lambda rng: ask(random.randint(1, 6))])", "rng.randint"),
        ("cl.exercises([ask(random.random())])", "random.seed"),
        ("cl.exercises([cl.Problem('Twice what?', random.random())])", "random.seed"),
        ("cl.ask(f'Twice {random.random()}?')", "random.seed"),
        ("cl.exercises([lambda rng: ask(rng.choice(list({'heads', 'tails'})))])", "sorted"),
    ],
)
def test_a_question_left_to_chance_is_refused(code, advice, tmp_path):
    with pytest.raises(Unrepeatable, match=f"mine.ipynb, the question .Twice .*{advice}"):
        read_once(written(tmp_path, code))


def test_chance_is_allowed_wherever_it_changes_no_question(tmp_path):
    code = """print(random.random())
random.seed(1)
cl.exercises([ask(random.random()), lambda rng: ask(rng.randint(1, 6))])"""
    assert len(read_once(written(tmp_path, code)).screens) == 1


def test_the_marks_page_gives_the_cause_and_no_marks(tmp_path):
    file = written(tmp_path, "cl.exercises([lambda rng: ask(random.random())], id='twice')")
    work = hand_in(read(file), "Ada", lambda exercise: ["right"], file=file.name)
    marks = MarksPage([write_file(work)], [file])
    assert "different each time" in str(marks.describe())
