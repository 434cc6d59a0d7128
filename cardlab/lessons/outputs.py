"""What a cell prints or displays, as HTML with the classes that Jupyter gives it."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from cardlab.lessons.cells import Displayed, Output, Printed
from cardlab.lessons.hosting import Recipe
from cardlab.text.ids import digest
from cardlab.text.markdown import prose_html
from cardlab.text.maths import with_formulas

STDERR = "application/vnd.jupyter.stderr"
# What a progress bar has written over, and the codes for colours.
_UNSEEN = re.compile(r"(?m)^.*\r(?=[^\r\n])|\x1b\[[\d;]*m")
KINDS = {  # the richest first, each with its classes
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
    """The one form of an output that is shown."""

    kind: str
    text: str

    @property
    def name(self) -> str:
        """By this a page knows that it shows the output already."""
        return digest(self)

    def html(self) -> str:
        style = KINDS.get(self.kind, "jp-RenderedText")
        return (
            f'<div class="jp-OutputArea-output {style}" data-mime-type="{self.kind}" '
            f'data-output="{self.name}">{self.content()}</div>'
        )

    def content(self) -> str:
        match self.kind:
            case "text/html":
                return with_formulas(self.text)
            case "text/markdown":
                return prose_html(self.text)
            case "text/latex":
                return with_formulas(escape(self.text))
            case "image/svg+xml":
                return re.sub(r"(?s)\A.*?(?=<svg\b)", "", self.text)  # without its XML prologue
            case kind if kind.startswith("image/"):
                return f'<img src="data:{kind};base64,{escape(self.text)}" alt="A figure">'
        return f"<pre>{escape(self.text)}</pre>"


def shown(outputs: Iterable[Output]) -> Iterator[Shown | Recipe]:
    """Each in its richest form, without any that is blank."""
    for output in outputs:
        each = output if isinstance(output, Recipe) else richest(output)
        if isinstance(each, Recipe) or each.text:
            yield each


def richest(output: Printed | Displayed) -> Shown:
    if isinstance(output, Printed):
        text = _UNSEEN.sub("", output.text).replace("\r", "").rstrip()
        return Shown(STDERR if output.stream == "stderr" else "text/plain", text)
    kind = next((kind for kind in KINDS if kind in output.data), "text/plain")
    return Shown(kind, "".join(output.data.get(kind, "")))
