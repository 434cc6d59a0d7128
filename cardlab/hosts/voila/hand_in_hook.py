"""Ends a lesson with Hand in as Voila serves it. The notebook's file is left as it is."""

from typing import Any
from urllib.parse import unquote

from nbformat import from_dict

from cardlab.lessons.ending import missing_cells


def add_hand_in(handler: Any, notebook: Any, cwd: str) -> None:
    """Voila's `prelaunch_hook`."""
    path = unquote(handler.request.path) if handler else ""
    notebook.cells.extend(map(from_dict, missing_cells(notebook, path)))
