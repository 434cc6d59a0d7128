"""Zips a static site as a SCORM 1.2 package. scripts/frame.js talks to the school's system."""

import html
import re
from collections.abc import Mapping
from hashlib import sha256

from cardlab.files.zips import zipped
from cardlab.publish.assets import in_head, page_files, pages_in, render, script, way_up
from cardlab.text.ids import numbered
from cardlab.text.refusal import Refusal

MOST_EXERCISES = 400  # the marks of that many fit in the suspend data, however they went
_LONGEST_TITLE = 200  # characters, in a manifest
_SCRIPTS = ("frame", "framed", "progress", "school-link", "suspend-data", "version-1")


def package(files: Mapping[str, bytes], title: str) -> bytes:
    """`files` is the site without what `add_offline` adds."""
    site, pages = dict(files), pages_in(files)
    scored = {
        _notebook(page): _exercises(site[page].decode())
        for page in pages
        if b'data-output="hand_in-' in site[page]
    }
    if (total := sum(int(e[2]) for found in scored.values() for e in found)) > MOST_EXERCISES:
        raise Refusal(
            f"A SCORM package can score up to {MOST_EXERCISES} exercises, and this has {total}. "
            "One that can be partly right counts as two. Publish fewer lessons in each."
        )
    games = [_notebook(page) for page in pages if page.startswith("games/")]
    lessons = {page: numbered(each[0] for each in found) for page, found in scored.items()}
    weights = {page: [int(each[1]) for each in found] for page, found in scored.items()}
    gained = {
        page: [name for name, each in zip(lessons[page], found, strict=True) if each[3:]]
        for page, found in scored.items()
    }
    course = {"pages": pages, "lessons": lessons, "weights": weights, "games": games}
    for page in pages:
        tag = f'<script src="{way_up(page)}school/framed.js" data-page="{html.escape(page)}">'
        site[page] = in_head(site[page], f"{tag}</script>")
    site |= {f"school/{name}.js": script(f"{name}.js") for name in _SCRIPTS}
    site["school/merge.js"] = page_files()["merge.js"]
    shown = "".join(filter(str.isprintable, title))[:_LONGEST_TITLE]
    site["school.html"] = render("school.html", title=shown, course=course | {"gained": gained})
    name = sha256(title.encode()).hexdigest()[:16]
    site["imsmanifest.xml"] = render("imsmanifest.xml", title=shown, id=name, files=sorted(site))
    return zipped(site)


def _notebook(page: str) -> str:
    return f"{page.removesuffix('.html')}.ipynb"


def _exercises(page: str) -> list[list[str]]:
    """The name, marks and room of each that is scored, from the first pictures of its screens."""
    found = " ".join(re.findall(r'<div [^<>]*data-scored="([\w :]+)"', page))
    return [each.split(":") for each in found.split()]
