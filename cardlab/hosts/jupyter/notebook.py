"""The host that a notebook has: each screen becomes an ipywidget."""

import os
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from IPython.core.getipython import get_ipython
from IPython.display import display

from cardlab.hosts.jupyter._host import Host
from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe, current_host, in_the_app, log_to_the_terminal
from cardlab.screens.tallies.tallying import TallyingTable
from cardlab.ui.screen import Screen

_hosts: dict[str, Host] = {}  # of the screens on the open page
_LARGEST = 20_000_000  # bytes, of a notebook that is searched


def widget_for(recipe: Recipe) -> Any:
    log_to_the_terminal()
    if current_host.get():  # another notebook is being read
        return widget_apart(recipe)
    open_page.find_notebook = notebook_file
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)  # only once, however often it is asked
    name, screen = open_page.open_screen(recipe, running_cell())
    host = _hosts[name] = Host(screen, name, recipe.kind)
    host.observe(partial(_forget_if_closed, name), "comm")
    if recipe.kind in open_page.QUESTIONS or isinstance(screen, TallyingTable):
        host.observe(_update_followers, "description")
        _update_followers()
    return host


def widget_apart(recipe: Recipe) -> Any:
    """A widget that is no part of the open page."""
    return Host(recipe())


def display_screen(screen: Screen) -> None:
    display(widget_for(Recipe(lambda: screen, title=type(screen).__name__)))  # type: ignore[no-untyped-call]


def _before_cell(info: Any) -> None:
    deleted = _request().get("metadata", {}).get("deletedCells") or ()  # since the last cell ran
    for name, each in open_page.clear_cells([info.cell_id, *deleted]).items():
        host = _hosts.pop(name)
        if each.recipe.kind in open_page.HOMEWORK:
            host.close()  # another cell may still show it, and answers there would be lost
    _update_followers()


def _forget_if_closed(name: str, change: Any) -> None:
    if change.new is None and _hosts.get(name) is change.owner:
        del _hosts[name], open_page.screens[name]
        _update_followers()


def _update_followers(_: object = None) -> None:
    for name, host in _hosts.items():
        recipe, screen, _cell = open_page.screens[name]
        if recipe.shows_others and screen.describe()["root"] != host.description["root"]:
            host._redraw()


# What a kernel can find out about the notebook that it runs. Each front end has its own way.


def _request() -> dict[str, Any]:
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    return request if request.get("msg_type") == "execute_request" else {}


def running_cell() -> str:
    """Its id, or "" if that is not known. The app runs each cell once, so they count as one."""
    unnamed = "page" if _request() and in_the_app() else ""
    return str(_request().get("metadata", {}).get("cellId") or unnamed)


def notebook_file(cells: set[str]) -> Path | None:
    """`cells` are the ids of some of its cells."""
    if (shell := get_ipython()) is None:
        return None
    folder = Path.cwd()
    if in_the_app():
        return folder / Path(unquote(os.environ.get("SCRIPT_NAME", ""))).name
    told = Path(shell.user_ns.get("__vsc_ipynb_file__") or os.getenv("JPY_SESSION_NAME", ""))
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
