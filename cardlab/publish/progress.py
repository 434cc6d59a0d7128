"""How far a publish has got, for whoever shows a progress bar."""

import sys
from collections.abc import Callable
from typing import Any

listeners: list[Callable[[dict[str, Any]], None]] = []


def report(words: str, share: float | None = None) -> None:
    """`share` is how much of the whole is done, from 0 to 1."""
    for listener in listeners:
        listener({"words": words} | ({} if share is None else {"share": share}))


def announce(words: str) -> None:
    """A wait that is long enough to be worth a line in a terminal too."""
    print(words, file=sys.stderr)
    report(words)
