"""One page of a static site, in the markup that the app's template makes."""

import fnmatch
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from cardlab.hosts.web.site import NAVIGATION
from cardlab.publish import notebooks
from cardlab.publish.notebooks import Cell, Notebook, cells_of, is_hidden, tags_of
from cardlab.publish.site import TABLE_PAGE
from cardlab.publish.static.looks import page_files, templates
from cardlab.publish.static.markup import public, relinked
from cardlab.publish.static.settling import Settled
from cardlab.text.markdown import prose_html


@dataclass
class Pages:
    """What all of a site's pages have in common."""

    title: str
    site_id: str
    app: str  # folders, each ending in a slash
    runtime: str
    files: Mapping[str, bytes]  # the notebooks, and what lies beside them
    paths: list[str]  # of the notebooks
    linked: set[str] = field(default_factory=set)  # the files that the pages so far lead to

    def html(self, path: str, settled: Settled) -> str:
        book, root = settled.book, "../" * path.count("/") or "./"
        settings = _settings(book)
        cells = [
            _cell(each, number, settled, bool(settings.get("show_code")))
            for number, each in enumerate(settled.plan.book["cells"])
        ]
        steps, code = settings.get("steps"), [each["source"] for each in cells_of(book, "code")]
        stepped = steps or (steps is None and "cardlab" in " ".join(code))
        facts = {
            "path": path,
            "app": root + self.app,
            "runtime": root + self.runtime,
            "notebook": for_browser(settled),
            "frozen": settled.plan.frozen,
            "pages": self.paths,
        }
        title = notebooks.title_of(book) or posixpath.basename(path).removesuffix(".ipynb")
        return (
            templates()
            .get_template("page.html.j2")
            .render(
                **self._frame(title, root),
                app=facts["app"],
                first_scripts=(page_files()["work.js"] + page_files()["theme.js"]).decode(),
                play=TABLE_PAGE in self.paths and root + public(TABLE_PAGE),
                steps="tabs" if steps == "tabs" else stepped and "auto",
                cells=relinked("".join(cells), path, self.files, self.linked),
                facts=json.dumps(facts).replace("<", r"\u003c"),
            )
        )

    def not_found(self) -> str:
        """It is shown at any address, so it cannot link a style sheet or another page."""
        sheets = ("index.css", "theme-light.css", "theme-dark.css", "cardlab.css")
        styles = {name: page_files()[name].decode() for name in sheets}
        template = templates().get_template("404.html.j2")
        return template.render(site_title=self.title, styles=styles)

    def _frame(self, title: str, root: str) -> dict[str, str]:
        frame: Any = templates().get_template("frame.html.j2").module
        links = [
            (label, to) for label, needs, to in NAVIGATION if fnmatch.filter(self.paths, needs)
        ]
        site = {"title": self.title, "folder": self.site_id, "links": links}
        head = frame.head(title, lambda name: root + self.app + posixpath.basename(name), site)
        meta = '<meta name="cardlab-site"'
        return {
            "head": head.replace(meta, f'{meta} data-root="{root}"'),
            "header": re.sub(r"voila/render/(\S+)\.ipynb", r"\1.html", frame.header(root, site)),
        }


def for_browser(settled: Settled) -> Notebook:
    """Without prose that is removed from the page."""
    book = settled.plan.book
    cells = [
        {**each, "source": ""} if each["cell_type"] != "code" and _is_removed(each) else each
        for each in book["cells"]
    ]
    return {**book, "cells": cells}


def _settings(book: Notebook) -> Mapping[str, Any]:
    settings = book["metadata"].get("cardlab")
    return settings if isinstance(settings, Mapping) else {}


def _is_removed(cell: Cell) -> bool:
    return bool({"remove-cell", "remove-input"} & {*tags_of(cell)})


def _cell(cell: Cell, number: int, settled: Settled, show_code: bool) -> str:
    origin, tags = settled.plan.origins[number], tags_of(cell)
    macros: Any = templates().get_template("cells.html.j2").module
    classes = escape("".join(f" celltag_{tag}" for tag in tags))
    if cell["cell_type"] == "markdown" and not _is_removed(cell):
        return str(macros.prose(prose_html(cell["source"]), classes))
    if cell["cell_type"] != "code":
        return ""
    html, source = "", settled.book["cells"][origin]["source"]
    if (show_code or "show-code" in tags) and not _is_removed(cell) and source.strip():
        html += macros.code(source, tags)
    if not is_hidden(cell):
        shown = settled.html.get(origin, "")
        noted = shown.strip() and settled.plan.reasons.get(origin)
        html += macros.outputs(shown, number, classes, noted)
    return html
