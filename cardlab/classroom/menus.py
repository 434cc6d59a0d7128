"""What each kind of activity draws its set-up with. It remembers what the teacher has chosen."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from cardlab.classroom.room import Room
from cardlab.course.browsing.chooser import Chooser
from cardlab.screens.explorers.question_builder import QuestionBuilder
from cardlab.ui.controls import select
from cardlab.ui.nodes import Node, el

T = TypeVar("T")


class Menus:
    def __init__(self, room: Room, fail: Callable[[Exception], None]) -> None:
        self.room, self._fail = room, fail
        self._chosen: dict[str, str] = {}
        self.builder: QuestionBuilder | None = None  # once the teacher has opened it
        self.chooser: Chooser | None = None  # likewise
        self._found: dict[Hashable, Any] = {}
        self.awaited: set[Hashable] = set()  # the keys of work that has not ended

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
        self.room.slowly(work, finish)
