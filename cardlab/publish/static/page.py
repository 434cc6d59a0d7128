"""One page of a static site."""

import fnmatch
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cardlab.hosts.web.page import lesson_html
from cardlab.hosts.web.site import NAVIGATION
from cardlab.lessons.notebook import as_json, from_json
from cardlab.publish.notebooks import Notebook
from cardlab.publish.site import TABLE_PAGE
from cardlab.publish.static.looks import page_files, templates
from cardlab.publish.static.markup import public, relinked
from cardlab.publish.static.settling import Settled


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
        root, plan = "../" * path.count("/") or "./", settled.plan
        lesson = from_json(plan.book, posixpath.basename(path).removesuffix(".ipynb"))
        # The page shows the teacher's code, and not the copy of it that the browser runs.
        typed = from_json(settled.book).cells
        pairs = zip(lesson.cells, plan.origins, strict=True)
        lesson = replace(lesson, cells=tuple(replace(c, source=typed[n].source) for c, n in pairs))
        outputs = {place: settled.html.get(origin, "") for place, origin in enumerate(plan.origins)}
        facts = {
            "path": path,
            "app": root + self.app,
            "runtime": root + self.runtime,
            "notebook": for_browser(settled),
            "frozen": settled.plan.frozen,
            "pages": self.paths,
        }
        return (
            templates()
            .get_template("page.html.j2")
            .render(
                **self._frame(lesson.title, root),
                app=facts["app"],
                first_scripts=(page_files()["work.js"] + page_files()["theme.js"]).decode(),
                play=TABLE_PAGE in self.paths and root + public(TABLE_PAGE),
                cells=relinked(
                    lesson_html(lesson, outputs, plan.frozen), path, self.files, self.linked
                ),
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
    lesson = from_json(settled.plan.book)
    cells = [
        c if c.kind == "code" or c.shows_source else replace(c, source="") for c in lesson.cells
    ]
    return as_json(replace(lesson, cells=tuple(cells)))
