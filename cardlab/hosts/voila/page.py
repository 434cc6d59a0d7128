"""Has Voila draw a notebook as a Lesson. The notebook's file is left as it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, ClassVar
from urllib.parse import unquote

from jinja2.bccache import Bucket, BytecodeCache
from jinja2.utils import htmlsafe_json_dumps
from nbconvert.preprocessors.base import Preprocessor
from nbformat import from_dict

from cardlab.hosts.web.page import lesson_html
from cardlab.lessons.cells import Displayed, Printed
from cardlab.lessons.ending import with_ending
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import as_json, from_json
from cardlab.lessons.outputs import KINDS, richest


def add_ending(handler: Any, notebook: Any, cwd: str) -> None:
    """Voila's `prelaunch_hook`."""
    path = unquote(handler.request.path) if handler else ""
    lesson = with_ending(from_json(notebook, PurePosixPath(path).stem), path)
    notebook.cells = from_dict(as_json(lesson)["cells"])  # type: ignore[no-untyped-call]


class AsLesson(Preprocessor):
    """A preprocessor, because no other setting reaches the exporter before it loads a template."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        exporter: Any = self.parent
        exporter.environment.bytecode_cache = _InMemory()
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


class _InMemory(BytecodeCache):
    """Voila would compile its template for every page, which is most of a server's work."""

    _compiled: ClassVar[dict[str, bytes]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key in self._compiled:
            bucket.bytecode_from_string(self._compiled[bucket.key])

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()
