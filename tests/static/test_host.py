"""The browser's host and its first pictures, with no browser."""

import json
import re
import subprocess
import sys

import pytest

import cardlab as cl
from cardlab.hosts.pyodide import fetch_on_import, static_files
from cardlab.hosts.pyodide.first_look import outputs_html
from cardlab.hosts.pyodide.host import Host
from cardlab.lessons import open_page
from cardlab.lessons.cells import Displayed, Printed
from cardlab.lessons.plain_python import PlainPython
from cardlab.lessons.reader import read
from tests.cli.servers import write_notebook


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    for name in ("screens", "_cells", "_set_aside"):
        monkeypatch.setattr(open_page, name, {})
    monkeypatch.setattr(open_page, "find_notebook", open_page.find_notebook)

    def write(*cells):
        write_notebook(path := tmp_path / "own.ipynb", "import cardlab as cl", *cells)
        return path

    return write


def ask(host, **request):
    return json.loads(host.answer(json.dumps(request)))


def run_all(host, path, showing=()):
    cells = json.loads(path.read_bytes())["cells"]
    code = [index for index, cell in enumerate(cells) if cell["cell_type"] == "code"]
    return [ask(host, cell=index, showing=showing) for index in code][1:]


def first_look(path):
    return outputs_html(read(path, PlainPython).screens.values())


def test_screens_have_the_ids_that_the_reader_gives(notebook):
    path = notebook("hidden = cl.ask('Why?')", "cl.ask('Why?')", "cl.play()", "cl.ask('A', id='a')")
    with Host(str(path)) as host:
        shown = [each for reply in run_all(host, path) for each in reply["outputs"]]
    assert [each["description"]["work"]["id"] for each in shown] == list(read(path).screens)[1:]


def test_hand_in_follows_the_work_and_knows_its_notebook(notebook):
    path = notebook("cl.hand_in()", "cl.ask('Why?', id='why')")
    with Host(str(path)) as host:
        first, second = run_all(host, path)
        name = first["outputs"][0]["name"]
        assert "0 of 1 done." in json.dumps(second["screens"][name])
        kept = open_page.screens["why"].screen
        key = next(key for key, node in kept._offered.items() if "input" in node.actions)
        typed = ask(host, screen="why", message={"key": key, "event": "input", "value": "So."})
        assert "1 of 1 done." in json.dumps(typed["screens"][name])
        save = {"key": "hand in", "event": "submit", "value": {"name": "A"}}
        assert ask(host, screen=name, message=save)["download"]["name"] == "own-A.txt"


def test_a_later_cell_reaches_the_screen_that_is_shown(notebook):
    path = notebook("table = cl.play(seed=1)\ntable", "table.play(str(table.state.moves()[0]));")
    with Host(str(path)) as host:
        first, second = run_all(host, path)
    assert list(second["screens"]) == [first["outputs"][0]["name"]]


def test_only_an_output_that_differs_from_the_published_one_is_sent(notebook):
    path = notebook("print('same')", "print('<new>')")
    showing = re.findall(r'data-output="(\w+)"', outputs_html([Printed("same\n")]))
    with Host(str(path)) as host:
        same, new = (reply["outputs"][0]["html"] for reply in run_all(host, path, showing))
    assert same is None
    assert "&lt;new&gt;" in new


def test_a_failure_names_its_cell(notebook):
    path = notebook("1 / 0")
    with Host(str(path)) as host:
        [reply] = run_all(host, path)
    assert 'starts "1 / 0". ZeroDivisionError' in reply["failure"]


@pytest.mark.parametrize("name", cl.GAMES)
def test_a_deal_that_is_left_to_chance_is_face_down(name, notebook):
    path = notebook(f"cl.play({name!r})")
    picture = first_look(path)
    assert "data-by-chance" in picture
    assert "cl-face-down" in picture
    assert picture == first_look(path)


def test_hand_in_waits_for_the_work_and_does_not_say_that_there_is_none(notebook):
    picture = first_look(notebook("cl.ask('Why?')", "cl.hand_in()"))
    assert 'data-outdated="Finding your work…"' in picture
    assert "nothing on this page" not in picture


def test_a_numbered_deal_is_face_up(notebook):
    picture = first_look(notebook("cl.play('top-that', seed=3)"))
    assert "cl-face-down" not in picture
    assert all(card.label in picture for card in cl.game("top-that").deal(3).view(0).hand)


def test_only_the_words_that_are_left_to_chance_are_veiled(notebook):
    double = "lambda r: cl.Problem(f'Twice {(n := r.randrange(999))}?', 2 * n)"
    picture = first_look(notebook(f"cl.exercises({double})"))
    [veiled] = re.findall(r'class="cl-veil"[^>]*><span>([^<]*)', picture)
    assert veiled.startswith("Twice")
    assert "cl-veil" not in first_look(notebook("cl.exercises(cl.Problem('Twice 2?', 4))"))


def test_a_progress_bar_leaves_what_it_would_in_a_terminal():
    assert outputs_html([Printed("\r10%\r90%\r   \r", "stderr")]) == ""
    assert "<pre>a\n90%</pre>" in outputs_html([Printed("a\r\n\r10%\r90%\n")])


def test_markdown_is_shown_with_its_formulas():
    html = outputs_html([Displayed({"text/plain": "x", "text/markdown": r"**So** $\frac12$"})])
    assert "<strong>So</strong>" in html
    assert "<mfrac>" in html


def test_a_package_is_fetched_at_its_first_import(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    monkeypatch.syspath_prepend(tmp_path)
    fetch_on_import({"heavy": "x = 7"}, (tmp_path / "heavy.py").write_text)
    assert __import__("heavy").x == 7
    del sys.modules["heavy"]


def test_no_table_or_walk_through_waits_for_numpy(notebook):
    path = notebook("for g in cl.GAMES: display(cl.tutorial(g), cl.play(g), cl.rules(g))")
    script = """if True:
        import sys
        from cardlab.hosts.pyodide.host import Host
        with Host(sys.argv[1]) as host:
            for index, cell in enumerate(host._reading.cells):
                if cell.runs:
                    assert "failure" not in host._run(index, [])
        assert len(host._sent) == 42 and "numpy" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script, path], check=True)


def test_every_module_that_is_imported_is_published():
    files = static_files()
    wanted = {name for text in files.values() for name in re.findall(rb'from "\./(.+?)"', text)}
    assert {name.decode() for name in wanted} | {"page.js", "worker.js"} <= set(files)
