"""A static page is compared with a run on this computer. Pyodide starts once for many pages."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardlab.lessons.contents import NOTEBOOKS, TITLES
from cardlab.lessons.notebook import load
from cardlab.publish.check import Checked, run_here
from cardlab.publish.site import Choices, gather
from cardlab.publish.static.compare import compare
from tests.cli.servers import write_notebook
from tests.static import support

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).with_name("notebooks")
CL = "import cardlab as cl\n"
CLICK = """
from cardlab.ui import Screen, el
class Mine(Screen):
    def draw(self):
        return el("p", "Ready")
    def later(self):
        return ipywidgets.__name__
Mine()"""
PAGES = {
    "imports": [f"import ipywidgets, math\n%matplotlib inline\n{CL}cl.ask('Why?')", "math.pi"],
    "changed": ["rolls = []", "import ipywidgets\nrolls.append(ipywidgets.__name__)", "rolls", "1"],
    "magics": ["!echo hello", "%time y = 1", "y", "import os\nos.system('exit 3') > 0"],
    "overflow": ["import numpy as np", "print(np.arange(47, 53).prod())", "print(np.pi)"],
    "chance": ["import random\nprint(random.random())"],
    "chart-of-chance": [
        "import random, ipywidgets\nx = random.random()\nprint(x)",
        "ipywidgets.Label(str(x))",
    ],
    "display": ["from IPython.display import display, Math\ndisplay(Math('x'), [*range(40)])"],
    "script": ["from IPython.display import Javascript\nJavascript('element.append(6)')"],
    "backslash": ["print(open('données\\\\dés.csv').read(), open(rf'données\\{1}.csv').read())"],
    "package": ["import icepool\nicepool.d6.mean()"],
    "unused-package": ["import icepool\n1"],
    "question": [f"import ipywidgets\n{CL}cl.ask(ipywidgets.__name__)"],
    "pools": [f"{CL}together = cl.pool\ntogether()"],
    "own-marks": ["def marks(n):\n    return n\nmarks(3)"],
    "click": [f"import ipywidgets{CLICK}"],
}


def check(folder, pages, samples=()):
    for name, cells in pages.items():
        write_notebook(folder / f"{name}.ipynb", *cells)
    files = [*(folder / f"{name}.ipynb" for name in pages), *samples]
    site = gather(Choices("A site", [], files, [*folder.glob("données")], static=True), {}, {})
    runs = run_here(site, list(site.sources))
    checked = {page: Checked(site.pages[page], run) for page, run in runs.items()}
    compare(site, {page: c for page, c in checked.items() if not c.run.faults}, set())
    return {Path(page).stem: each for page, each in checked.items()}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "données").mkdir()
    for name in ("dés", "1"):
        (folder / f"données/{name}.csv").write_text("6")
    return check(folder, PAGES, [SAMPLES / "numpy-32-bit.ipynb"])


@pytest.mark.parametrize(
    ("page", "frozen"),
    [
        ("imports", {}),
        ("changed", {3: ""}),
        (
            "magics",
            {
                1: "it has a % or ! line",
                2: "",
                4: "it uses another program",
            },
        ),
        ("overflow", {2: ""}),
        ("chance", {}),
        ("chart-of-chance", {1: "", 2: "it needs ipywidgets"}),
        ("display", {}),
        ("script", {1: "it needs Javascript"}),
        ("backslash", {}),
        ("package", {}),
    ],
)
def test_a_cell_is_frozen_only_if_a_browser_would_show_something_else(page, frozen, checked):
    assert checked[page].run.faults == []
    assert checked[page].frozen == frozen


def test_a_script_is_part_of_the_page(checked):
    assert re.search(
        r"(?s)<script>.*element\.append\(6\).*</script>", checked["script"].run.html[1]
    )


def test_the_lessons_are_carried_only_for_a_page_that_pools_or_marks(checked):
    assert [name for name, each in checked.items() if each.run.reads_lessons] == ["pools"]
    assert checked["pools"].run.faults == []


def test_a_package_is_carried_only_if_it_makes_a_difference(checked):
    assert {name: each.packages for name, each in checked.items() if each.packages} == {
        "package": {"icepool"}
    }


@pytest.mark.parametrize(
    ("page", "fault"),
    [
        ("numpy-32-bit", r"cell 4: the question .In how many ways.* not the same.*dtype=np\.int64"),
        ("question", "cell 2: the question .ipywidgets.*as it needs ipywidgets.*for Voila"),
        ("click", "cell 2: it shows something to play.*It needs ipywidgets"),
    ],
)
def test_a_question_or_screen_that_would_differ_is_refused(page, fault, checked):
    [said] = checked[page].run.faults
    assert re.match(fault, said)


def test_a_seed_and_a_script_survive_beside_a_frozen_chart(tmp_path, page):
    names = ("seed-beside-matplotlib", "script-in-output")
    options = ("--notebooks", *(SAMPLES / f"{name}.ipynb" for name in names))
    with support.published(tmp_path, *options) as site:
        page.goto(site.page_url("own/script-in-output/script-in-output.html"))
        expect(page.locator("#out")).to_have_text("drawn <a_href=3>")
        page.goto(site.page_url(f"own/{names[0]}/{names[0]}.html"))
        expect(page.locator("body")).to_have_attribute("data-python", "ready")
        expect(page.get_by_alt_text("A figure")).to_be_visible()
        expect(page.locator(".cl-site-frozen")).to_have_count(1)
        page.get_by_role("link", name=re.compile("^Next")).click()
        page.get_by_label("Your answer").fill("76")
        page.get_by_role("button", name="Check").click()
        expect(page.get_by_text("Right. The answer is 76.")).to_be_visible()


@pytest.mark.full
def test_a_page_that_stops_a_browsers_python_spoils_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("cardlab.publish.check.CELL_SECONDS", 10)
    checked = check(tmp_path, {"a": ["import sys\nwhile sys.maxsize < 2**32: pass"], "b": ["1"]})
    assert checked["a"].run.faults == [
        "in a browser's Python, cell 2 was still running after 10 seconds."
    ]
    assert checked["b"].run.faults == []


@pytest.mark.full
def test_every_page_of_cardlabs_is_the_same_in_a_browser(tmp_path):
    """Publishing takes this on trust."""
    pages = {
        path.replace("/", "-"): [
            f"import cardlab as cl; cl.block({cell.plain!r})" if cell.plain else cell.source
            for cell in load(NOTEBOOKS / f"{path}.ipynb").cells
            if cell.kind == "code"
        ]
        for path in TITLES
        if path != "plans"  # no browser runs it, so a site need not carry the teacher's notes
    }
    checked = check(tmp_path, pages)
    assert len(checked) == len(TITLES) - 1
    assert {
        name: (c.run.faults, c.frozen) for name, c in checked.items() if c.run.faults or c.frozen
    } == {}
