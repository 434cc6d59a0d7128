"""Classes that the browser keeps. ui/static/classes.js does one task at a time for this."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import Any

from cardlab.results.term.class_copy import LARGEST_FILE, ClassCopy, OwnHome
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child, button, el
from cardlab.ui.screen import Upload

_BLOCK = 16_384  # bytes. Only the blocks of a file that have changed are sent.


@dataclass
class _Stored:
    """What the browser has of one class. Each writing has a new stamp."""

    stamp: str = ""
    content: bytes = b""
    changes: int = 0  # how many of the home's own it holds


class InBrowser:
    pause = 600.0  # a server would end a page that stayed silent

    def __init__(self) -> None:
        self.is_ready = self._is_own = self._failed = False
        self._listed: dict[str, dict[str, Any]] = {}  # by key: name, stamp and downloaded
        self._homes: dict[str, OwnHome] = {}
        self._stored: dict[str, _Stored] = {}
        self._wanted: set[str] = set()
        self._renamed: dict[str, str] = {}  # of those that have yet to be read
        self._deleted: set[str] = set()
        self._unreadable: dict[str, Refusal] = {}
        self._task: dict[str, Any] = {}
        self._writing = _Stored()

    def names(self) -> dict[str, str]:
        names = {key: str(each["name"]) for key, each in self._listed.items()} | self._renamed
        names |= {key: home.book.name for key, home in self._homes.items()}
        return {key: name for key, name in names.items() if key not in self._deleted}

    def add(self, home: OwnHome) -> str:
        key = token_hex(8)
        self._homes[key], self._stored[key] = home, _Stored()
        return key

    def open(self, key: str) -> OwnHome | None:
        if key in self._unreadable:
            raise self._unreadable.pop(key)
        if key not in self.names():
            raise Refusal("That class has been deleted.")
        self._wanted.add(key)
        return self._homes.get(key)

    def rename(self, key: str, name: str) -> None:
        if home := self.open(key):
            home.book.name = name
        else:
            self._renamed[key] = name

    def delete(self, key: str) -> None:
        self._deleted.add(key)
        self._homes.pop(key, None)
        self._failed = False

    # Talking to the browser.

    def _is_kept(self, key: str) -> bool:
        home, listed = self._homes[key], self._listed.get(key, {})
        now = home.book.name, home.is_downloaded, len(home.changes)
        return now == (listed.get("name"), listed.get("downloaded"), self._stored[key].changes)

    def _tasks(self) -> Iterator[dict[str, Any]]:
        for key, listed in self._listed.items():
            if key in self._deleted:
                yield {"remove": key}
            elif key in self._wanted and listed["stamp"] != self._stored.get(key, _Stored()).stamp:
                yield {"read": key}
        for key, home in self._homes.items():
            if self._is_own and not self._is_kept(key):
                old, new = self._stored[key], home.copy.backup()
                self._writing = _Stored(stamp := token_hex(8), new, len(home.changes))
                blocks = {
                    at: b64encode(block).decode()
                    for at in range(0, len(new), _BLOCK)
                    if (block := new[at : at + _BLOCK]) != old.content[at : at + _BLOCK]
                }
                about = {"name": home.book.name, "stamp": stamp, "downloaded": home.is_downloaded}
                file = {"about": about, "size": len(new), "blocks": blocks}
                yield {"write": key, "over": old.stamp, **file}

    def _hear(self, text: str) -> None:
        """What the browser holds, once it has tried the task that it names."""
        reply, task = json.loads(text), self._task
        if reply.get("id") != task.get("id"):
            return
        self._task, self.is_ready = {}, True
        self._failed |= bool(task and reply.get("failed"))
        self._listed = reply.get("classes", self._listed)
        self._is_own |= bool(self._listed)
        if self._listed.get(task.get("write", ""), {}).get("stamp") == self._writing.stamp:
            self._stored[task["write"]] = self._writing
        for key in [k for k in self._homes if self._stored[k].stamp and k not in self._listed]:
            del self._homes[key]  # another tab has deleted it, so this one must not put it back

    def _arrive(self, file: Upload) -> None:
        """Changes that the browser has yet to keep are made again, on top of another tab's."""
        key, about = self._task.get("read"), json.loads(file.name)
        if key is None or key in self._deleted or about.pop("id") != self._task["id"]:
            return
        try:
            home = OwnHome(ClassCopy(Path(about["name"]), about["name"], file))
        except Refusal:
            self._wanted.discard(key)
            self._homes.pop(key, None)
            said = "is damaged, or was kept by a newer cardlab. It is left as it is."
            self._unreadable[key] = Refusal(f"This browser’s copy of “{about['name']}” {said}")
            return
        if old := self._homes.get(key):
            old.changes = old.changes[self._stored[key].changes :]
            home.copy.apply(old.changes)
            old.use(home.copy)
        home = self._homes.setdefault(key, home)
        home.book.name = self._renamed.pop(key, about["name"])
        home.is_downloaded = about["downloaded"] and not home.changes
        self._stored[key], self._listed[key] = _Stored(about["stamp"], file), about

    def _keep(self) -> None:
        self._is_own, self._failed = True, False

    def draw(self, key: str) -> Iterator[Child]:
        if not (self._task or self._failed) and (task := next(self._tasks(), None)):
            self._task = task | {"id": token_hex(4)}
        at_risk = any(not (h.is_downloaded or self._is_kept(k)) for k, h in self._homes.items())
        yield el(
            "span",
            key="browser",
            hidden=True,
            on_classes=self._hear,
            on_file=self._arrive,
            data_task=json.dumps(self._task),
            data_known=self.is_ready and json.dumps(self._listed),
            data_largest=LARGEST_FILE,
            data_unkept=at_risk,
            data_any_turn=True,
        )
        yield self.is_ready and self._note(key)

    def _note(self, key: str) -> Child:
        home = self._homes.get(key)
        copy = el("b", "Nothing has changed since the last download.") if home else None
        if home and not home.is_downloaded:
            copy = el("b", "This is the only copy of your latest changes: download a backup.")
        if self._failed:
            said = "This browser’s storage is full or blocked, so your last change was not kept. "
            parts = el("p.cl-problem", said, copy, role="alert"), button("Try again", self._keep)
        elif not self._is_own:
            said = "Nothing is kept on this computer: a class is gone when this page closes. "
            own = button("This computer is my own: keep classes here", self._keep)
            parts = el("p", said, copy), own
        else:
            said = "Saving in this browser… " if self._task else "Kept in this browser. "
            return el("p.cl-fine", said, copy or "Clearing its data deletes them all.")
        return el(".cl-classes-row", parts, data_warns=True)
