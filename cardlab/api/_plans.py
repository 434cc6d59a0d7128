"""The page of lesson plans. It is plain HTML, so a static site shows it without Python."""

import re
from collections.abc import Collection
from urllib.parse import quote

from cardlab import course
from cardlab.text.markdown import prose_html
from cardlab.ui.nodes import Node, el

_LINK = re.compile(r"\[([^]]+)\]\(([^)]+)\)")


class Plans:
    def __init__(self, pages: Collection[str]) -> None:
        self._ways = {f"../../../notebooks/{page}": page for page in pages}
        self._names = [name for name in course.LESSONS if f"lessons/{name}.ipynb" in pages]
        self._ways |= {f"../{n.replace('-', '_')}/notes.md": f"#{n}" for n in self._names}

    def _repr_html_(self) -> str:
        rows = [
            el("li", el("a", el("strong", course.title_of(name)), cover.question, href=f"#{name}"))
            for name, cover in course.COVERS.items()
            if name in self._names
        ]
        menu = el("ul", rows) if rows else el("p", "This site has none of cardlab’s own lessons.")
        page = el(".cl-plans", el(".cl-desk", menu), map(self._plan, self._names))
        return page._repr_html_()

    def _plan(self, name: str) -> Node:
        file = course.folder_of(name) / "notes.md"
        notes = _LINK.sub(self._link, file.read_text(encoding="utf-8").partition("\n")[2])
        title, body = course.title_of(name), el("div")
        body.art = re.sub(r"<h2 [^>]*>(.*?)</h2>", r"<h3>\1</h3>", prose_html(notes))
        links = [
            el("a", "← All plans", href="#"),
            el("a", "Open the lesson", href=f"lessons/{name}.ipynb"),
            el("a", "Its worksheet", href=f"worksheets.ipynb?lesson={quote(title)}"),
            el("button", "Print this plan", type="button", onclick="print()"),
        ]
        return el(".cl-plan", el("p", links), el("h2", title), body, id=name)

    def _link(self, found: re.Match[str]) -> str:
        """The notes are written for the repository, which has pages that a site lacks."""
        return f"[{found[1]}]({self._ways[found[2]]})" if found[2] in self._ways else found[1]

    def __repr__(self) -> str:
        return "\n".join(map(course.title_of, self._names))
