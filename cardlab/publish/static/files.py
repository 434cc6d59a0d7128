"""The files of a static site: its pages, Python, what offline use needs, and the SCORM zip."""

import fnmatch
import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from cardlab.files.zips import unzipped, zipped
from cardlab.hosts import pyodide
from cardlab.hosts.web.page import NAVIGATION, lesson_html
from cardlab.lessons.cells import PLAIN
from cardlab.lessons.contents import (
    NOTEBOOKS,
    PRACTICE_PAGE,
    PUZZLES_PAGE,
    TABLE_PAGE,
    files_in,
    plain_lessons,
)
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_bytes, as_json
from cardlab.lessons.plain.prose import RASTER
from cardlab.publish import cache, folder, runtime, scorm
from cardlab.publish.assets import page_files, render, way_up
from cardlab.publish.check import Checked
from cardlab.publish.links import PICTURES, hosts_asked, is_relative, relink_html, target_of, way_to
from cardlab.publish.offline import add_offline
from cardlab.publish.packages import name_in, plug_ins
from cardlab.publish.pyodide import STDLIB
from cardlab.publish.site import Site
from cardlab.publish.static.parts import in_parts
from cardlab.text.ids import digest
from cardlab.text.maths import UNREAD
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed

SCORM_ZIP = "scorm.zip"
OLDEST_BROWSERS = "Safari 16.4, Chrome or Edge 112, or Firefox 113"
_HEAVY_MB = 5
_TEACHERS_OWN = ("/site.zip", "/packages.zip")  # their data and pages, and their packages


def check_packages(requirements: Iterable[str]) -> set[str]:
    """The packages that were given with --packages, if a browser can have them."""
    names = {*map(name_in, requirements)} - runtime.BUILT_IN
    if unfit := sorted(name for name in names if not runtime.can_carry(name)):
        raise Refusal(
            f"A static site cannot carry {listed(unfit)}: only packages that are installed here "
            "and are pure Python. Install what is missing, or publish without --static, for Voila."
        )
    return names


def static_files(
    site: Site,
    checked: Mapping[str, Checked],
    packages: set[str],
    with_scorm: bool,
    target: Path,
    record: folder.Record,
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files, and what to note of them in the folder's record."""
    if packages := packages.union(*(each.packages for each in checked.values())):
        site.notes.insert(0, f"It carries {listed(sorted(packages))} as well as cardlab.")
    for name in plug_ins()[1]:
        site.notes.append(f"The games in {name} are left out, since it is not pure Python.")
    before = record.static or {}
    site_id = before.get("id") or digest(site.title)
    plain = _pages_and_python(site, checked, packages, site_id)
    files = add_offline(plain, site.title)
    folders = sorted({_versioned(name) for name in files} - {""})
    if with_scorm:
        files[SCORM_ZIP] = scorm.package(plain, site.title)
    readme = render("static-README.md", title=site.title, browsers=OLDEST_BROWSERS)
    files |= {"README.md": readme, ".nojekyll": b""}

    # A browser may still hold the last version's pages, which need the last version's files.
    same = before.get("folders") == folders
    earlier = [f for f in before.get("earlier" if same else "folders", []) if f not in folders]
    stays = (n for n in record.files if _versioned(n) in earlier and (target / n).is_file())
    kept = {name: (target / name).read_bytes() for name in stays}
    # What the teacher has changed or taken out must go. Without page.js, a page fetches itself.
    now = {each for n in files if n.endswith(_TEACHERS_OWN) for each in _held(files[n])}
    for name in [n for n in kept if n.endswith(_TEACHERS_OWN) and _held(kept[n]) - now]:
        del kept[name]
        kept.pop(f"{_versioned(name)}/page.js", None)
    files |= kept
    return files, {"id": site_id, "folders": folders, "earlier": earlier}


def _held(packed: bytes) -> set[tuple[str, bytes]]:
    """A zip's files, less the bytecode that is made from them."""
    try:
        return {each for each in unzipped(packed).items() if "__pycache__/" not in each[0]}
    except BadZipFile:
        return {("", packed)}


def _pages_and_python(
    site: Site, checked: Mapping[str, Checked], packages: set[str], site_id: str
) -> dict[str, bytes]:
    carried = plain_lessons() | site.data
    if any(each.run.reads_lessons for each in checked.values()):
        carried |= files_in(NOTEBOOKS)
        carried |= {path: as_bytes(_for_browser(each.lesson)) for path, each in checked.items()}
    app = page_files() | pyodide.static_files()
    app["site.zip"] = zipped(runtime.with_bytecode(carried))
    python = runtime.runtime_files()
    books = {path: as_json(_for_browser(each.lesson)) for path, each in checked.items()}
    parts, first = in_parts(python, runtime.cardlab_files(packages), app["site.zip"], books)
    app |= parts
    for name in (STDLIB, "lazy.json", "pyodide-lock.json"):  # they are in the parts
        del python[name]
    if (size := (len(app["site.zip"]) + len(app.get("packages.zip", b""))) / 1e6) > _HEAVY_MB:
        site.notes.append(
            f"Every visitor must wait for {size:.0f} MB, with your files and packages."
        )
    app_at, python_at = f"app/{_hash(app)}/", f"runtime/{_hash(python)}/"
    files = {app_at + name: content for name, content in app.items()}
    files |= {python_at + name: content for name, content in python.items()}

    for path, each in checked.items():
        needs: dict[str, Any] = {
            "notebook": books[path],
            "parts": [n for n in first[path] if n in app],
        }
        needs["packages"] = [name for name in first[path] if name in python]
        html = _page_html(site, site_id, path, each, app_at, python_at, needs)
        files[_public(path)] = html
        for warning in _warnings(each, html.decode()) if path in site.sources else ():
            site.note(path, warning)
    # A click may show a picture that the first look does not.
    pictures = {path: data for path, data in site.data.items() if path.lower().endswith(PICTURES)}
    for path, content in (pictures | site.linked).items():
        if files.setdefault(_public(path), content) != content:
            raise Refusal(f"Your {Path(path).name} would take the place of a page. Rename it.")
    return files | {"404.html": _not_found(site.title)}


def _public(path: str) -> str:
    """The place in the folder of a site's file. Some hosts hide names that start with `_`."""
    return re.sub(r"\.ipynb$", ".html", re.sub("/_up(?=/)", "/pictures-up", path))


def _page_html(
    site: Site,
    site_id: str,
    path: str,
    checked: Checked,
    app: str,
    python: str,
    needs: Mapping[str, Any],
) -> bytes:
    """`app` and `python` are folders in the site, each ending in a slash."""
    # The page shows the teacher's code, and not the copy of it that the browser runs.
    root, lesson = way_up(path) or "./", site.pages[path]
    cells = lesson_html(lesson, checked.run.html, checked.frozen)
    links = [(label, to) for label, needs, to in NAVIGATION if fnmatch.filter(site.listed, needs)]
    facts = {
        "path": path,
        "app": root + app,
        "runtime": root + python,
        **needs,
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
        play=TABLE_PAGE in site.pages and root + _public(TABLE_PAGE),
        puzzles=PUZZLES_PAGE in site.pages and root + _public(PUZZLES_PAGE),
        practise=PRACTICE_PAGE in site.pages and root + _public(PRACTICE_PAGE),
        cells=relink_html(cells, partial(_way, site, path)),
        facts=json.dumps(facts).replace("<", r"\u003c"),
    )


def _not_found(title: str) -> bytes:
    """It is shown at any address, so it cannot link a style sheet or another page."""
    sheets = ("index.css", "theme-light.css", "theme-dark.css", "cardlab.css")
    styles = {name: page_files()[name].decode() for name in sheets}
    return render("404.html", site_title=title, styles=styles)


def _for_browser(lesson: Lesson) -> Lesson:
    """Without prose that is removed from the page, or pasted pictures, which are in it already."""
    cells = [replace(cell, attachments={}) for cell in lesson.cells]
    hidden = {n: "" for n, c in enumerate(cells) if c.kind != "code" and not c.shows_source}
    plain = {n: RASTER.sub("", c.source) for n, c in enumerate(cells) if c.has(PLAIN)}
    return replace(lesson, cells=tuple(cells)).with_sources(plain | hidden)


def _way(site: Site, page: str, link: str) -> str | None:
    target = target_of(page, link)
    is_there = is_relative(link) and (target in site.pages or target in site.linked)
    return way_to(_public(target), page) if is_there else None


def _warnings(checked: Checked, html: str) -> Iterator[str]:
    for index, reason in checked.frozen.items():
        if checked.run.html[index].strip():
            why = f"cannot run in a browser, as {reason}" if reason else "would differ in a browser"
            yield (
                f"cell {index + 1} {why}. It is shown as it is now, and will not respond. "
                "To keep it live, publish for Voila."
            )
    if hosts := hosts_asked(html):
        yield (
            f"each visitor's browser will fetch something from {listed(hosts)}, which will not "
            "work offline. To avoid that, put the file beside the notebook and use its name."
        )
    for formula in re.findall(f'(?s)<code class="{UNREAD}">(.*?)</code>', html):
        yield f"the formula {formula} could not be drawn, and is shown as you typed it."


def _versioned(name: str) -> str:
    """The folder of one version's files that it is in, or ""."""
    found = re.match(r"(app|runtime)/\w+", name)
    return found[0] if found else ""


def _hash(files: Mapping[str, bytes]) -> str:
    return cache.key_of(*(name.encode() + b"\0" + files[name] for name in sorted(files)))[:12]
