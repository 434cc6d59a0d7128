"""What each kind of activity draws its set-up with. It remembers what the teacher has chosen."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from cardlab.classroom.room import Job, Room
from cardlab.ui.controls import select
from cardlab.ui.nodes import Node, el
from cardlab.ui.screen import Screen

T = TypeVar("T")


class Menus:
    def __init__(self, room: Room, fail: Callable[[Exception], None]) -> None:
        self.room, self._fail = room, fail
        self._chosen: dict[str, str] = {}
        self._owned: dict[Hashable, Any] = {}
        self._found: dict[Hashable, Any] = {}
        self.awaited: set[Hashable] = set()  # the keys of work that has not ended

    @property
    def turn(self) -> int:
        return sum(each.turn for each in self._owned.values() if isinstance(each, Screen))

    def menu(self, name: str, label: str, choices: Mapping[str, str]) -> tuple[str, Node]:
        """What is chosen, which is the first choice to begin with, and the menu."""
        chosen = self._chosen[name] if self._chosen.get(name) in choices else next(iter(choices))
        choose = partial(self._chosen.__setitem__, name)
        menu = select(choices, chosen, choose, key=name, data_any_turn=True)
        return chosen, el("label", label, menu, key=f"{name} {list(choices.values())[-1]}")

    def slowly(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """What `work` gives, done once in another thread. None until then, or if it fails."""
        if key not in self._found:
            self._found[key] = None
            self.begin(key, work, partial(self._found.__setitem__, key))
        return cast(T | None, self._found[key])

    def begin(self, key: Hashable, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do `work` in another thread. If it fails, the page says why."""

        def finish(found: Any) -> None:
            self.awaited.discard(key)
            (self._fail if isinstance(found, Exception) else then)(found)

        self.awaited.add(key)
        self.room.jobs.append(Job(work, finish))

    def own(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is made once and kept between drawings, such as a screen."""
        if key not in self._owned:
            self._owned[key] = make()
        return cast(T, self._owned[key])
