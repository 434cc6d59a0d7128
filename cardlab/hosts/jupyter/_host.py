"""One anywidget that can show any screen."""

from functools import partial, wraps
from inspect import ismethod
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from cardlab.hosts.jupyter.scripts import for_a_widget
from cardlab.results.migrations.kept_work import upgraded
from cardlab.screens.table.table import Table
from cardlab.ui.changes import changes
from cardlab.ui.keeper import Keeper
from cardlab.ui.screen import Screen


class Host(AnyWidget):
    """It offers its screen's own public properties and methods, such as a table's `state`."""

    _esm, _css = for_a_widget()
    # The only trait, because the browser can read every trait.
    description = Dict(read_only=True).tag(sync=True)

    def __init__(self, screen: Screen, work_id: str = "", kind: str = "") -> None:
        self._screen = screen
        self._keeper = Keeper(screen, work_id, partial(upgraded, kind))
        self._drawings = 0
        self._last_seen: dict[str, Any] | None = None  # while the browser is being answered
        self._redraw()
        super().__init__()
        self._own_layout = self.layout
        self.on_msg(self._receive)

    def _offered(self) -> set[str]:
        own = set(dir(type(vars(self).get("_screen")))) - {*dir(Screen), "turn"}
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
        else:
            super().send_state(key)

    def __repr__(self) -> str:
        # A notebook stores this text, so it says nothing of what is on the screen.
        if isinstance(self._screen, Table):
            return f"<A table for {self._screen.state.game.title}>"
        return f"<{type(self._screen).__name__}: run this cell to use it>"

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        if message == "all of it":  # another window has been using this widget
            self.send_state()
            return
        self._last_seen = self.description
        try:
            if download := self._keeper.handle(message):
                self.send(download.as_json())
        except Exception as error:  # a widget would swallow it
            self._screen.fail(error)
        self._redraw()
        self._last_seen = None
