"""Zips a static site as a SCORM 1.2 package. scripts/frame.js talks to the school's system."""

import html
import json
import re
from collections.abc import Mapping
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path
from string import Template
from urllib.parse import quote

from cardlab.files.zips import zipped
from cardlab.publish.page_edits import in_head, pages_in, script, way_up
from cardlab.text.refusal import Refusal

MOST_EXERCISES = 400  # the marks of that many fit in the suspend data, however they went
_LONGEST_TITLE = 200  # characters, in a manifest
_FOR_A_WEB_HOST = ("README.md", ".nojekyll")


def package(files: Mapping[str, bytes], title: str) -> bytes:
    """`files` is the site without what `add_offline` adds."""
    site = {path: content for path, content in files.items() if path not in _FOR_A_WEB_HOST}
    pages = pages_in(site)
    lessons = {
        _notebook(page): found.exercises
        for page in pages
        if (found := _Lesson(site[page])).is_handed_in
    }
    if (total := sum(lessons.values())) > MOST_EXERCISES:
        raise Refusal(
            f"A SCORM package can score up to {MOST_EXERCISES} exercises, and this has {total}. "
            "Publish fewer lessons in each."
        )
    games = [_notebook(page) for page in pages if page.startswith("games/")]
    course = json.dumps({"pages": pages, "lessons": lessons, "games": games})
    for page in pages:
        tag = f'<script src="{way_up(page)}school/framed.js" data-page="{html.escape(page)}">'
        site[page] = in_head(site[page], f"{tag}</script>")
    site |= {
        f"school/{name}": script(name) for name in ("frame.js", "framed.js", "suspend-data.js")
    }
    site["school.html"] = _filled("school.html", title, course=course.replace("<", "\\u003c"))
    site["imsmanifest.xml"] = _filled(
        "imsmanifest.xml",
        title,
        id=sha256(title.encode()).hexdigest()[:16],
        files="\n".join(f'      <file href="{quote(path)}"/>' for path in sorted(site)),
    )
    return zipped(site)


def _notebook(page: str) -> str:
    return f"{page.removesuffix('.html')}.ipynb"


class _Lesson(HTMLParser):
    """Counts a page's scored exercises, from the first pictures of its screens."""

    def __init__(self, page: bytes) -> None:
        super().__init__()
        self.exercises, self._scored = 0, False
        self.is_handed_in = bool(re.search(rb'data-output="hand_in-', page))
        self.feed(page.decode())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if attributes.get("class") == "cl-exercises":
            self._scored = "data-predicting" not in attributes
            self.exercises += self._scored
        elif tab := re.fullmatch(r"Exercise (\d+)", attributes.get("aria-label") or ""):
            self.exercises += self._scored and tag == "button" and tab[1] != "1"


def _filled(name: str, title: str, **values: str) -> bytes:
    template = (Path(__file__).with_name("templates") / f"{name}.in").read_text("utf-8")
    title = html.escape("".join(filter(str.isprintable, title))[:_LONGEST_TITLE])
    return Template(template).substitute(values, title=title).encode()
