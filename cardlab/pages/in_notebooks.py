"""The experiments in one of cardlab's own notebooks, so that a class can ask the very same ones."""

import ast
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cardlab.odds import Quantity


class Asked(NamedTuple):
    question: Quantity
    given: Quantity | None
    title: str


@cache
def experiments_in(notebook: Path) -> list[Asked]:
    """Runs the lines that define names, and none that show something. So no widget is made."""
    found: list[Asked] = []

    def note(question: Quantity, given: Quantity | None = None, **rest: Any) -> None:
        found.append(Asked(question, given, rest.get("title") or str(question)))

    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    lines = ast.parse(source).body
    while lines and not _is_experiment(lines[-1]):
        lines.pop()
    kept = [line for line in lines if not isinstance(line, ast.Expr) or _is_experiment(line)]
    scope = {"__name__": __name__, "_note": note}
    exec("\n".join(map(ast.unparse, kept)).replace("cl.experiment(", "_note("), scope)
    return found


def _is_experiment(line: ast.stmt) -> bool:
    return ast.unparse(line).startswith("cl.experiment(")
