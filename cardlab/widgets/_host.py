"""One anywidget that can show any screen."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from anywidget import AnyWidget
from traitlets import Dict

from cardlab.engine import State
from cardlab.screens.assets import modules, styles
from cardlab.screens.table.table import Table
from cardlab.ui.changes import changes
from cardlab.ui.screen import Screen

_HERE = Path(__file__).parent


class Host(AnyWidget):
    _esm = f"const SOURCES = {json.dumps(modules())};\n{(_HERE / 'host.js').read_text('utf-8')}"
    _css = styles() + (_HERE / "host.css").read_text("utf-8")
    # The only trait, because the browser can read every trait.
    description = Dict(read_only=True).tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._drawings = 0
        self._last_seen: dict[str, Any] | None = None  # while the browser is being answered
        self._redraw()
        super().__init__()
        self._own_layout = self.layout
        self.on_msg(self._receive)

    def close(self) -> None:
        # A widget's layout is a widget too, which ipywidgets would leave open.
        if self.comm is not None:
            self._own_layout.close()
        super().close()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Redraw after a change. An error is shown on the screen: a widget would swallow it."""
        try:
            yield
        except Exception as error:
            self._screen.fail(error)
        self._redraw()

    def _redraw(self) -> None:
        self._drawings += 1
        self.set_trait("description", self._screen.describe() | {"drawing": self._drawings})

    def send_state(self, key: Any = None) -> None:
        """A browser that has just spoken has the last description, so it needs only the changes."""
        if key == "description" and self._last_seen:
            last, self._last_seen = self._last_seen, self.description
            self.send({"changes": changes(last, self.description)})
        else:
            super().send_state(key)

    def __repr__(self) -> str:
        # A notebook stores this text, so it says nothing of what is on the screen.
        return f"<{type(self._screen).__name__}: run this cell to use it>"

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        if message == "all of it":  # another window has been using this widget
            self.send_state()
            return
        self._last_seen = self.description
        with self.changing():
            if download := self._screen.handle(message):
                self.send(download.as_json())
        self._last_seen = None


class TableHost(Host):
    @property
    def state(self) -> State[Any]:
        """The game on the table now."""
        return cast(Table, self._screen).state

    def __repr__(self) -> str:
        # A notebook stores this text, so it names no card.
        return f"<A table for {self.state.game.title}>"
