"""What the things to handle share: their frame, their tick, and how their work is kept."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

from cardlab.screens.assets import own_style
from cardlab.screens.kept import all_or_nothing, check_unchanged, checked
from cardlab.text.ids import digest
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.screen import Screen

# A folder down, since every page fetches the sheets that lie beside a screen's module.
_STYLES = Path(__file__).with_name("styles")
_VERSION = 1


class Handled(Screen):
    """Set `done` when the task is done. Leave it set on starting again, so nothing locks again."""

    def __init__(self, title: str, setting: object) -> None:
        """`setting` is what the work depends on, as JSON can hold it. Other work is refused."""
        super().__init__()
        self.title, self._setting, self.done = title, digest(setting), False

    @abstractmethod
    def work(self) -> Any:
        """The student's work, as JSON can hold it. It is empty or None before there is any."""

    @abstractmethod
    def resume(self, work: Any) -> None:
        """Carry on from what `work` gave, checking it. Change no attribute in place."""

    def keep(self) -> Any:
        if not (work := self.work()) and not self.done:
            return None
        return {"version": _VERSION, "setting": self._setting, "done": self.done, "work": work}

    def restore(self, kept: Any) -> None:
        check_unchanged((kept["version"], kept["setting"]), (_VERSION, self._setting))
        with all_or_nothing(self):
            self.done = checked(kept["done"], bool)
            self.resume(kept["work"])

    def progress(self) -> tuple[int, int]:
        return int(self.done), 1

    def frame(self, name: str, picture: Child, status: Child, *buttons: Child) -> Node:
        """The task, the picture, one sentence and the buttons, styled by styles/<name>.css."""
        return el(
            f".cl-handle.cl-{name}",
            own_style(_STYLES / "handled.css", _STYLES / f"{name}.css"),
            self.title and el("p.cl-handle-task", self.title),
            picture,
            el("p.cl-handle-status", status, role="status", key="status"),
            el(".cl-handle-buttons", buttons),
            data_revealed=self.done,  # which opens the cells that wait for it
        )
