"""Decide which of a notebook's cells a browser cannot run, and make the copy that it does run.

Such a cell is *frozen*: the page shows what it showed when it was published.
"""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from cardlab.hosts.pyodide import display as shown
from cardlab.publish import notebooks
from cardlab.publish.notebooks import Notebook, tags_of
from cardlab.publish.static.portable import is_portable

_DISPLAY = re.compile(
    r"(?m)^([ \t]*)from IPython(?:\.core)?\.display import +(\*|\w+(?: *, *\w+)*) *(?:#.*)?$"
)
_INLINE_PLOTS = re.compile(r"(?m)^%(?:matplotlib|config|load_ext autoreload|autoreload)\b.*")


class Plan(NamedTuple):
    book: Notebook  # for the browser
    origins: list[int]  # for each of its cells, the index in the teacher's notebook
    reasons: dict[int, str]  # why each is frozen, by its index in the teacher's notebook

    @property
    def frozen(self) -> list[int]:
        """By index in the browser's copy. A cell of rescued imports comes before its origin."""
        last = {origin: number for number, origin in enumerate(self.origins)}
        return [last[origin] for origin in self.reasons]


def plan(book: Notebook, failed: Mapping[int, str]) -> Plan:
    """`failed` has the cells that a trial has shown not to work in a browser, and why."""
    made = Plan({**book, "cells": []}, [], {})
    lost: dict[str, int] = {}  # names that a frozen cell sets or changes
    modules: set[str] = set()
    for number, cell in enumerate(deepcopy(book["cells"])):
        if cell["cell_type"] == "code" and "skip-execution" not in tags_of(cell):
            code = _without_ipython(cell["source"])
            tree, is_python = _parsed(code)
            modules.update(name for each in _imports(tree) for name in _bound(each))
            reason = _obstacle(tree, is_python, lost) or failed.get(number)
            cell["source"] = "" if reason else code
            if reason:
                made.reasons[number] = reason
                cell["metadata"]["tags"] = [*tags_of(cell), "skip-execution"]
                lost |= dict.fromkeys({*_bound(tree), *(set(_changed(tree)) - modules)}, number)
                tree = ast.Module([] if number in failed else list(_rescued(tree)), [])
                if tree.body:
                    imports = notebooks.cell("code", ast.unparse(tree))
                    imports |= {"id": f"imports-{number}", "metadata": {"tags": ["remove-cell"]}}
                    made.book["cells"].append(imports)
                    made.origins.append(number)
            for name in _bound(tree):
                lost.pop(name, None)
        made.book["cells"].append(cell)
        made.origins.append(number)
    return made


def _without_ipython(code: str) -> str:
    """Every cell has `display` already, and cardlab has the commonest things to give it."""

    def ours(line: re.Match[str]) -> str:
        names = [name for name in re.split(r" *, *", line[2]) if name != "display"]
        imports = [
            f"from {shown.__name__ if name in ('*', *shown.__all__) else 'IPython.display'} "
            f"import {name}"
            for name in names
        ]
        return line[1] + ("; ".join(imports) or "pass")

    return _INLINE_PLOTS.sub("", _DISPLAY.sub(ours, code))


def _parsed(code: str) -> tuple[ast.Module, bool]:
    """The cell as IPython reads it, and whether it is plain Python."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(code), True
        except (SyntaxError, ValueError):
            inner = re.sub(r"\A\s*%%(?:time|capture)\b.*|(?<![^\n])%time ", "", code)
        try:
            return ast.parse(TransformerManager().transform_cell(inner)), False  # type: ignore[no-untyped-call]
        except (SyntaxError, ValueError):
            return ast.Module([], []), True  # running it will say what is wrong


def _obstacle(tree: ast.Module, is_python: bool, lost: Mapping[str, int]) -> str | None:
    if not is_python:
        return "it has a % or ! line"
    for each in _imports(tree):
        for module in _modules(each):
            if not is_portable(module):
                return f"it needs {module.partition('.')[0]}"
    for name in _needed(tree):
        if name in lost:
            return f"it uses {name}, from cell {lost[name] + 1}"
    return None


def _imports(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """Also those in functions, which may not run until a click. One in a `try` may be optional."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    elif not isinstance(node, ast.Try):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _modules(line: ast.Import | ast.ImportFrom) -> list[str]:
    return [line.module or ""] if isinstance(line, ast.ImportFrom) else [a.name for a in line.names]


def _rescued(tree: ast.Module) -> Iterator[ast.stmt]:
    """The imports that do work. Most notebooks import cardlab and Matplotlib in one cell."""
    for line in tree.body:
        if isinstance(line, ast.Import):
            yield from (ast.Import([name]) for name in line.names if is_portable(name.name))
        elif isinstance(line, ast.ImportFrom) and is_portable(line.module or ""):
            yield line


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that it sets in the notebook, as against inside a function."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        yield node.id
    elif not isinstance(node, ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _changed(tree: ast.Module) -> Iterator[str]:
    """The names in `rolls[0] = 6`, `rolls.append(6)` and `global rolls`."""
    for node in ast.walk(tree):
        part: ast.AST | None = None
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            part = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            part = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        while isinstance(part, ast.Attribute | ast.Subscript):
            part = part.value
        if isinstance(part, ast.Name):
            yield part.id


def _needed(tree: ast.Module) -> Iterator[str]:
    """The names that it reads before it sets them."""
    own: set[str] = set()
    for line in tree.body:
        yield from (name for name in _read(line) if name not in own)
        own.update(_bound(line))


def _read(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield node.id
    elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield node.target.id
    local: set[str] = set()
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        local = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        local.update(name for child in ast.iter_child_nodes(node) for name in _bound(child))
    elif isinstance(node, ast.For):
        local = set(_bound(node.target))
    for loop in getattr(node, "generators", ()):
        local.update(_bound(loop.target))
    for child in ast.iter_child_nodes(node):
        yield from (name for name in _read(child) if name not in local)
