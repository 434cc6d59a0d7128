"""How a screen hands slow work to a host that has other people to serve."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from concurrent.futures import Future
    from functools import partial

# The host draws the screen again once a search is done. Cancel one that is no longer wanted.
Search: TypeAlias = "Future[Any]"
# It is given a function and its arguments, which it may send to another process.
Searcher: TypeAlias = Callable[["partial[Any]"], Search]
