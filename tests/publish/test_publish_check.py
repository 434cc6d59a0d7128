"""Publishing with the real check. Pages are slow to open, so each test has many cases."""

import re
import shutil
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import urlopen

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text

from cardlab.cli import main
from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch, write_notebook

pytestmark = pytest.mark.slow

PICTURE = Path(__file__).with_name("red.png")
ATTACHED = {"image/png": "cGljdHVyZQ=="}


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, *cells):
    Path(name).parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), name)


def tagged(cell, tag):
    cell.metadata.tags = [tag]
    return cell


def test_what_can_be_mended_is(tmp_path, capsys):
    for name in ("up.png", "week/case.png", "week/dé #1.webp", "week/shown.png", "week/face6.png"):
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy(PICTURE, name)
    shutil.copy(PICTURE, "week/answer.png")
    for name in ("notes.pdf", "sheet.docx"):
        Path("week", name).write_text(name)
    Path("week/lib").mkdir()
    Path("week/lib/dicekit.py").write_text("from sides import SIDES")
    Path("week/lib/sides.py").write_text("SIDES = int(open('Sides.TXT').read())")
    Path("week/sides.txt").write_text("6")
    save(
        "week/a.ipynb",
        text("![a](../up.png) ![b](CASE.png) ![c](d%C3%A9%20%231.webp) [s](sheet.docx)"),
        text(
            '![d](<attachment:a tree.png>) <img src="attachment:b%20c.png">',
            attachments={"a tree.png": ATTACHED, "b%20c.png": ATTACHED},
        ),
        tagged(text("Secret: one in six ![e](answer.png)"), "remove-cell"),
        tagged(code("print('Sec' + 'ret')"), "remove-output"),
        tagged(code("1 / 0"), "raises-exception"),
        code("import sys\nsys.path.append('lib')\nimport dicekit\nprint(dicekit.SIDES, 'sides')"),
        code(
            "from IPython.display import *\n"
            "Markdown('![f](shown.png) [g](notes.pdf) [h](gone.pdf)')"
        ),
        code("import asyncio\nawait asyncio.sleep(0)"),
        code("import ipywidgets\nipywidgets.HTML(f'<img src=face{dicekit.SIDES}.png>')"),
    )
    plot = "%matplotlib notebook\nimport pandas\npandas.Series([3, 4]).plot.bar();"
    save("plot.ipynb", code(plot))
    assert main(["publish", "site", "--notebooks", "week/a.ipynb", "plot.ipynb"]) == 0
    assert "In a.ipynb, cell 7 links to gone.pdf" in capsys.readouterr().out
    assert {"matplotlib", "pandas"} <= {*Path("site/requirements.txt").read_text().split()}
    assert not {"pillow", "numpy"} & {*Path("site/requirements.txt").read_text().split()}
    names = {path.name for path in Path("site/notebooks/own/a").iterdir()}
    assert {"shown.png", "face6.png", "Sides.TXT"} <= names
    assert "answer.png" not in names

    command = [*CARDLAB, "serve", tmp_path / "site", *ANY_PORT, "--spare-kernels", "0"]
    with Server(command, tmp_path) as server:
        address = server.page_url("own/a/a.ipynb")
        page, plotted = fetch(address), fetch(server.page_url("own/plot/plot.ipynb"))
        links = re.findall(r'<img [^>]*src="([^"]+)"', page)
        pictures = [urlopen(urljoin(address, link)).read() for link in links]
        for name in ("notes.pdf", "sheet.docx"):
            assert fetch(urljoin(address, name)) == name
        with pytest.raises(HTTPError):  # the code reads it, but no page links to it
            fetch(urljoin(address, "Sides.TXT"))
    assert pictures == [PICTURE.read_bytes()] * 3 + [b"picture"] * 2 + [PICTURE.read_bytes()]
    assert "6 sides" in page
    assert "Secret" not in page
    assert '"image/png"' in plotted
    assert "mpl.figure" not in plotted


def test_each_notebook_that_fails_is_named_and_nothing_is_written(capsys):
    before = set(psutil.Process().children(recursive=True))
    Path("rolls.csv").touch()
    write_notebook(Path("good.ipynb"), "open('rolls.csv', 'w').write('6')")
    write_notebook(
        Path("bad.ipynb"),
        "from ipywidgets import *\n@interact(n=(1, 10))\ndef rolls(n=3):\n    print(n * sides)",
        "HTML('<img src=gone.png> <img src=file:///C:/die.png>')",
        "open('gone' + '.csv')",
    )
    assert main(["publish", "site", "--notebooks", "good.ipynb", "bad.ipynb"]) == 1
    heading, *faults = capsys.readouterr().err.splitlines()
    assert heading.endswith("1 notebook failed:")
    expected = [
        "cell 2: NameError: name 'sides' is not defined",
        "cell 4: FileNotFoundError.*--files",
        "cell 3 shows gone.png, but there is no such file",
        "cell 3 shows file:///C:/die.png, which a visitor cannot reach",
    ]
    for fault, pattern in zip(faults, expected, strict=True):
        assert re.search(f"bad.ipynb, {pattern}", fault)
    assert not Path("site").exists()
    assert Path("rolls.csv").read_text() == ""
    assert set(psutil.Process().children(recursive=True)) <= before


def test_an_exercise_left_to_chance_is_named_with_its_cell(capsys):
    sample = Path(__file__).parents[1] / "static/notebooks/unseeded-exercise.ipynb"
    assert main(["publish", "site", "--notebooks", str(sample)]) == 1
    assert re.search("cell 3: the question .A bag has.*rng.randint", capsys.readouterr().err)


@pytest.mark.full
def test_pages_that_hang_crash_or_ask(monkeypatch, capsys):
    monkeypatch.setattr("cardlab.publish.check.CELL_SECONDS", 5)
    cells = {
        "import time; time.sleep(999)": "cell 1 was still running after 5 seconds.",
        "import os; os._exit(1)": "cell 1 stopped Python.",
        "input()": "Nobody is there to answer input()",
        "print 'six'": "cell 1: SyntaxError",
    }
    for number, source in enumerate(cells):
        save(f"{number}.ipynb", code(source))
    assert main(["publish", "site", "--notebooks", "*.ipynb"]) == 1
    for fault, words in zip(capsys.readouterr().err.splitlines()[1:], cells.values(), strict=True):
        assert words in fault
