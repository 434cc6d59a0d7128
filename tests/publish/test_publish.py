"""What `cardlab publish` writes, and what it refuses."""

import json
import re
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml

import cardlab as cl
from cardlab.cli import main
from cardlab.hosts.voila.page import site_in
from cardlab.lessons.contents import TEACHERS_PAGES
from cardlab.publish import build, choosing
from cardlab.publish.links import relink_html, relink_markdown
from cardlab.publish.runner import Run
from tests.cli.servers import write_notebook

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SITE = Path("site")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def publish(monkeypatch, capsys):
    """Publish without running the notebooks, which is slow. Returns what was said."""
    monkeypatch.setattr(build, "run_here", lambda _, pages: {page: Run() for page in pages})

    def publish_(*words, status=0):
        assert main(["publish", "site", *words]) == status
        return "".join(capsys.readouterr())

    return publish_


def put(name, text=""):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def contents(folder=SITE):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def prose(page):
    book = nbformat.read(SITE / "notebooks" / page, as_version=4)
    nbformat.validate(book)
    return "\n".join(cell.source for cell in book.cells)


@pytest.mark.parametrize(
    ("kind", "typed", "expected"),
    [
        ("game", ["3", "Cubic Battle", "triads"], "cubic-battle triads"),
        ("game", ["1,", "top_that.ipynb", "Of What's Left"], "cubic-battle top-that of-whats-left"),
        ("lesson", ["2-1"], "probability-1-outcomes probability-2-long-run"),
        ("lesson", ["bayes,12"], "probability-9-bayes ordering-2-circles"),
        ("lesson", ["probability 1"], "probability-1-outcomes"),
        ("lesson", ["Sums, the bell curve and when to stop"], "probability-7-sums"),
        ("page", ["experiment"], "experiment"),
    ],
)
def test_pages_are_chosen_by_name_or_number(kind, typed, expected):
    assert [Path(path).name for path in choosing.choose(kind, typed)] == expected.split()


def test_each_number_in_the_list_chooses_its_page(publish):
    for part in publish("--list").split("--")[1:]:
        heading, *rows = part.splitlines()
        assert len(rows) == len(choosing.choose(heading[:-1], ["all"]))
        for number, name, *_ in map(str.split, rows):
            assert [Path(each).name for each in choosing.choose(heading[:-1], [number])] == [name]
    assert not SITE.exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--games hiparcus", 'Did you mean "hipparchus"?'),
        ("--lessons bays", 'Did you mean "probability-9-bayes"?'),
        ("--games bayes", "write it after --lessons"),
        ("--lessons 0", "no lesson 0: they go from 1 to 20"),
        ("--games 2-99", "no game 99"),
        ("--games ,", "Nothing was chosen"),
        ("--notebooks dise.ipynb", 'Did you mean "dice.ipynb"?'),
        ("--games 1 --show-code", "Name them with --notebooks"),
        ("--notebooks .", "is a folder"),
        ("--notebooks dice.ipynb --files ..", "is not beside any of your notebooks"),
    ],
)
def test_a_wrong_choice_says_what_to_do(line, message, publish):
    write_notebook(Path("dice.ipynb"))
    assert message in publish(*line.split(), status=1)
    assert not SITE.exists()


def test_a_site_has_just_what_was_chosen_and_no_dead_link(publish):
    publish("--games", "1", "2")
    pages = contents(SITE / "notebooks")
    games = {"games/cubic-battle.ipynb", "games/top-that.ipynb"}
    assert set(pages) == {"index.ipynb", "open.ipynb", "play.ipynb", *games}
    for page in pages:
        for link in re.findall(r"\]\(([^)#]+\.ipynb)", prose(page)):
            assert ((SITE / "notebooks" / page).parent / link).is_file()
    assert "[Top That](top-that.ipynb)" in prose("games/cubic-battle.ipynb")
    assert "Meet the cube deck" not in prose("games/cubic-battle.ipynb")
    assert prose("games/top-that.ipynb").endswith("\n[Home](../index.ipynb)")
    home = eval(prose("index.ipynb").partition("as cl")[2].strip(), {"cl": cl})
    assert set(re.findall(r' href="([^"]+)"', home._repr_html_())) == games


def test_no_page_invites_the_reader_to_one_that_was_left_out(publish):
    for kind in ("--lessons", "--games"):
        publish(kind, "all")
        for page in contents(SITE / "notebooks"):
            assert not re.search(r"New to the|How to play|Go further in", prose(page)), page
    publish("--lessons", "3", "--games", "alpha-bet")
    assert "[How to play](" in prose("lessons/probability-3-counting.ipynb")


def test_teachers_pages_are_published_only_by_name():
    assert set(choosing.TITLES) - set(choosing.for_students()) == {
        "desk",
        "plans",
        "worksheets",
        "bank",
        "pool",
        "marks",
        "gradebook",
        "editor",
    }


def test_a_lesson_keeps_its_number_on_the_home_page():
    html = cl.home({"lessons/probability-3-counting.ipynb": "<Counting>"})._repr_html_()
    assert re.findall(r"<h2.*?>(.*?)</h2>", html) == ["Lessons in probability"]
    assert "<strong>3. &lt;Counting&gt;</strong>" in html


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('[a [b]](gone.ipynb "Title") [c](kept.ipynb#top)', "a [b] [c](new/kept.ipynb#top)"),
        ("[a](<gone (1).ipynb>) `[a](<gone (1).ipynb>)`", "a `[a](<gone (1).ipynb>)`"),
        ('> [a\n> b](kept.pdf "Title")', '> [a\n> b](new/kept.pdf "Title")'),
        ("![A cat](gone.png) [![A dog](kept.png)](gone.ipynb)", "A cat ![A dog](new/kept.png)"),
        (
            "<A class=x HREF='gone.ipynb'>a</A><img src=kept.png>",
            '<a class="x">a</A><img src="new/kept.png">',
        ),
        (
            "[a][1], [b][2]\n\n[1]: gone.ipynb\n[2]: kept.ipynb",
            "a, [b](new/kept.ipynb)\n\n[1]: gone.ipynb\n[2]: kept.ipynb",
        ),
        ("[a](file:///C:/gone.pdf) [b](C:\\gone.pdf)", "a b"),
        ("Win $1 or [a](gone.ipynb) $2", "Win $1 or a $2"),
        ("`x[0](y)` $E[X](1-p)$\n```\nf[1](2)\n```", None),
        ("[a](https://example.org/gone.ipynb) [b](#top) [c](mailto:x@example.org)", None),
    ],
)
def test_links_in_every_spelling(before, after):
    mended = relink_markdown(before, lambda path: f"new/{path}" if "kept" in path else None)
    assert mended == (after or before)


def test_only_real_tags_are_relinked():
    rest = "<script>s = '<a href=' + n + '>'</script><!-- <img src=a> --><p title='<img src=a>'>"
    assert relink_html(f"{rest}\n<img src=a>", str.upper) == f'{rest}\n<img src="A">'


def test_a_notebook_brings_what_it_names_and_nothing_else(publish):
    for name in (
        "data/rolls.csv",
        "week 1/die.png",
        "week 1/marks.csv",
        "week 1/.env",
        "week 1/x.csv",
    ):
        put(name)
    put("week 1/pool/a.txt")
    put("week 1/helper.py", "import yaml, numpy, json\nopen('../data/rolls.csv')")
    links = "![A die](die.png) [Next](b.ipynb) [Play](games/triads.ipynb) [Marks](marks.csv)"
    first, second = Path("week 1/Two Dice.ipynb"), Path("week 1/b.ipynb")
    write_notebook(first, "%time x = 1\nimport helper\n'.env', 'pool'", heading=f"Dice\n{links}")
    write_notebook(second)
    said = publish("--games", "3", "--packages", "xlrd", "--notebooks", str(first), str(second))
    assert set(contents(SITE / "notebooks/own")) == {
        *("data/rolls.csv", "b/b.ipynb"),
        *(f"two-dice/{name}" for name in ("die.png", "helper.py", "marks.csv", "two-dice.ipynb")),
    }
    assert (
        "![A die](die.png) [Next](../b/b.ipynb) [Play](../../games/triads.ipynb) [Marks](marks.csv)"
        in prose("own/two-dice/two-dice.ipynb")
    )
    assert "rolls.csv" in said
    assert "marks.csv" in said
    assert (SITE / "requirements.txt").read_text().split()[1:] == ["pyyaml", "xlrd"]
    for file in (SITE / "environment.yml", SITE / "binder/environment.yml"):
        wheel, *others = yaml.safe_load(file.read_text())["dependencies"][-1]["pip"]
        assert (file.parent / wheel).is_file()
        assert others == ["pyyaml", "xlrd"]
    publish("--notebooks", str(second), "--files", "week 1/pool")
    assert set(contents(SITE / "notebooks/own")) == {"b/b.ipynb", "b/pool/a.txt"}


def addresses():
    pages = (name for name in contents(SITE / "notebooks/own") if name.endswith(".ipynb"))
    return {prose(f"own/{page}").split("\n")[0]: page for page in pages}


def test_a_page_stays_where_it_was_whatever_it_starts_to_read(publish):
    put("data/x.csv")
    put("a/b/c/d/x.csv")
    for code in ("1", "open('../data/x.csv')", "open('..\\\\data\\\\x.csv')"):
        write_notebook(Path("a/quiz.ipynb"), code)
        publish("--notebooks", "a/quiz.ipynb")
        assert addresses() == {"# A test": "quiz/quiz.ipynb"}
    assert "'../data/x.csv'" in prose("own/quiz/quiz.ipynb")
    assert (SITE / "notebooks/own/data/x.csv").is_file()

    far = Path("a/b/c/d/far.ipynb")
    write_notebook(far, "open('../../../../data/x.csv')")
    publish("--notebooks", str(far))
    assert (SITE / "notebooks/own/far/data/x.csv").is_file()
    write_notebook(far, "open('x.csv')")
    publish("--notebooks", str(far))
    assert addresses() == {"# A test": "far/a/b/c/d/far.ipynb"}
    write_notebook(Path("a/b/c/d/quiz.ipynb"), "open('../../../../data/x.csv')")
    said = publish("--notebooks", "a/b/c/d/quiz.ipynb", status=1)
    assert "Put the file beside the notebook" in said


def test_two_spellings_of_one_file_are_refused(publish):
    put("rolls.csv")
    write_notebook(Path("a.ipynb"), "open('rolls.csv')", "open('Rolls.csv')")
    said = publish("--notebooks", "a.ipynb", status=1)
    assert "uses both Rolls.csv and rolls.csv" in said


def test_a_picture_that_is_not_there_is_named(publish):
    write_notebook(Path("a.ipynb"), heading="![One](attachment:a.png) ![Two](b.png)")
    said = publish("--notebooks", "a.ipynb")
    assert "attachment:a.png is now plain text: its cell holds no such picture" in said
    assert "b.png is now plain text: no such file" in said
    assert prose("own/a/a.ipynb") == "# One Two"


def test_code_is_shown_on_request(publish):
    write_notebook(Path("a.ipynb"), "x = 1")
    for flags, expected in (([], None), (["--show-code"], {"show_code": True})):
        publish("--notebooks", "a.ipynb", *flags)
        book = nbformat.read(SITE / "notebooks/own/a/a.ipynb", as_version=4)
        assert book.metadata.get("cardlab") == expected


def test_a_notebook_in_format_3(publish):
    cells = [nbformat.v3.new_heading_cell("Old dice"), nbformat.v3.new_code_cell("print(1/6)")]
    book = nbformat.v3.new_notebook(worksheets=[nbformat.v3.new_worksheet(cells=cells)])
    put("a.ipynb", nbformat.v3.writes_json(book))
    publish("--notebooks", "a.ipynb")
    assert prose("own/a/a.ipynb") == "# Old dice\nprint(1/6)"


def test_the_command_to_see_it_suits_every_shell(publish, capsys):
    assert main(["publish", "Sam's site", "--games", "1"]) == 0
    assert 'cardlab serve "Sam\'s site"\n' in capsys.readouterr().out


def test_two_notebooks_of_one_name_keep_their_own_addresses(publish):
    for folder in "ab":
        Path(folder).mkdir()
        write_notebook(Path(folder, "quiz.ipynb"), heading=f"Quiz {folder}")
    both = {"# Quiz a": "quiz/quiz.ipynb", "# Quiz b": "quiz-2/quiz-2.ipynb"}
    for order in ("ab", "b", "ba"):
        publish("--notebooks", *(f"{folder}/quiz.ipynb" for folder in order))
        assert len(addresses()) == len(order)
        assert addresses().items() <= both.items()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_saved_by_another_editor(encoding, publish):
    cell = {"cell_type": "markdown", "source": ["# Dés\r\n", "Two"], "metadata": {}}
    Path("a.ipynb").write_text(json.dumps({"cells": [cell]}, ensure_ascii=False), encoding)
    assert "  Dés\n" in publish("--notebooks", "a.ipynb")
    assert prose("own/a/a.ipynb") == "# Dés\nTwo"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not a notebook"),
        (b"[1]", "is not a notebook"),
        (b'{"cells": [\n<<<<<<< HEAD', "damaged at line 2"),
        (b'{"cells": []}', "is empty"),
        (b'{"cells": "\xe9"}', "UTF-8"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "Only Python"),
        (b'{"cells": [{"cell_type": "code", "source": "%pip install x"}]}', "installs a package"),
    ],
)
def test_a_file_that_will_not_do_is_named(content, message, publish):
    Path("mine.ipynb").write_bytes(content)
    said = publish("--notebooks", "mine.ipynb", status=1)
    assert "mine.ipynb" in said
    assert message in said


def test_a_path_that_only_this_computer_has_is_refused(publish, tmp_path):
    put("rolls.csv")
    write_notebook(Path("a.ipynb"), f"open({str(tmp_path / 'rolls.csv')!r})")
    assert "only on this computer" in publish("--notebooks", "a.ipynb", status=1)


def test_the_folder_says_nothing_of_this_computer(publish, tmp_path):
    v4 = nbformat.v4
    cell = v4.new_code_cell("1", outputs=[v4.new_output("stream", text=str(tmp_path))])
    nbformat.write(v4.new_notebook(cells=[cell], metadata={"python": sys.executable}), "a.ipynb")
    publish("--games", "1", "--notebooks", str(tmp_path / "a.ipynb"))
    files = contents()
    with zipfile.ZipFile(next(SITE.glob("*.whl"))) as wheel:
        files |= {name: wheel.read(name) for name in wheel.namelist()}
    assert {"cardlab/__init__.py", "cardlab/notebooks/index.ipynb"} <= set(files)
    for private in (tmp_path, ROOT, sys.executable, "index-url"):
        assert [name for name in files if str(private).encode() in files[name]] == []


def test_publishing_again_replaces_only_its_own_files(publish):
    publish("--games", "1", "--pages", "orders")
    first = contents()
    publish("--games", "1", "--pages", "orders")
    assert contents() == first
    mine = {"README.md": "Our link", ".git/HEAD": "main", "notebooks/games/triads.ipynb": "Mine"}
    for name, text in mine.items():
        put(SITE / name, text)
    for _ in range(2):
        assert "Kept your own README.md" in publish("--games", "2", "3")
        assert {name: (SITE / name).read_text() for name in mine} == mine
    assert set(contents(SITE / "notebooks/games")) == {"top-that.ipynb", "triads.ipynb"}
    assert not (SITE / "notebooks/explore").exists()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("site/essay.txt", "Mine", "did not put there"),
        ("site", "Mine", "is a file"),
        ("site/cardlab-site.json", "{", "is damaged"),
        ("site/cardlab-site.json", '{"files": {"../essay.txt": ""}}', "is damaged"),
    ],
)
def test_it_leaves_alone_what_it_did_not_make(name, text, message, publish, tmp_path):
    put(name, text)
    assert message in publish("--games", "1", status=1)
    assert contents(tmp_path) == {name: text.encode()}


def test_a_new_repository_counts_as_empty(publish):
    theirs = {".git/HEAD": "main", ".DS_Store": "", "README.md": "Ours", "LICENSE": "MIT"}
    for name, text in theirs.items():
        put(SITE / name, text)
    assert "Kept your own README.md" in publish("--games", "1")
    assert {name: (SITE / name).read_text() for name in theirs} == theirs


@pytest.mark.full
def test_everything_can_be_published():
    assert main(["publish", "site"]) == 0
    assert set(contents(SITE / "notebooks")) == {
        f"{name}.ipynb" for name in ("index", "play", *choosing.for_students())
    }


def test_no_page_gets_a_name_that_windows_reserves(publish):
    write_notebook(Path("_Aux_.ipynb"), "1")
    publish("--notebooks", "*.ipynb")
    assert "notebooks/own/aux-notebook/aux-notebook.ipynb" in contents()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names.")
def test_a_reserved_name_that_was_published_keeps_its_address(publish):
    page = "notebooks/own/aux/aux.ipynb"
    put(SITE / "cardlab-site.json", json.dumps({"format": 1, "files": {page: ""}}))
    write_notebook(Path("aux.ipynb"), "1")
    for _ in range(2):
        publish("--notebooks", "*.ipynb")
        assert [name for name in contents() if "/own/" in name] == [page]


def test_only_the_pasted_pictures_that_are_shown_are_published(publish):
    pasted = {name: {"image/png": "cGljdHVyZQ=="} for name in ("a b.png", "deleted.png")}
    cell = nbformat.v4.new_markdown_cell("![One](attachment:a%20b.png)", attachments=pasted)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "a.ipynb")
    publish("--notebooks", "a.ipynb")
    (cell,) = nbformat.read(SITE / "notebooks/own/a/a.ipynb", as_version=4).cells
    assert list(cell.attachments) == ["a b.png"]


def test_the_desk_brings_its_pages_and_no_students_page_leads_to_them(publish):
    publish("--lessons", "3", "--pages", "desk")
    folder = SITE / "notebooks"
    assert all((folder / f"{page}.ipynb").is_file() for page in TEACHERS_PAGES)
    home = (folder / "index.ipynb").read_text(encoding="utf-8")
    assert not any(f"{page}.ipynb" in home for page in TEACHERS_PAGES)
    assert [label for label, _ in site_in(folder)["links"]] == ["Lessons"]
