"""One page of a static site."""

import fnmatch
import json
import posixpath
import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cardlab.hosts.web.page import lesson_html
from cardlab.hosts.web.site import NAVIGATION
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json
from cardlab.publish.assets import page_files, templates
from cardlab.publish.check import Checked
from cardlab.publish.links import is_relative, relink_html, target_of, way_to
from cardlab.publish.site import TABLE_PAGE, Site


def public(path: str) -> str:
    """The place in the folder of a site's file. Some hosts hide names that start with `_`."""
    return re.sub(r"\.ipynb$", ".html", re.sub(r"/_(attached|up)(?=/)", r"/pictures-\1", path))


@dataclass
class Pages:
    """What all of a site's pages have in common."""

    site: Site
    site_id: str
    app: str  # folders, each ending in a slash
    runtime: str

    def html(self, path: str, checked: Checked) -> str:
        # The page shows the teacher's code, and not the copy of it that the browser runs.
        root, lesson = "../" * path.count("/") or "./", self.site.pages[path]
        cells = lesson_html(lesson, checked.html, checked.frozen)
        facts = {
            "path": path,
            "app": root + self.app,
            "runtime": root + self.runtime,
            "notebook": as_json(for_browser(checked.lesson)),
            "frozen": [*checked.frozen],
            "pages": [*self.site.pages],
        }
        return (
            templates()
            .get_template("page.html.j2")
            .render(
                **self._frame(lesson.title, root),
                app=facts["app"],
                first_scripts=(page_files()["work.js"] + page_files()["theme.js"]).decode(),
                play=TABLE_PAGE in self.site.pages and root + public(TABLE_PAGE),
                cells=relink_html(cells, partial(self._way, path)),
                facts=json.dumps(facts).replace("<", r"\u003c"),
            )
        )

    def not_found(self) -> str:
        """It is shown at any address, so it cannot link a style sheet or another page."""
        sheets = ("index.css", "theme-light.css", "theme-dark.css", "cardlab.css")
        styles = {name: page_files()[name].decode() for name in sheets}
        template = templates().get_template("404.html.j2")
        return template.render(site_title=self.site.title, styles=styles)

    def _way(self, page: str, link: str) -> str | None:
        target = target_of(page, link)
        is_there = is_relative(link) and (target in self.site.pages or target in self.site.linked)
        return way_to(public(target), page) if is_there else None

    def _frame(self, title: str, root: str) -> dict[str, str]:
        frame: Any = templates().get_template("frame.html.j2").module
        pages = [*self.site.pages]
        links = [(label, to) for label, needs, to in NAVIGATION if fnmatch.filter(pages, needs)]
        site = {"title": self.site.title, "folder": self.site_id, "links": links, "root": root}
        head = frame.head(title, lambda name: root + self.app + posixpath.basename(name), site)
        return {"head": head, "header": frame.header(root, site, within="", ending=".html")}


def for_browser(lesson: Lesson) -> Lesson:
    """Without prose that is removed from the page."""
    cells = (
        c if c.kind == "code" or c.shows_source else replace(c, source="") for c in lesson.cells
    )
    return replace(lesson, cells=tuple(cells))
