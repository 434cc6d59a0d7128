"""Help for a screen's `restore`. What was kept may have been damaged, or made by another lesson."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeVar

from cardlab.text.refusal import Refusal
from cardlab.ui.screen import Screen

T = TypeVar("T")


@contextmanager
def all_or_nothing(screen: Screen, *parts: object) -> Iterator[None]:
    """Puts back the attributes of a screen and its `parts`, unless it can then be drawn.

    So inside this, give an attribute a new value, and never change the old value in place.
    """
    before = [(each, dict(vars(each))) for each in (screen, *parts)]
    try:
        yield
        screen.draw()
    except Exception:
        for each, attributes in before:
            vars(each).clear()
            vars(each).update(attributes)
        raise
    screen.turn += 1


def check_unchanged(kept: object, now: object) -> None:
    if kept != now:
        raise Refusal("This has changed since your work on it was kept, so it starts afresh.")


def checked(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"Kept work is damaged: {kind.__name__} was expected.")
    return value


def count(value: Any, most: int = 2**53) -> int:
    if not 0 <= checked(value, int) <= most:
        raise ValueError("Kept work is damaged: a count is out of range.")
    return int(value)


def at(items: Sequence[T], place: Any) -> T:
    return items[count(place)]


def fraction_from(text: Any) -> Fraction:
    """Not `Fraction(text)`, which would take all day over "1e999999999"."""
    top, _, bottom = checked(text, str).partition("/")
    return Fraction(int(top), int(bottom or 1))


def seed_from(text: Any) -> int:
    """A seed is kept as text, because a browser would round a long number."""
    return int(checked(text, str))
