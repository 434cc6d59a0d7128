"""Runs a notebook with IPython, for the pictures that its frozen cells will show."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets

from cardlab.lessons.with_ipython import WithIPython


class Still(WithIPython):
    """Shows a stock widget's value, and tells `on_error` of errors that a widget would swallow."""

    def __init__(self, on_error: Callable[[Any], None]) -> None:
        super().__init__()
        self._on_error = on_error

    @contextmanager
    def running(self) -> Iterator[None]:
        with super().running():
            self._shell.showtraceback = lambda *_, **__: self._on_error(sys.exception())
            yield

    def display(self, *values: Any) -> None:
        for each in values:
            # Not `isinstance`, which a screen's stand-in would pass.
            if not issubclass(type(each), ipywidgets.Widget):
                super().display(each)
            elif isinstance(each, ipywidgets.Box):
                self.display(*each.children)
            elif isinstance(each, ipywidgets.HTML):
                self.publish({"text/html": each.value})
            elif isinstance(each, ipywidgets.Image):
                self.publish({f"image/{each.format}": bytes(each.value)})
            elif not isinstance(each, ipywidgets.Output):
                words = [str(getattr(each, name, "")) for name in ("description", "value")]
                said = ": ".join(filter(None, words)) or type(each).__name__
                self.publish({"text/html": f"<p>{escape(said)}</p>"})
