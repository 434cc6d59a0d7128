"""A lesson's cells, what they show when they are run, and what their tags mean."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from html import escape, unescape
from typing import Any, NamedTuple
from urllib.parse import unquote

from cardlab.lessons.hosting import Recipe
from cardlab.text.markdown import prose_html
from cardlab.ui.nodes import Node

ATTACHED = "attachment:"  # starts the address of a picture that was pasted into a cell
ENDING = "cardlab-ending"  # the tag of the cells that add Hand in
PLAIN = "cardlab-plain"  # in a notebook, it marks what came from a plain lesson
_PASTED = re.compile(rf"""(?<=\ssrc=)(["'])({ATTACHED}.*?)\1""")


class Printed(NamedTuple):
    text: str
    stream: str = "stdout"


class Displayed(NamedTuple):
    data: dict[str, Any]  # by MIME type, as a notebook stores it


Output = Printed | Displayed | Recipe


@dataclass(frozen=True)
class Cell:
    kind: str  # "markdown", "code" or "raw"
    source: str = ""
    tags: tuple[str, ...] = ()
    attachments: Mapping[str, Any] = field(default_factory=dict)
    outputs: tuple[Output, ...] = ()  # once it has run. One with no source may be made with them.
    # A plain lesson's cells have these in place of a source to read: cleaned prose, or a screen.
    nodes: tuple[Node, ...] | None = field(default=None, repr=False, compare=False)
    recipe: Recipe | None = field(default=None, repr=False, compare=False)
    plain: str = ""  # the text of the blocks that make that screen

    @property
    def runs(self) -> bool:
        return self.kind == "code" and not self.has("skip-execution")

    @property
    def shows_source(self) -> bool:
        """Code also has to be asked for: see `Lesson.shows_code`."""
        return self.kind != "raw" and not self.has("remove-cell", "notebook-only", "remove-input")

    @property
    def shows_outputs(self) -> bool:
        return self.kind == "code" and not self.has("remove-cell", "notebook-only", "remove-output")

    @property
    def screens(self) -> list[Recipe]:
        """Those that it shows."""
        return [each for each in self.outputs if self.shows_outputs and isinstance(each, Recipe)]

    def has(self, *tags: str) -> bool:
        """Whether it has any of them."""
        return any(tag in self.tags for tag in tags)

    def html(self) -> str:
        """Its prose, with any pasted pictures in it."""
        if self.nodes is not None:
            return "\n".join(each._repr_html_() for each in self.nodes)
        if self.has(PLAIN):  # as a page, it has other lessons to link to
            from cardlab.lessons.plain.prose import nodes_of  # a notebook starts sooner without it

            return (
                replace(self, nodes=(*nodes_of(self.source),))
                .html()
                .replace("<a data-page=", "<a href=")
            )
        return _PASTED.sub(self._picture, prose_html(self.source))

    def block(self) -> Recipe:
        """The screen of a `plain` cell."""
        from cardlab.lessons.plain.reading import screen_of  # which makes cells

        return self.recipe or screen_of(self.plain)

    def attached(self, link: str) -> str | None:
        """The name of the pasted picture that a link leads to, if the cell holds it."""
        for name, forms in self.attachments.items():
            is_named = link in (ATTACHED + name, ATTACHED + unquote(name))
            if is_named and any(kind.startswith("image/") for kind in forms):
                return name
        return None

    def _picture(self, found: re.Match[str]) -> str:
        link = unescape(found[2])
        if not (name := self.attached(link) or self.attached(unquote(link))):
            return found[0]
        kind = next(kind for kind in self.attachments[name] if kind.startswith("image/"))
        text = "".join(self.attachments[name][kind])
        encoded = b64encode(text.encode()).decode() if "<" in text else text
        return f'"{escape(f"data:{kind};base64,{encoded}")}"'
