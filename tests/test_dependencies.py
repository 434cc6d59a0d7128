"""pyproject.toml declares every package that cardlab imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from cardlab.publish.packages import name_in

ROOT = Path(__file__).parents[1]
IN_A_BROWSER = {"js", "pyodide"}
ON_REQUEST = {"pandas"}  # only to hand a table to someone who has it


def imported():
    for file in (ROOT / "cardlab").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "resolve_name":
                yield getattr(node.args[0], "value", "cardlab").partition(":")[0]


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared, providers = set(map(name_in, project["dependencies"])), packages_distributions()
    modules = {name.partition(".")[0] for name in imported()}
    modules -= {"cardlab", *sys.stdlib_module_names, *IN_A_BROWSER, *ON_REQUEST}
    assert "numpy" in modules
    assert {m for m in modules if not declared & {*map(name_in, providers.get(m, ()))}} == set()
