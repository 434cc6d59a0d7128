"""What `cl.play` and its siblings return while a notebook is being read."""

import sys
from functools import cached_property
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from cardlab.lessons.hosting import Recipe
from cardlab.ui.screen import Screen


class StandIn:
    """Passes for the widget, which is made only if a cell looks inside it."""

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


def unboxed(value: Any) -> list[Any]:
    """What is in a box of widgets, however deep. Anything else is itself."""
    if is_a(value, "ipywidgets", "Box"):
        return [each for child in value.children for each in unboxed(child)]
    return [value]


def is_a(value: object, module: str, kind: str) -> bool:
    """Without importing a library that the notebook has not used."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))
