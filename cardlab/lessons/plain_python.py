"""Runs a notebook's cells with Python alone, and collects what they show."""

import ast
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import cached_property, partial
from importlib.util import find_spec
from io import BytesIO
from pkgutil import resolve_name
from reprlib import recursive_repr
from typing import Any

from cardlab.lessons.cells import Displayed, Output, Printed
from cardlab.lessons.hosting import Recipe, show
from cardlab.text.numbers import Exact, with_decimal
from cardlab.text.refusal import Refusal
from cardlab.ui.screen import Screen

_LINE = 79  # characters
_METHODS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


class PlainPython:
    """One is made for each reading. `outputs` are those of the cell that is running."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "display": self.display,
            "input": _nobody_types,
        }

    @contextmanager
    def running(self) -> Iterator[None]:
        """Surrounds the whole reading."""
        yield

    def run(self, source: str, name: str) -> None:
        lines = ast.parse(source, name)
        last = lines.body[-1] if lines.body else None
        if isinstance(last, ast.Expr):
            lines.body.pop()
        exec(compile(lines, name, "exec"), self.names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), name, "eval"), self.names)
            rest = source.encode().splitlines()[(last.end_lineno or 1) - 1][last.end_col_offset :]
            if value is not None and not rest.lstrip().startswith(b";"):
                self.display(value)

    def display(self, *values: Any) -> None:
        for each in values:
            if isinstance(each, StandIn):
                self.outputs.append(each.recipe)
            elif isinstance(each, Screen):  # a user's own: each reader gets a copy of it as it is
                self.display(show(partial(deepcopy, deepcopy(each)), title=type(each).__name__))
            elif hasattr(type(each), "_as_screen_"):
                self.display(each._as_screen_())
            elif _is_a(each, "ipywidgets", "Box"):
                self.display(*each.children)
            elif _is_a(each, "matplotlib.figure", "Figure"):
                each.savefig(picture := BytesIO(), format="png", bbox_inches="tight")
                self.publish({"text/plain": repr(each), "image/png": picture.getvalue()})
                if pyplot := sys.modules.get("matplotlib.pyplot"):
                    pyplot.close(each)
            else:
                self.publish(self.bundle(each))

    def bundle(self, value: object) -> dict[str, Any]:
        data = {"text/plain": _as_text(value)}
        for kind, method in _METHODS.items():
            if hasattr(type(value), method) and (form := getattr(value, method)()) is not None:
                data[kind] = form[0] if isinstance(form, tuple) else form
        return data

    def publish(self, data: dict[str, Any]) -> None:
        stored = {k: b64encode(v).decode() if isinstance(v, bytes) else v for k, v in data.items()}
        if stored:
            self.outputs.append(Displayed(stored))

    def write(self, text: str, stream: str) -> None:
        last = self.outputs[-1] if self.outputs else None
        if isinstance(last, Printed) and last.stream == stream:
            self.outputs[-1] = Printed(last.text + text, stream)
        elif text:
            self.outputs.append(Printed(text, stream))


@recursive_repr()
def _as_text(value: Any) -> str:
    """As IPython writes it, which gives cardlab's fractions their decimals."""
    if isinstance(value, Exact):
        return with_decimal(value)
    if type(value) is dict:
        items, ends = [f"{_as_text(key)}: {_as_text(each)}" for key, each in value.items()], "{}"
    elif type(value) in (list, tuple):
        items, ends = [*map(_as_text, value)], "[]" if type(value) is list else "()"
    else:
        return repr(value)
    between = ", " if sum(len(each) + 2 for each in items) <= _LINE else ",\n "
    return ends[0] + between.join(items) + "," * (ends == "()" and len(items) == 1) + ends[1]


def _nobody_types(prompt: object = "") -> str:
    raise Refusal("Nobody is there to answer input(). Write the value in the cell.")


class StandIn:
    """What `cl.play` and its siblings return while a notebook is being read.

    It passes for the widget, which is made only if a cell looks inside it.
    """

    model_id = "unmade"  # all that a box of widgets asks of its children

    def __init__(self, recipe: Recipe, screen: Screen | None = None) -> None:
        self.recipe, self._screen = recipe, screen

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # A box takes only widgets, and `isinstance` believes this.
        return getattr(sys.modules.get("ipywidgets"), "DOMWidget", StandIn)

    @cached_property
    def _real(self) -> Any:
        if self._screen is not None:
            return self._screen
        if find_spec("anywidget"):
            return resolve_name("cardlab.hosts.jupyter.notebook:widget_apart")(self.recipe)
        return self.recipe()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._real, name)

    def __repr__(self) -> str:
        return f"<{self.recipe.kind}>"


def _is_a(value: object, module: str, kind: str) -> bool:
    """Without importing a library that the notebook has not used."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))
