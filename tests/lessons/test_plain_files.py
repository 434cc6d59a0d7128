"""A plain lesson's file, wherever a notebook is accepted, and saved as one."""

import json

import nbformat
import pytest

from cardlab.classroom.lessons.shelf import Shelf
from cardlab.cli import main
from cardlab.lessons.contents import NOTEBOOKS
from cardlab.lessons.notebook import load
from cardlab.lessons.plain.saving import as_notebook
from cardlab.lessons.reader import read
from cardlab.lessons.repeatable import asked_in
from cardlab.publish.site import Choices, gather
from cardlab.text.refusal import Refusal
from tests.lessons.test_plain_lessons import BUS, COUNTERS, block

RED = NOTEBOOKS.parent / "tests/publish/red.png"
TWICE = block("let: a = 1 to 99|text: Double @a.|answer: 2a")
AWKWARD = "".join(
    [
        COUNTERS,
        block('text: Say """); raise SystemExit("\\|answer: 1|set: A'),
        "<img src=secret.csv> [x](secret.csv) [y](javascript:alert(1))\n",
        TWICE,
        block("text: ![Red](red.png) Is $\\frac{1}{2}$ \\N 'big'?\\|answer: 2|set: A"),
        TWICE,
        block("text: Guess.|choices: Yes; No|predict: yes", "ask"),
        BUS,
    ]
)


def write(file, text):
    file.write_text(text, encoding="utf-8")
    (file.parent / "red.png").write_bytes(RED.read_bytes())
    return file


def asked(file):
    lesson = read(file)
    screens = {name: each for name, each in lesson.screens.items() if each.kind != "hand_in"}
    ids = [(name, each.exercises and each.exercises.ids) for name, each in screens.items()]
    return lesson.title, ids, asked_in(screens), [g.screens for g in lesson.parts().gates]


def test_saved_as_a_notebook_it_asks_the_same_under_the_same_ids(tmp_path, capsys):
    before = asked(file := write(tmp_path / "x.md", AWKWARD))
    assert main(["notebook", str(file)]) == 0
    nbformat.validate(saved := nbformat.read(tmp_path / "x.ipynb", 4))
    assert asked(tmp_path / "x.ipynb") == before
    assert not any("<img" in cell.source for cell in saved.cells)
    assert not any('href="java' in cell.html() for cell in load(tmp_path / "x.ipynb").cells[:-1])
    assert main(["notebook", str(file)]) == 1
    assert "already" in capsys.readouterr().err


def test_a_saved_cell_takes_one_screen(tmp_path):
    saved = as_notebook(TWICE).replace(b"2a\\n```", b"2a\\n```\\n```ask\\ntext: Why?\\n```")
    (file := tmp_path / "x.ipynb").write_bytes(saved)
    with pytest.raises(Refusal, match="needs its own cell"):
        read(file)


def test_published_it_asks_the_same_and_none_of_it_is_code(tmp_path, capsys):
    file = write(tmp_path / "x.md", f"{AWKWARD}\n[Next](part two.md), [notes](notes.md)")
    other = write(tmp_path / "part two.md", block("let: a = 0 to 9|text: 1/@a?|answer: 1/a"))
    site = tmp_path / "site"
    for private in ("secret.csv", "notes.md"):
        write(tmp_path / private, "Private")
    assert main(["publish", str(site), "--notebooks", *map(str, (file, other))]) == 0
    assert "In part two.md: Line 4: " in capsys.readouterr().out
    own = site / "notebooks/own"
    assert sorted(each.name for each in own.rglob("*.*")) == ["part-two.ipynb", "x.ipynb"]
    page = own / "x/x.ipynb"
    assert asked(page) == asked(file)
    assert '<a href="../part-two/part-two.ipynb">Next</a>, notes' in load(page).cells[-1].html()
    code = "".join(c["source"] for c in json.loads(page.read_bytes())["cells"] if "outputs" in c)
    assert not any(word in code for word in ("counter", "SystemExit", "alpha", "Guess"))
    assert all((site / f"notebooks/{name}.ipynb").is_file() for name in ("play", "practise"))


def test_its_notebook_is_published_in_its_place(tmp_path):
    file = write(tmp_path / "Two counters.md", COUNTERS)
    before = gather(Choices("Site", (), [file]), {}, {})
    assert main(["notebook", str(file)]) == 0
    after = gather(Choices("Site", (), [file.with_suffix(".ipynb")]), before.clues, {})
    assert (after.listed, [*after.pages]) == (before.listed, [*before.pages])


def test_publishing_names_a_mistake_by_its_line(tmp_path, capsys):
    file = write(tmp_path / "x.md", COUNTERS.replace("answer:", "anser:"))
    assert main(["publish", str(tmp_path / "site"), "--notebooks", str(file)]) == 1
    said = capsys.readouterr().err
    assert "x.md cannot be used yet." in said
    assert "\nLine 8: A question block has no key" in said


def test_only_markdown_with_a_block_is_found_in_a_folder(tmp_path):
    for name, text in {
        "README": COUNTERS,
        "notes": "# Notes\n```python\n1\n```",
        "x": COUNTERS,
    }.items():
        write(tmp_path / f"{name}.md", text)
    assert [*Shelf(NOTEBOOKS, [tmp_path]).own().values()] == ["Two counters"]
    prose = write(tmp_path / "prose.md", "# Just read")
    assert [*Shelf(NOTEBOOKS, [prose]).own().values()] == ["Just read"]


def test_it_is_refused_beside_a_notebook_of_its_name(tmp_path, capsys):
    file = write(tmp_path / "x.md", COUNTERS)
    assert main(["notebook", str(file)]) == 0
    with pytest.raises(Refusal, match=r"is beside x\.ipynb"):
        Shelf(NOTEBOOKS, [tmp_path])
    assert main(["publish", str(tmp_path / "site"), "--notebooks", str(file)]) == 1
    assert "is beside x.ipynb" in capsys.readouterr().err


def test_a_class_takes_up_a_change_to_any_question_of_a_set(tmp_path):
    text = block("text: One?|answer: 1|set: A") + block("text: Two?|answer: 3|set: A")
    shelf = Shelf(NOTEBOOKS, [file := write(tmp_path / "x.md", text)])
    [name] = shelf.own()
    for answer in (3, 2):
        write(file, text.replace("3", str(answer)))
        [found] = shelf.screens(name, "exercises").values()
        assert found.exercises.version(1, 0).answer == answer
