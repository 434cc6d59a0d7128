"""Things for a student to handle. They carry no marks, and each gives its step a tick."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.lessons.hosting import show

if TYPE_CHECKING:
    from cardlab.odds import Quantity


def tap(
    event: Quantity, given: Quantity | None = None, *, title: str = "", id: str | None = None
) -> Any:
    """Tap the outcomes that count, out of up to 64, and watch the fraction build.

    `given` is a clue, which then makes the others fall away. `title` is the task in your own words.
    """
    from cardlab.screens.handling.laid_out import LaidOut
    from cardlab.screens.handling.tap import Tap

    space = LaidOut(event, given)
    title = str(title or f"Tap every outcome where {space.words[0]}.")
    return show(partial(Tap, space, title), kind="tap", id=id, title=title)


def recap(text: str, *, title: str = "", id: str | None = None) -> Any:
    """Notes with gaps to fill, as in `"A chance is at most [1|6 -> That is a die.|100]."`

    The right choice comes first, and they are shown shuffled. A reason may follow `->`.
    """
    from cardlab.screens.handling.recap import Notes, Recap

    notes, title = Notes(text), str(title or "")
    return show(partial(Recap, notes, title), kind="recap", id=id, title=title or notes.blanked)
