"""The teacher's page in the app, a notebook or a site: their classes, and the gradebook of one."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from typing import Protocol
from urllib.parse import unquote

from cardlab.results.class_file import LONGEST_NAME, Damaged, checked_name, folded
from cardlab.results.term.class_copy import LARGEST_FILE, ClassCopy, OwnHome
from cardlab.results.term.page import Gradebook, style
from cardlab.text.refusal import Refusal
from cardlab.ui.controls import file_button, form, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Download, Upload


class Classes(Protocol):
    """Those on this computer's disk, or those in the browser. Each is known by a key."""

    is_ready: bool  # whether `names` is known yet
    pause: float  # seconds, after which a page that is left alone looks again

    def names(self) -> dict[str, str]: ...
    def add(self, home: OwnHome) -> str: ...
    def rename(self, key: str, name: str) -> None: ...
    def delete(self, key: str) -> None: ...

    def open(self, key: str) -> OwnHome | None:
        """As it is now, or None while it is on its way."""

    def draw(self, key: str) -> Child:
        """Says where the open class is kept, or with no key, where any would be."""


class ClassesPage(Gradebook):
    def __init__(self, classes: Classes, name: str = "", notebooks: Sequence[Path] = ()) -> None:
        self._none = OwnHome(ClassCopy(Path(), ""))
        super().__init__(self._none)
        self._classes, self._wanted, self._key = classes, name, ""
        self._asking = ("", "")  # a class's key, and "rename" or "delete"
        self._notebooks, self._drawings, self._opened = notebooks, 0, 0
        self._follow()

    def handle(self, message: object) -> Download | None:
        self._try(self._follow)  # so that no change is made to what another tab has since changed
        download = super().handle(message)
        self._try(self._follow)
        return download

    def _try(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self.fail(error)

    def _follow(self) -> None:
        """Show the chosen class as it is now, or else the list."""
        if self._wanted and self._classes.is_ready:
            name, self._wanted = self._wanted, ""
            self._key = self._find(name) or self._classes.add(OwnHome(ClassCopy(Path(), name)))
        home = None
        try:
            home = self._classes.open(self._key) if self._key else None
        except Exception:
            self._key = ""
            raise
        finally:
            if (home or self._none) is not self.home:
                turn, receipt = self.turn, self._receipt
                # Nothing of one class stays for the next.
                super().__init__(home or self._none, self._notebooks)
                self.turn, self._opened, self._receipt = turn + 1, turn + 1, receipt

    def _find(self, name: str) -> str:
        keys = {folded(each): key for key, each in self._classes.names().items()}
        return keys.get(folded(name), "")

    def _unused(self, name: str, key: str = "") -> str:
        if self._find(name := checked_name(name)) not in ("", key):
            raise Refusal(f"There is a class called “{name}” already. Choose another name.")
        return name

    # What a click or a file does.

    def _choose(self, key: str = "", asking: tuple[str, str] = ("", "")) -> None:
        self._key, self._asking = key, asking
        self.turn += 1

    def _make(self, fields: dict[str, str]) -> None:
        name = self._unused(fields.get("name", ""))
        self._choose(self._classes.add(OwnHome(ClassCopy(Path(), name))))

    def _open_file(self, file: Upload) -> None:
        """It never takes the place of a class that is here."""
        stem = re.sub(r" ?\(\d+\)$", "", unquote(PurePath(file.name).stem))  # a second download
        stem = " ".join(stem.split()) or "Class"
        names = (f"{stem[: LONGEST_NAME - 5]} ({n})" if n > 1 else stem for n in count(1))
        name = next(n for n in names if len(n) <= LONGEST_NAME and not self._find(n))
        try:
            if len(file) > LARGEST_FILE:
                raise Damaged(Path(), f"it is over {LARGEST_FILE // 10**6} MB")
            home = OwnHome(ClassCopy(Path(f"{name}.sqlite3"), name, file))
        except Damaged as error:
            said = f"“{file.name}” cannot be opened: {error.cause}. Choose a class’s backup."
            raise Refusal(f"{said} Nothing was changed.") from None
        home.is_downloaded = True
        self._choose(self._classes.add(home))

    def _rename(self, key: str, fields: dict[str, str]) -> None:
        self._classes.rename(key, self._unused(fields.get("name", ""), key))
        self._choose()

    def _delete(self, key: str) -> None:
        self._classes.delete(key)
        self._choose()

    # What it shows.

    def draw(self) -> Node:
        home, self._drawings = self.home, self._drawings + 1
        note = el("div", self._classes.draw(self._key), key="kept")
        # It comes last, since only a screen's first timer runs.
        look = timer(self._classes.pause, lambda: None, f"look {self._drawings}")
        if home is self._none or not isinstance(home, OwnHome):
            is_ready = self._classes.is_ready and not self._key
            parts = self._list() if is_ready else el("p", "Opening…", role="status")
            title = el("h2.cl-lab-title", "Your classes", tabindex=-1, data_focus=True)
            return el(".cl-lab.cl-book", style(), title, note, parts, look, key="list")
        buttons = button("Download a backup", home.back_up), button("All classes", self._choose)
        is_new = self.turn == self._opened  # after that, the focus is for a view to ask for
        title = el("h2.cl-lab-title", el("bdi", home.book.name), tabindex=-1, data_focus=is_new)
        head = el(".cl-classes-row", title, el(".cl-lab-buttons", buttons))
        top = el(".cl-lab-stack.cl-classes-top", head, note)
        return el("div", top, self._gradebook(), look, key="class")

    def _gradebook(self) -> Node:
        try:
            return super().draw()
        except LookupError:  # another tab has deleted what was open here
            self.choose(self._tab)
            return super().draw()

    def _list(self) -> Iterator[Child]:
        names = sorted(self._classes.names().items(), key=lambda pair: folded(pair[1]))
        rows = [el("li.cl-classes-row", self._row(*each), key=each[0]) for each in names]
        yield el("ul.cl-classes", rows) if rows else el("p", "Start a class, such as “Year 9”.")
        box = text_box("A new class’s name", "name", maxlength=LONGEST_NAME)
        opening = file_button("Open a backup", "class file", self._open_file, LARGEST_FILE)
        yield form(".cl-lab-form", "new class", self._make, box, submit("Start it"), opening)

    def _row(self, key: str, name: str) -> Iterator[Child]:
        if self._asking == (key, "rename"):
            box = text_box("Its new name", "name", value=name, data_focus=True)
            buttons = submit("Rename"), button("Cancel", self._choose)
            yield form(".cl-lab-form", "rename", partial(self._rename, key), box, buttons)
        elif self._asking == (key, "delete"):
            yield el("p", "Delete ", el("b", el("bdi", name)), ", with all its students and marks?")
            # A second click on Delete lands on Keep it.
            yes = button("Delete it for good", partial(self._delete, key))
            yield el(".cl-lab-buttons", yes, button("Keep it", self._choose, data_focus=True))
        else:
            yield button(name, partial(self._choose, key), key=f"open {key}", dir="auto")
            asks = {w: partial(self._choose, "", (key, w.lower())) for w in ("Rename", "Delete")}
            more = [button(w, asks[w], key=f"{w} {key}", aria_label=f"{w} {name}") for w in asks]
            yield el(".cl-lab-buttons", more)
