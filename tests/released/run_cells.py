"""Run notebooks' cells with no kernel. Reads JSON, and writes each notebook's error or ""."""

import ast
import json
import sys
import traceback
from contextlib import redirect_stdout
from types import ModuleType


def run_cell(source, title, names):
    tree = ast.parse(source, title)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, title, "exec"), names)
    if last:
        show(eval(compile(ast.Expression(last.value), title, "eval"), names))


def show(value):
    """Drawing a cell's value can fail too."""
    repr(value)
    for method in ("_repr_mimebundle_", "_repr_html_", "_repr_svg_", "_repr_latex_"):
        if hasattr(type(value), method):
            getattr(value, method)()


def error_in(cells):
    sys.modules["__main__"] = notebook = ModuleType("__main__")
    try:
        for number, source in enumerate(cells, 1):
            run_cell(source, f"code cell {number}", vars(notebook))
    except Exception:
        return traceback.format_exc()
    return ""


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        errors = {path: error_in(cells) for path, cells in json.load(sys.stdin).items()}
    print(json.dumps(errors))
