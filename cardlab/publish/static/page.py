"""One page of a static site."""

import fnmatch
import json
import posixpath
import re
from dataclasses import replace
from functools import partial

from cardlab.hosts.web.page import NAVIGATION, lesson_html
from cardlab.lessons.contents import TABLE_PAGE
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json
from cardlab.publish.assets import page_files, render, way_up
from cardlab.publish.check import Checked
from cardlab.publish.links import is_relative, relink_html, target_of, way_to
from cardlab.publish.site import Site


def public(path: str) -> str:
    """The place in the folder of a site's file. Some hosts hide names that start with `_`."""
    return re.sub(r"\.ipynb$", ".html", re.sub("/_up(?=/)", "/pictures-up", path))


def page_html(
    site: Site, site_id: str, path: str, checked: Checked, app: str, python: str
) -> bytes:
    """`app` and `python` are folders in the site, each ending in a slash."""
    # The page shows the teacher's code, and not the copy of it that the browser runs.
    root, lesson = way_up(path) or "./", site.pages[path]
    cells = lesson_html(lesson, checked.run.html, checked.frozen)
    links = [(label, to) for label, needs, to in NAVIGATION if fnmatch.filter(site.pages, needs)]
    facts = {
        "path": path,
        "app": root + app,
        "runtime": root + python,
        "notebook": as_json(for_browser(checked.lesson)),
        "frozen": [*checked.frozen],
        "pages": [*site.pages],
    }
    return render(
        "page.html",
        title=lesson.title,
        site={"title": site.title, "folder": site_id, "links": links, "root": root},
        app=root + app,
        url=lambda name: root + app + posixpath.basename(name),
        first_scripts=(page_files()["work.js"] + page_files()["theme.js"]).decode(),
        play=TABLE_PAGE in site.pages and root + public(TABLE_PAGE),
        cells=relink_html(cells, partial(_way, site, path)),
        facts=json.dumps(facts).replace("<", r"\u003c"),
    )


def not_found(title: str) -> bytes:
    """It is shown at any address, so it cannot link a style sheet or another page."""
    sheets = ("index.css", "theme-light.css", "theme-dark.css", "cardlab.css")
    styles = {name: page_files()[name].decode() for name in sheets}
    return render("404.html", site_title=title, styles=styles)


def for_browser(lesson: Lesson) -> Lesson:
    """Without prose that is removed from the page, or pasted pictures, which are in it already."""
    cells = [replace(cell, attachments={}) for cell in lesson.cells]
    hidden = {n: "" for n, c in enumerate(cells) if c.kind != "code" and not c.shows_source}
    return replace(lesson, cells=tuple(cells)).with_sources(hidden)


def _way(site: Site, page: str, link: str) -> str | None:
    target = target_of(page, link)
    is_there = is_relative(link) and (target in site.pages or target in site.linked)
    return way_to(public(target), page) if is_there else None
