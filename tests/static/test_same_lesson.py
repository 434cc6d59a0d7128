"""The app, a static site, its SCORM package and a live class show the same steps and content."""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from bs4 import BeautifulSoup

from cardlab.classroom.lessons.steps import TaughtLesson
from cardlab.files.zips import unzipped
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.reader import read
from tests.classroom.own_lesson import code, prose, write
from tests.cli.servers import Server, app_on, fetch
from tests.lessons.test_plain_lessons import COUNTERS
from tests.static import support

pytestmark = pytest.mark.slow

SCRIPT = """const link = (n) => '<a href=' + n + '>'; "<img src='gone.png'>"; "$a$";"""
OWN = [
    prose("# **Two** dice\n\nIt costs $5 or $2.\n\n## Sums of $X$\n\n$$\\frac{1}{36}$$"),
    code("import cardlab as cl\na, b = cl.roll(cl.DIE), cl.roll(cl.DIE)\nprint('Two', end=' ')"),
    code("p = cl.P(a + b == 7)\nprint('dice')\n{'seven': p, 'rest': [1 - p]}", "show-code"),
    code(
        "from IPython.display import HTML, Latex, Markdown\n"
        r"display(Latex(r'\begin{equation}x=1\end{equation}'), Markdown('**So** $a^$'))"
        f"\nHTML({f'<p>Drawn</p><script>{SCRIPT}</script>'!r})"
    ),
    prose("## Predict"),
    code("cl.exercises(cl.Problem('Half of 4?', 2), predict=True)", "predict"),
    prose("## It’s two\n\n<div>Halve it.", "reveal"),
    code("p", "reveal"),
    prose("Only in JupyterLab", "notebook-only"),
    code("'Hidden'", "remove_output"),
    prose("[Home](index.ipynb)", "navigation"),
]
PLAIN = f"""{COUNTERS}
## Predict
![Red](red.png) <script>alert(1)</script> costs $5, or $x^2$. See [the dice](dice.ipynb).
```question
text: Half of 4?
answer: 2
predict: yes
```
## It’s two
- Halve it.
"""


class Hosts(NamedTuple):
    app: Server
    site: object
    scorm: dict

    def pages(self, notebook, address):
        yield fetch(self.app.page_url(notebook))
        yield (self.site / address).read_text("utf-8")
        yield self.scorm[address].decode()


def hosts_for(folder, *options):
    site = folder / "site"
    support.publish(site, "--scorm", *options)
    shutil.copytree(NOTEBOOKS / "lessons", folder / "lessons")
    with Server(app_on(folder), folder) as app:
        yield Hosts(app, site, unzipped((site / "scorm.zip").read_bytes()))


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("same")
    ours = (
        "--lessons",
        "1",
        "--games",
        "cubic-battle",
    )  # or its link to the game would be left out
    (plain := folder / "plain.md").write_text(PLAIN, encoding="utf-8")
    shutil.copy(Path(__file__).parents[1] / "publish/red.png", folder)
    yield from hosts_for(folder, *ours, "--notebooks", write(folder / "dice.ipynb", OWN), plain)


@pytest.fixture(scope="module")
def all_hosts(tmp_path_factory):
    yield from hosts_for(
        tmp_path_factory.mktemp("same"), "--lessons", "all", "--games", "all", "--pages", "all"
    )


def words_in(element):
    for screen in element.select(".cl-host"):
        screen.replace_with("[screen]")
    for left_to_voila in element.select('script[type$="cell-output+json"]'):
        html = json.loads(left_to_voila.string)["data"].get("text/html", "[screen]")
        left_to_voila.replace_with(BeautifulSoup(html, "html.parser"))
    return "".join(element.get_text().split())


def content(pieces):
    """A step's words, in runs that are covered and runs that are not."""
    runs = []
    for covered, words in pieces:
        if runs and runs[-1][0] == covered:
            runs[-1][1] += words
        elif words:
            runs.append([covered, words])
    return runs


def steps_in(html):
    page = BeautifulSoup(html, "html.parser")
    return {
        (step["data-step"], step["data-title"]): content(
            (cell.has_attr("data-cover"), words_in(cell)) for cell in step.select(".cl-cell")
        )
        for step in page.select("[data-step]")
    }


def check(hosts, notebook, address):
    pages = list(hosts.pages(notebook, address))
    app, site, scorm = map(steps_in, pages)
    assert app == site == scorm
    taught = TaughtLesson(read(hosts.app.home / notebook), hosts.app.home)
    in_class = {
        (step.slug, step.title): content(
            (
                bool(b.cover),
                "[screen]" if b.screen else words_in(BeautifulSoup(b.html, "html.parser")),
            )
            for b in step.blocks
        )
        for step in taught.steps
    }
    assert app.popitem()[0] == ("hand-in", "Hand in")  # a class keeps the work itself
    assert list(in_class.items()) == list(app.items())
    assert all(f"<title>{taught.title} · " in page for page in pages)
    return taught.title, app, pages


def test_a_teachers_lesson(hosts):
    title, steps, pages = check(hosts, "dice.ipynb", "own/dice/dice.html")
    assert title == "Two dice"
    assert [slug for slug, _ in steps] == ["sums-of-x", "predict", "its-two"]
    [[covered, words]] = steps["its-two", "It’s two"]
    assert covered
    assert words.startswith("It’stwoHalveit.1/6")
    assert f"<script>{SCRIPT}</script>" in pages[1]
    assert not any("Only in JupyterLab" in page for page in pages)


def test_a_plain_lesson(hosts):
    title, steps, pages = check(hosts, "plain.md", "own/plain/plain.html")
    assert title == "Two counters"
    assert [slug for slug, _ in steps] == ["without-putting-back", "predict", "its-two"]
    assert steps["its-two", "It’s two"] == [[True, "It’stwoHalveit."]]
    for page, link in zip(pages, ["dice.ipynb", *["../dice/dice.html"] * 2], strict=True):
        prose = BeautifulSoup(page, "html.parser").select_one("[data-step=predict] p")
        assert prose.img["src"].startswith("data:image/png;base64,iVBOR")
        assert (prose.a["href"], prose.script) == (link, None)


def test_one_of_our_lessons(hosts):
    name = "lessons/probability-1-outcomes"
    _, steps, (app, *_) = check(hosts, f"{name}.ipynb", f"{name}.html")
    assert len(steps) > 10
    assert 'href="probability-2-long-run.ipynb"' in app.partition("<footer")[2]


@pytest.mark.full
@pytest.mark.parametrize("name", sorted(each.stem for each in NOTEBOOKS.glob("lessons/*.*")))
def test_each_of_our_lessons(all_hosts, name):
    check(all_hosts, f"lessons/{name}.ipynb", f"lessons/{name}.html")
