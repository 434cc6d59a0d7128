"""What a cell prints or displays, as HTML with the classes that Jupyter gives it."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from pkgutil import resolve_name
from typing import NamedTuple

from cardlab.lessons.hosting import Recipe
from cardlab.lessons.page import Displayed, Output
from cardlab.text.ids import digest

_STDERR = "application/vnd.jupyter.stderr"
_OVERWRITTEN = re.compile(r"(?m)^.*\r(?=[^\r\n])")  # as a progress bar does, and then wipes itself
_CLASSES = {  # the richest first
    "text/html": "jp-RenderedHTMLCommon jp-RenderedHTML",
    "text/markdown": "jp-RenderedHTMLCommon jp-RenderedMarkdown",
    "text/latex": "jp-RenderedLatex",
    "image/svg+xml": "jp-RenderedSVG",
    "image/png": "jp-RenderedImage",
    "image/jpeg": "jp-RenderedImage",
    "image/gif": "jp-RenderedImage",
    "text/plain": "jp-RenderedText",
}


class Shown(NamedTuple):
    kind: str
    text: str

    @property
    def name(self) -> str:
        """By this a page knows that it shows the output already."""
        return digest(self)

    def html(self) -> str:
        style = _CLASSES.get(self.kind, "jp-RenderedText")
        return (
            f'<div class="jp-OutputArea-output {style}" data-mime-type="{self.kind}" '
            f'data-output="{self.name}">{self._inner()}</div>'
        )

    def _inner(self) -> str:
        if self.kind in ("text/html", "image/svg+xml"):
            return self.text
        if self.kind in ("text/markdown", "text/latex"):
            return str(resolve_name("cardlab.hosts.pyodide.markdown:markdown_html")(self.text))
        if self.kind.startswith("image/"):
            return f'<img src="data:{self.kind};base64,{escape(self.text)}" alt="A figure">'
        return f"<pre>{escape(self.text)}</pre>"


def shown(outputs: Iterable[Output]) -> Iterator[Shown | Recipe]:
    for output in outputs:
        if isinstance(output, Recipe):
            yield output
        elif isinstance(output, Displayed):
            yield _richest(output)
        elif text := _OVERWRITTEN.sub("", output.text).rstrip("\r ").replace("\r", ""):
            yield Shown(_STDERR if output.stream == "stderr" else "text/plain", text)


def _richest(output: Displayed) -> Shown:
    kind = next((kind for kind in _CLASSES if kind in output.data), "text/plain")
    return Shown(kind, "".join(output.data.get(kind, "")))
