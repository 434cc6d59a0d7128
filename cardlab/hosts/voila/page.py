"""Has Voila draw a notebook as a Lesson, in its folder's site. The file is left as it is."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path, PurePosixPath
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

from jinja2 import MemcachedBytecodeCache
from jinja2.utils import htmlsafe_json_dumps
from nbconvert.preprocessors.base import Preprocessor
from nbformat import from_dict

from cardlab.hosts.web.page import NAVIGATION, lesson_html, with_ending
from cardlab.lessons.cells import Displayed, Printed
from cardlab.lessons.contents import (
    HOME_PAGE,
    NOTEBOOKS,
    PRACTICE_PAGE,
    PUZZLES_PAGE,
    TABLE_PAGE,
    TEACHERS_PAGES,
)
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json, from_json, load
from cardlab.lessons.outputs import KINDS, richest
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

# Voila would compile its template for every page, which is most of a server's work.
_compiled: dict[str, bytes] = {}
_IN_MEMORY: Any = SimpleNamespace(get=_compiled.get, set=_compiled.__setitem__)


def lesson_settings(folder: Path) -> dict[str, Any]:
    """Voila's, in the app or in Jupyter. It hands out pictures, and files that pages link to."""
    linked = _home(folder).settings.get("files", ())
    paths = [r"[/\\]".join(map(re.escape, path.split("/"))) for path in linked]
    return {
        "template": "cardlab",
        "page_config_hook": add_site,
        "prelaunch_hook": _add_ending,
        "file_allowlist": [r".*\.(png|jpe?g|gif|svg|webp|avif|bmp)", *paths],
        "file_denylist": [],
    }


def _add_ending(handler: Any, notebook: Any, cwd: str) -> None:
    """Voila's `prelaunch_hook`."""
    path = unquote(handler.request.path) if handler else ""
    lesson = with_ending(from_json(notebook, PurePosixPath(path).stem), path)
    notebook.cells = from_dict(as_json(lesson)["cells"])  # type: ignore[no-untyped-call]


class AsLesson(Preprocessor):
    """A preprocessor, because no other setting reaches the exporter before it loads a template."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        exporter: Any = self.parent
        exporter.environment.bytecode_cache = MemcachedBytecodeCache(_IN_MEMORY)
        lesson = from_json(nb, resources["metadata"]["name"])
        return nb, resources | {"title": lesson.title, "lesson_html": partial(_drawn, lesson)}


def _drawn(lesson: Lesson, ran: list[Any]) -> str:
    """Voila stops at a cell that fails. `ran` has those up to there."""
    cells, outputs, failure = lesson.cells[: len(ran)], {}, ""
    for number, (cell, result) in enumerate(zip(cells, ran, strict=True)):
        made = result.get("outputs", ())
        errors = [each for each in made if each["output_type"] == "error"]
        if errors and not cell.has("raises-exception"):
            made, error = [each for each in made if each not in errors], errors[0]
            # A traceback quotes the code.
            brief = [f"A hidden cell failed. {error['ename']}: {error['evalue']}"]
            said = error["traceback"] if cell.shows_outputs else brief
            failure = _printed("\n".join(said))
        outputs[number] = "".join(_outputs(made)) if cell.shows_outputs else ""
    return lesson_html(replace(lesson, cells=cells), outputs, failure=failure)


def _outputs(made: list[Any]) -> Iterator[str]:
    for stream, run in groupby(made, lambda output: output.get("name")):
        if stream:  # a kernel sends printed text in pieces
            yield _printed("".join(each["text"] for each in run), stream)
        else:
            yield from map(_displayed, run)


def _printed(text: str, stream: str = "stderr") -> str:
    form = richest(Printed(text, stream))
    return form.text and form.html()


def _displayed(output: Any) -> str:
    if output["output_type"] == "error":
        return _printed("\n".join(output["traceback"]))
    data = output["data"]
    form = richest(Displayed(data))
    # Widgets, scripts, and pictures that have a size or background, need Voila's own renderers.
    scripted = data.keys() - KINDS.keys() or "<script" in data.get("text/html", "")
    if not (scripted or output["metadata"]):
        return form.text and form.html()
    return (
        '<div class="jp-OutputArea-child"><script type="application/vnd.voila.cell-output+json">'
        f"{htmlsafe_json_dumps(output | {'trusted': True})}</script></div>"
    )


def site_in(folder: Path, locked: bool = False) -> dict[str, Any]:
    """If the teacher's pages are `locked`, the header leaves them out."""
    links = [(label, to) for label, needs, to in NAVIGATION if any(folder.glob(needs))]
    home, hidden = _home(folder), [f"{page}.ipynb" for page in TEACHERS_PAGES]
    if not locked:  # a published site's home page lists none that came only with the desk
        listing = "".join(cell.source for cell in home.cells)
        hidden = [page for page in hidden if home.site_title and repr(page) not in listing]
    return {
        "title": home.site_title or "cardlab",
        "links": [(label, to) for label, to in links if to not in hidden],
        "play": TABLE_PAGE if (folder / TABLE_PAGE).is_file() else None,
        "puzzles": PUZZLES_PAGE if (folder / PUZZLES_PAGE).is_file() else None,
        "practise": PRACTICE_PAGE if (folder / PRACTICE_PAGE).is_file() else None,
        # Keeps two folders' work apart in a browser. cardlab's own may move when it is updated.
        "folder": "" if folder.resolve() == NOTEBOOKS.resolve() else digest(str(folder.resolve())),
        "temporary": "BINDER_LAUNCH_HOST" in os.environ or "BINDER_REPO_URL" in os.environ,
    }


def _home(folder: Path) -> Lesson:
    """Its home page, which carries the site's settings."""
    try:
        return load(folder / HOME_PAGE)
    except Refusal:
        return Lesson("index", ())


def add_site(page_config: dict[str, Any], settings: dict[str, Any], **_: object) -> dict[str, Any]:
    """Voila's `page_config_hook`."""
    folder = Path(settings["contents_manager"].root_dir)
    site = site_in(folder, locked=bool(settings.get("cardlab_locked")))
    return {**page_config, "site": {**site, "embeds": settings.get("cardlab_embeds", False)}}
