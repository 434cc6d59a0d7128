"""What a kernel can find out about the notebook that it runs. Each front end has its own way."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from IPython.core.getipython import get_ipython

_LARGEST = 20_000_000  # bytes, of a notebook that is searched


def in_the_app() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def shell() -> Any:
    return get_ipython()


def _request() -> dict[str, Any]:
    request: dict[str, Any] = getattr(shell(), "parent_header", None) or {}
    return request if request.get("msg_type") == "execute_request" else {}


def running_cell() -> str:
    """Its id, or "" if that is not known. The app runs each cell once, so they count as one."""
    unnamed = "page" if _request() and in_the_app() else ""
    return str(_request().get("metadata", {}).get("cellId") or unnamed)


def deleted_cells() -> list[str]:
    """Since the last cell was run."""
    return list(_request().get("metadata", {}).get("deletedCells") or ())


def notebook_file(cells: set[str]) -> Path | None:
    """`cells` are the ids of some of its cells."""
    if shell() is None:
        return None
    folder = Path.cwd()
    if in_the_app():
        return folder / Path(unquote(os.environ.get("SCRIPT_NAME", ""))).name
    told = Path(shell().user_ns.get("__vsc_ipynb_file__") or os.getenv("JPY_SESSION_NAME", ""))
    for path in (told, folder / told.name):
        if path.is_file():
            return path
    # A kernel is not told when its notebook is renamed, as every Untitled.ipynb is.
    ids = [f'"{cell}"'.encode() for cell in cells if cell]
    small = (
        each for each in folder.glob("*.ipynb") if each.is_file() and each.stat().st_size < _LARGEST
    )
    holding = [each for each in small if any(map(each.read_bytes().__contains__, ids))]
    return holding[0] if len(holding) == 1 else None
