"""The host that a notebook has: each screen becomes an ipywidget."""

import os
from functools import cache, partial, wraps
from inspect import ismethod
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Dict

from cardlab.hosts.jupyter import answers
from cardlab.hosts.jupyter.scripts import for_a_widget
from cardlab.lessons import open_page
from cardlab.lessons.hosting import Recipe, current_host, in_the_app, log_to_the_terminal
from cardlab.lessons.notebook import load
from cardlab.results.migrations.kept_work import upgraded
from cardlab.screens.table.table import Table
from cardlab.screens.tallies.tallying import TallyingTable
from cardlab.text.refusal import Refusal
from cardlab.ui.changes import changes
from cardlab.ui.keeper import Keeper
from cardlab.ui.screen import Screen

_hosts: dict[str, "Host"] = {}  # of the screens on the open page
_load_once = cache(load)
_LARGEST = 20_000_000  # bytes, of a notebook that is searched


class Host(AnyWidget):
    """It offers its screen's own public properties and methods, such as a table's `state`."""

    _esm, _css = for_a_widget()
    # The only trait, because the browser can read every trait.
    description = Dict(read_only=True).tag(sync=True)

    def __init__(self, screen: Screen, work_id: str = "", kind: str = "") -> None:
        self._screen = screen
        self._keeper = Keeper(screen, work_id, partial(upgraded, kind))
        self._keeps_answers = _is_kept_on_disk(kind)
        self._drawings = 0
        self._last_seen: dict[str, Any] | None = None  # while the browser is being answered
        self._redraw()
        super().__init__()
        self._own_layout = self.layout
        self.on_msg(self._receive)

    def _offered(self) -> set[str]:
        kind = type(vars(self).get("_screen"))
        own = set(dir(kind)) - {*dir(Screen), "turn", *getattr(kind, "_for_hosts", ())}
        return {name for name in own if not name.startswith("_")}

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._offered()})

    def __getattr__(self, name: str) -> Any:
        if name not in self._offered():
            raise AttributeError(f"This widget has no attribute {name!r}.")
        if not ismethod(member := getattr(self._screen, name)):
            return member

        @wraps(member)
        def call(*args: Any, **kwargs: Any) -> Any:
            try:
                return member(*args, **kwargs)
            finally:
                self._redraw()

        return call

    def close(self) -> None:
        # A widget's layout is a widget too, which ipywidgets would leave open.
        if self.comm is not None:
            self._own_layout.close()
        super().close()

    def _redraw(self) -> None:
        self._drawings += 1
        self.set_trait("description", self._keeper.describe() | {"drawing": self._drawings})

    def send_state(self, key: Any = None) -> None:
        """A browser that has just spoken has the last description, so it needs only the changes."""
        if key == "description" and self._last_seen:
            last, self._last_seen = self._last_seen, self.description
            self.send({"changes": changes(last, self.description)})
        elif key == "description" and self._screen.is_private:
            self.send({"whole": self.description})
        else:
            super().send_state(key)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """A notebook may be saved with this in it."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | {"description": {}} if self._screen.is_private else state

    def __repr__(self) -> str:
        # A notebook stores this text, so it says nothing of what is on the screen.
        if isinstance(self._screen, Table):
            return f"<A table for {self._screen.state.game.title}>"
        return f"<{type(self._screen).__name__}: run this cell to use it>"

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        if message == "all of it":  # another window has been using this widget
            self.send_state("description")
            return
        self._last_seen = self.description
        try:
            download = self._keeper.handle(message)
            for other in _hosts.values():  # such as a test, which handing in has ended
                if other is not self and other._screen.turn != other.description["turn"]:
                    other._redraw()
            if self._keeps_answers and (file := open_page.notebook()):
                trouble = answers.write(file, open_page.homework())
                self._screen.problem = self._screen.problem or trouble
            if download:
                self.send(download.as_json())
        except Exception as error:  # a widget would swallow it
            self._screen.fail(error)
        self._redraw()
        self._last_seen = None


def _is_kept_on_disk(kind: str) -> bool:
    """In the app, the browser keeps it."""
    return kind in open_page.HOMEWORK and not in_the_app()


def widget_for(recipe: Recipe) -> Any:
    log_to_the_terminal()
    if current_host.get():  # another notebook is being read
        return widget_apart(recipe)
    open_page.find_notebook = notebook_file
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)  # only once, however often it is asked
    if _is_kept_on_disk(recipe.kind) and (file := notebook_file({running_cell()})):
        open_page.set_aside(answers.read(file))
    name, screen = open_page.open_screen(recipe, running_cell())
    host = _hosts[name] = Host(screen, name, recipe.kind)
    host.observe(partial(_forget_if_closed, name), "comm")
    if recipe.kind in open_page.QUESTIONS or isinstance(screen, TallyingTable):
        host.observe(_update_followers, "description")
        _update_followers()
    return host


def show_block(id: str) -> Any:
    """A plain lesson's screen, from the file of the page that is running."""
    cells = _load_once(file).cells if (file := notebook_file({running_cell()})) else ()
    for cell in cells:
        if cell.plain and f'"{id}"' in cell.source:
            return widget_for(cell.block())
    raise Refusal("This block is not in the saved lesson. Save it, and start it again.")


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
