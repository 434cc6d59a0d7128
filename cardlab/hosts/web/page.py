"""A lesson's cells, steps and locks as HTML: the same in the app and on a static site."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from cardlab.lessons.cells import ENDING
from cardlab.lessons.lesson import Lesson

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
)


def lesson_html(
    lesson: Lesson, outputs: Mapping[int, str], frozen: Collection[int] = (), failure: str = ""
) -> str:
    """`outputs` has the HTML of what each cell showed. Both it and `frozen` go by cells' places.

    A page that ends in the HTML of a `failure` is whole, so that it is seen.
    """
    if not any(outputs.get(n) for n, cell in enumerate(lesson.cells) if cell.has(ENDING)):
        lesson = replace(lesson, cells=tuple(c for c in lesson.cells if not c.has(ENDING)))
    parts = lesson.parts()
    return _templates.get_template("lesson.html.j2").render(
        **parts._asdict(),
        lesson=lesson,
        layout="whole" if failure else lesson.layout(),
        predictions={gate.cell for gate in parts.gates},
        outputs=outputs,
        frozen=frozen,
        failure=failure,
    )
