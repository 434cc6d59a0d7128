"""A notebook is read by running it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import nbclient
import nbformat
import pytest

import cardlab as cl
from cardlab.lessons.cells import Printed
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import experiments_in, read
from cardlab.screens.explorers.experiment import Experiment
from cardlab.text.refusal import Refusal
from tests.lessons.support import notebook

START = "import cardlab as cl\n[card] = cl.random_cards(cl.CUBE, 1)"
KING = "cl.experiment(card.face == 'K')"
SUMS = """
def add(rng): return cl.Problem(f"{rng.random()} plus?", 1)
def take(rng): return cl.Problem(f"{rng.random()} minus?", 1)
plain = cl.Problem("One?", 1)
"""
either_way = pytest.mark.parametrize("runner", [None, PlainPython])


@pytest.fixture
def run(tmp_path):
    return lambda *cells, runner=None: read(notebook(tmp_path / "a.ipynb", START, *cells), runner)


def outputs(page):
    return list(page.cells[-1].outputs)


@either_way
def test_a_bare_expression_is_run_and_an_assigned_screen_is_found(run, runner):
    page = run(
        "cards = list(cl.CUBE.cards('J1R J2R Q1R'))\nking = cl.CUBE.card('K1R')",
        "cards.append(king)",
        "w = cl.experiment(cl.random_cards(cards, 1)[0].face == 'K')",
        "# Later",
        "w",
        runner=runner,
    )
    [screen] = page.screens.values()
    assert cl.P(screen.asked.question) == Fraction(1, 4)
    assert [cell.screens for cell in page.cells[-3:]] == [[], [], [screen]]


def test_magics_work(run):
    page = run("%time x = 6", "%%capture\nprint('hidden')\ny = 7", "%precision 2\nx / y")
    assert outputs(page)[0].data == {"text/plain": "0.86"}


def test_figures_are_outputs(run):
    page = run("%matplotlib inline\nimport matplotlib.pyplot as plt", "plt.plot([1, 2]);")
    assert [each.data["image/png"][:5] for each in outputs(page)] == ["iVBOR"]


@either_way
def test_outputs_keep_their_order(run, runner):
    page = run(f"print(1, 2)\ndisplay(cl.CUBE)\ndisplay({KING})\n'quiet';  # é", runner=runner)
    printed, deck, screen = outputs(page)
    assert printed == Printed("1 2\n")
    assert deck.data["text/html"] == cl.CUBE._repr_html_()
    assert screen.kind == "experiment"


@either_way
def test_screens_in_loops_and_boxes_are_found_and_not_made(run, runner, monkeypatch):
    monkeypatch.setattr(Experiment, "__init__", None)
    page = run(
        "from ipywidgets import HBox, VBox",
        "VBox([HBox([cl.experiment(card.number >= n)]) for n in (2, 3)])",
        runner=runner,
    )
    assert [cl.P(each.asked.question) * 3 for each in outputs(page)] == [2, 1]


def test_a_cell_can_use_what_a_call_returned(run):
    page = run("w = cl.play('triads', seed=4)\nw.layout.width = '50%'\nprint(w.state.seed)")
    assert outputs(page) == [Printed("4\n")]


def test_each_reader_gets_a_fresh_screen(run):
    page = run(SUMS, KING, "cl.exercises(add)", "cl.exercises(take, seed=1)")
    experiment, free, fixed = page.screens.values()
    assert experiment().seed != experiment().seed
    assert experiment(5).seed == 5
    assert free().describe() != free().describe()
    assert free(5).describe() == free(5).describe()
    assert fixed(5).describe() == fixed(6).describe()


def test_a_screen_has_its_arguments_as_they_were(run):
    page = run(
        "cards = list(cl.CUBE)[:4]\ncl.order_explorer('suit', iter(cards), seed=1)",
        "cl.order_explorer('suit', cards, seed=1)\ncards.clear()",
    )
    first, second = page.screens.values()
    assert first().describe() == first().describe() == second().describe()


def test_ids_and_versions_survive_reordering_and_rewording(run):
    def versions(page):
        [sums] = [each.exercises for each in page.screens.values() if each.exercises]
        return {name: sums.version(place, 5) for place, name in enumerate(sums.ids)}

    ask = "cl.experiment(king, title='A King?')"
    one = run(SUMS, "king = card.face == 'K'", ask, "cl.play()", "cl.exercises([add, take, plain])")
    other = run(
        "# New words",
        SUMS,
        "cl.exercises([plain, take, add])",
        "cl.play()",
        "king = (card.face == 'K').named('a King')",
        ask,
    )
    assert one.screens.keys() == other.screens.keys()
    assert versions(one) == versions(other)
    assert {"add", "take"} < versions(one).keys()


def test_repeated_ids(run):
    first, second = run(KING, KING).screens
    assert second == f"{first}-2"
    with pytest.raises(Refusal, match=r"cell 3.*Two screens have the id"):
        run(*["cl.experiment(card.face == 'K', id='mine')"] * 2)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("def (", "SyntaxError"),
        ("%nothing", "not found"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "Nobody"),
        ("cl.experiment(3)", "any cards"),
    ],
)
def test_a_failing_cell_is_named_and_all_is_put_back(run, cell, said):
    before = Path.cwd(), sys.stdout, list(sys.path), sys.modules["__main__"]
    with pytest.raises(Refusal, match=f"a.ipynb stopped at cell 2.*{said}"):
        run(cell)
    assert (Path.cwd(), sys.stdout, sys.path, sys.modules["__main__"]) == before


def test_a_file_that_is_no_notebook(tmp_path):
    with pytest.raises(Refusal, match="cannot be opened"):
        read(tmp_path / "a.ipynb")
    (tmp_path / "a.ipynb").write_text("[]")
    with pytest.raises(Refusal, match="not a notebook"):
        read(tmp_path / "a.ipynb")


def test_each_notebook_has_its_own_folder_even_in_a_thread(tmp_path):
    for name in ("one", "two"):
        cell = "import beside\nprint(beside.NAME, open('beside.py').read()[:4])"
        path = notebook(tmp_path / name / "a.ipynb", cell)
        path.with_name("beside.py").write_text(f"NAME = {name!r}")
        with ThreadPoolExecutor(1) as thread:
            assert outputs(thread.submit(read, path).result()) == [Printed(f"{name} NAME\n")]


def test_it_works_without_ipython(tmp_path):
    path = notebook(tmp_path / "a.ipynb", START, KING, "cl.play().state")
    script = (
        "import pathlib, sys\n"
        "sys.modules.update(IPython=None, ipywidgets=None, anywidget=None)\n"
        "from cardlab.lessons.reader import read\n"
        "assert len(read(pathlib.Path(sys.argv[1])).screens) == 2"
    )
    subprocess.run([sys.executable, "-c", script, path], check=True)


def test_a_running_kernel_is_left_as_it_was(tmp_path):
    cell = f"import ipywidgets\n%time x = 2\ndisplay(x)\nipywidgets.VBox([{KING}])"
    inner = notebook(tmp_path / "a.ipynb", START, cell)
    path = notebook(
        tmp_path / "host.ipynb",
        "import pathlib\nfrom cardlab.lessons.reader import read\nx = 1",
        f"page = read(pathlib.Path({str(inner)!r}))",
        "import cardlab as cl\ndisplay((x, len(page.shown_screens)))\ncl.print_deck()",
    )
    _, reading, after = nbclient.execute(nbformat.read(path, as_version=4)).cells
    assert reading.outputs == []
    assert after.outputs[0].data["text/plain"] == "(1, 1)"
    assert "application/vnd.jupyter.widget-view+json" in after.outputs[1].data


def test_a_shipped_lesson():
    asked = experiments_in(NOTEBOOKS / "lessons" / "probability-1-outcomes.ipynb")
    assert Fraction(5, 9) in [cl.P(each.question) for each in asked.values()]
