"""Games from other packages, and what is loaded when. Each test needs a fresh Python."""

import ast
import os
import subprocess
import sys
from importlib import import_module

from tests.plug_ins import EXAMPLE, installed


def output_of(code, env=None, flags=()):
    command = [sys.executable, "-Xutf8", *flags, "-c", f"import sys, cardlab as cl\n{code}"]
    env = os.environ | (env or {})
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_importing_cardlab_and_naming_a_game_load_little():
    loaded = output_of("cl.game('Top That'); print(*sys.modules)").split()
    heavy = ("numpy", "ipywidgets", "anywidget", "importlib.metadata", "cardlab.screens")
    assert [name for name in loaded if name.startswith(heavy)] == []
    parts = [name for name in loaded if name.startswith("cardlab.games.") and "._" not in name]
    assert sorted(parts) == ["cardlab.games.top_that", "cardlab.games.top_that.rules"]


def test_the_example_is_found_and_passes(tmp_path):
    code = """
print(cl.game("Fifteen").title, "cardlab_fifteen.layout" in sys.modules)
from cardlab.testing import check_game
check_game("fifteen")
print('href="play.ipynb?game=fifteen"' in cl.home()._repr_html_(), "pytest" in sys.modules)
"""
    assert output_of(code, installed(tmp_path)).split() == ["Fifteen", "False", "True", "False"]


def test_the_example_uses_public_names_alone():
    for path in EXAMPLE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "cardlab":
                assert node.module.count(".") <= 1
                assert {each.name for each in node.names} <= {*import_module(node.module).__all__}


def test_a_broken_plug_in_is_named_and_harms_no_other(tmp_path):
    (tmp_path / "crashes.py").write_text("1 / 0")
    (tmp_path / "ugly.py").write_text(
        "import cardlab as cl, tests.engine.toys as toys\n"
        "cl.register(toys.Stash, layout='nowhere:Layout')"
    )
    others = {"crash": "crashes", "empty": "json", "top-that": "json", "stash": "ugly"}
    env = installed(tmp_path, **others, **{"high-card": "tests.engine.toys:HighCard"})
    code = """
try: cl.game("crash")
except cl.Refusal as reason: print(reason)
print(len(dict(cl.GAMES)), cl.game("top-that").title, cl.home()._repr_html_())
"""
    refusal, page = output_of(code, env).split("\n", 1)
    assert '"crash" (crashes) cannot be loaded. ZeroDivisionError' in refusal
    assert page.startswith("17 Top That")
    for said in ("game=fifteen", "game=high-card", "ZeroDivisionError", "registers no game"):
        assert said in page
    assert "own games has that name" in page
    assert "cannot be drawn" in page


def test_check_game_finds_faults_with_asserts_turned_off():
    code = """
from cardlab.testing import check_game
from tests.engine.toys import HighCard
class Curt(HighCard):
    def refusal(self, now, move): return "No."
try: check_game(Curt)
except AssertionError as fault: print(fault)
"""
    assert "refused with no reason" in output_of(code, flags=["-O"])
