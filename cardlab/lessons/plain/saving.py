"""A plain lesson as a notebook, for a teacher who wants to add Python."""

import re
from dataclasses import replace

from cardlab.lessons.cells import Cell
from cardlab.lessons.notebook import as_bytes, with_footer
from cardlab.lessons.open_page import QUESTIONS
from cardlab.lessons.plain.reading import lesson_from


def as_notebook(text: str, name: str = "lesson") -> bytes:
    """The content of its .ipynb file, which asks the same questions under the same ids."""
    lesson = lesson_from(text, name)
    cells = [Cell("code", "import cardlab as cl"), *map(_editable, lesson.cells)]
    if any(each.kind in QUESTIONS for each in lesson.screens.values()):
        cells += [Cell("markdown", "## Hand in"), Cell("code", "cl.hand_in()")]
    return as_bytes(with_footer(replace(lesson, cells=tuple(cells))))


def _editable(cell: Cell) -> Cell:
    if not cell.plain:  # JupyterLab would take these for HTML, and might fetch what they name
        return replace(cell, source=re.sub(r"<(?=[a-zA-Z]{2}|[aA]\s|[!/])", "<\u2060", cell.source))
    quoted = repr(cell.plain) if '"""' in cell.plain else f'r"""\n{cell.plain}\n"""'
    return Cell("code", f"cl.block({quoted})", cell.tags)
