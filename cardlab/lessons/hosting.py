"""Hands a screen to the current host. Unless another has taken over, that is the notebook."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cardlab.text.ids import digest, numbered
from cardlab.text.limits import VALUES
from cardlab.text.refusal import Refusal
from cardlab.ui.screen import Screen, log

if TYPE_CHECKING:
    from cardlab.questions.exercise_set import ExerciseSet
    from cardlab.screens.explorers.asked import Asked


@dataclass(frozen=True, eq=False)
class Recipe:
    """What a screen is. Call it for a fresh one."""

    make: Callable[..., Screen]
    kind: str = "screen"  # the name of the call, such as "experiment"
    id: str | None = None  # in a notebook that has been read, every screen has one
    title: str = ""
    takes_seed: bool = False  # `make` takes `seed=`, because the notebook left it to chance
    asked: Asked | None = None
    exercises: ExerciseSet | None = None
    follows: str | None = None  # the id of a screen whose work it shows

    def __post_init__(self) -> None:
        if self.id is not None and not (isinstance(self.id, str) and self.id.strip()):
            raise Refusal(f'An id is a short name in quotes, such as "two-aces", not {self.id!r}.')

    @property
    def own_id(self) -> str:
        """From what it shows, and not from its place. Two alike on one page are then numbered."""
        if named := self.asked or self.exercises:
            return named.id
        return f"{self.kind}-{digest(self.title)}"

    def id_among(self, taken: Iterable[str]) -> str:
        """Screens that would share an id ask the same thing, so their order can tell them apart."""
        return self.id or numbered([*taken, self.own_id])[-1]

    @property
    def shows_others(self) -> bool:
        """Whether it must be redrawn when other screens are used."""
        return self.kind == "hand_in" or self.follows is not None

    def __call__(self, seed: int | None = None) -> Screen:
        """A seed that is written in the notebook comes before this one."""
        return self.make(seed=seed) if self.takes_seed and seed is not None else self.make()


Host = Callable[[Recipe], Any]
current_host: ContextVar[Host | None] = ContextVar("current_host", default=None)


def show(make: Callable[..., Screen], **about: Any) -> Any:
    """`make` gives a fresh screen each time. `about` is the rest of its `Recipe`."""
    host = current_host.get() or resolve_name("cardlab.hosts.jupyter.notebook:widget_for")
    return host(Recipe(make, **about))


def in_the_app() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def may_use_the_disk() -> bool:
    """Whether whoever sees this page owns the computer: in their notebook, or in their own app."""
    if current_host.get():  # a class, a static site or the publisher
        return False
    is_served = any(name.startswith(("VOILA_", "JUPYTERHUB_")) for name in os.environ)
    return not is_served or os.environ.get("HTTP_CARDLAB_VISITOR") == "owner"


def log_to_the_terminal() -> None:
    """In the app, a traceback from a click would be dropped, and one from a cell would be shown."""
    if in_the_app() and not log.handlers:
        log.addHandler(logging.StreamHandler(sys.__stderr__))


def as_now(argument: Any) -> Any:
    """A screen may be made after later cells have changed a list, and more than once."""
    if isinstance(argument, Iterator):
        return VALUES.listed(argument)
    return copy(argument) if isinstance(argument, list | set | dict) else argument
