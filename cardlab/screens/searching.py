"""Slow work: handed to a host that has other people to serve, or else done by the screen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeAlias

from cardlab.ui.nodes import Node, timer

# The host draws the screen again once a search is done. Cancel one that is no longer wanted.
Search: TypeAlias = Future[Any]
# It is given a function and its arguments, which it may send to another process.
Searcher: TypeAlias = Callable[[partial[Any]], Search]


class Here(Search):
    """The searcher of a screen whose host has none. `at_once` or `waiting_for` does the work."""

    def __init__(self, work: partial[Any]) -> None:
        super().__init__()
        self._work = work

    def run(self) -> None:
        try:
            self.set_result(self._work())
        except Exception as error:
            self.set_exception(error)


def at_once(search: Search) -> Search:
    if isinstance(search, Here):
        search.run()
    return search


def waiting_for(search: Search | None, key: str) -> Node | None:
    """Draw this beside words that say so, and the work starts once they have been shown."""
    return timer(0, search.run, key=key) if isinstance(search, Here) else None
