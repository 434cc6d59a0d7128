"""What every notebook must do: its links lead somewhere, and its figures are right.

A Markdown cell's "figures" metadata maps each figure in its prose to the Python that computes it.
"""

import re
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest

import cardlab as cl
from cardlab.lessons.notebook import file_for
from cardlab.text.numbers import half_up

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(p for p in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)
PAGES = [*NOTEBOOKS, *(each.with_suffix(".ipynb") for each in FOLDER.glob("lessons/*.md"))]
every_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: path.relative_to(FOLDER).as_posix()
)

NUMBER = r"\d{1,3}(?:,\d{3})+|\d+"
FIGURE = re.compile(rf"(?<![\w.])(?:{NUMBER})(?:(?:/| in | out of )(?:{NUMBER})|\.\d+%?|%)?")
SMALL = 52  # a whole number up to this is a count of cards or players, not a result


def figures_in(prose):
    prose = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", prose.replace("{,}", ","))
    prose = re.sub(r"\]\([^)]*\)|`[^`]*`|\(20\d\d\)", "", prose.replace(r"\%", "%"))
    found = FIGURE.findall(prose)
    return {each for each in found if not each.isdecimal() or int(each) > SMALL}


def agrees(figure, value):
    """Whether a value is this figure, to as many places as the figure has."""
    text = re.sub(" in | out of ", "/", figure.replace(",", ""))
    if "/" in text:
        if re.match("1 in ", figure) and Fraction(text) != value:
            return half_up(1 / value) == Fraction(text).denominator
        return Fraction(text) == value
    scaled = value * (100 if text.endswith("%") else 1)
    text = text.removesuffix("%")
    return half_up(abs(scaled), len(text.partition(".")[2])) == Fraction(text)


def test_the_figure_check_can_fail():
    prose = r"Deal 4 cards: 17,550 hands, $\frac{1}{3}$ or 33% or 0.33, 1 in 694. `0.5` Q1P"
    assert figures_in(prose) == {"17,550", "1/3", "33%", "0.33", "1 in 694"}
    assert all(agrees(each, Fraction(1, 3)) for each in ("1/3", "2 in 6", "33%", "0.333"))
    assert not any(agrees(each, Fraction(1, 3)) for each in ("1/4", "1 in 4", "34%", "0.334"))
    assert (agrees("31.3%", 5 / 16), agrees("31.2%", 5 / 16)) == (True, False)


@every_notebook
@pytest.mark.usefixtures("own_registry")
def test_every_figure_in_the_prose_is_computed(path):
    cells = nbformat.read(path, as_version=4).cells
    scope = {"__name__": __name__}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
    exec("import math, itertools; import cardlab as cl; from fractions import Fraction", scope)
    for cell in cells:
        if cell.cell_type == "markdown":
            computed = cell.metadata.get("figures", {})
            assert figures_in(cell.source) <= set(computed), cell.source
            for figure, code in computed.items():
                assert agrees(figure, value := eval(code, scope)), f"{figure} is really {value}"


@every_notebook
def test_links_lead_somewhere_and_one_leads_home(path):
    prose = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    targets = [(path.parent / link).resolve() for link in re.findall(r"\]\((\S+\.ipynb)\)", prose)]
    assert [target for target in targets if not file_for(target).is_file()] == []
    assert path.name == "index.ipynb" or FOLDER / "index.ipynb" in targets


@every_notebook
def test_a_hidden_cell_has_a_prediction_above_it(path):
    tags = [cell.metadata.get("tags", []) for cell in nbformat.read(path, as_version=4).cells]
    gated = [each for each in tags if {"predict", "reveal"} & set(each)]
    assert not gated or "reveal" not in gated[0]
    assert not gated or "reveal" in gated[-1]


def test_the_home_page_links_to_every_notebook():
    links = set(re.findall(r'href="([^"#]+)"', cl.home()._repr_html_()))
    shipped = {path.relative_to(FOLDER).as_posix() for path in PAGES}
    assert links == shipped - {"index.ipynb", "play.ipynb"}
