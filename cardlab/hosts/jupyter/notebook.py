"""The host that a notebook has: each screen becomes an ipywidget."""

import logging
import sys
from functools import partial
from typing import Any

from IPython.display import display

from cardlab.hosts.jupyter import _kernel
from cardlab.hosts.jupyter._host import Host
from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe, current_host
from cardlab.screens.table.table import Table
from cardlab.screens.tallies.tallying_table import TallyingTable
from cardlab.ui.screen import Screen, log

_hosts: dict[str, Host] = {}  # of the screens on the open page


def widget_for(recipe: Recipe) -> Any:
    if _kernel.in_the_app() and not log.handlers:
        # Voila drops what a click prints, so tracebacks go to the server's terminal.
        log.addHandler(logging.StreamHandler(sys.__stderr__))
    if current_host.get():  # another notebook is being read
        return widget_apart(recipe)
    open_page.find_notebook = _kernel.notebook_file
    if shell := _kernel.shell():
        shell.events.register("pre_run_cell", _before_cell)  # only once, however often it is asked
    name, screen = open_page.open_screen(recipe, _kernel.running_cell())
    host = _hosts[name] = _host(screen, name, recipe.kind)
    host.observe(partial(_forget_if_closed, name), "comm")
    if recipe.kind in open_page.QUESTIONS or isinstance(screen, TallyingTable):
        host.observe(_update_followers, "description")
        _update_followers()
    return host


def widget_apart(recipe: Recipe) -> Any:
    """A widget that is no part of the open page."""
    return _host(recipe(), "")


def display_screen(screen: Screen) -> None:
    display(widget_for(Recipe(lambda: screen, title=type(screen).__name__)))  # type: ignore[no-untyped-call]


def _host(screen: Screen, work_id: str, kind: str = "") -> Host:
    if isinstance(screen, Table):
        return Host(screen, lambda: f"A table for {screen.state.game.title}", work_id=work_id)
    return Host(screen, work_id=work_id, kind=kind)


def _before_cell(info: Any) -> None:
    for name, each in open_page.clear_cells([info.cell_id, *_kernel.deleted_cells()]).items():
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
