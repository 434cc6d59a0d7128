"""What to count in a game, and the counts as they are kept."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardlab.screens.kept import checked, count
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal

Counts: TypeAlias = Counter[Any]
MOST_LINES = 60


@dataclass(frozen=True)
class Tally:
    """Something to count in each game at a table: `cl.play(game, tally=...)`.

    `note(before, after)` is given the states on either side of each move. It returns None, or what
    to count: a word or a number, or with `columns`, a tuple of a row and a column. A list counts
    several. It sees every card, so it should wait until the reader can. `rows` are listed even
    before they come up.
    """

    title: str
    note: Callable[[Any, Any], Any]
    rows: Sequence[str | float] = ()
    columns: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.title, str) and callable(self.note)):
            raise Refusal(
                "A tally takes a title and a function of two states: "
                'cl.Tally("Scores", lambda before, after: after.scores[0] if after.over else None).'
            )

    @property
    def _id(self) -> str:
        return f"tally-{digest(self.title)}"

    def _noted(self, before: Any, after: Any) -> list[Any]:
        noted = self.note(before, after)
        several = noted if isinstance(noted, list) else [] if noted is None else [noted]
        return list(map(self._checked, several))

    def _checked(self, noted: Any) -> Any:
        row, *column = noted if self.columns and isinstance(noted, tuple | list) else [noted]
        fits = len(column) == 1 and column[0] in self.columns if self.columns else True
        if not (fits and type(row) in (str, int, float) and row == row):
            wanted = "a row and one of its columns" if self.columns else "a word or a number"
            raise Refusal(f"The tally “{self.title}” counts {wanted}, but was given {noted!r}.")
        return (row, *column) if column else row

    def _read(self, lines: Any) -> Counts:
        return Counter({self._checked(what): count(n) for what, n in checked(lines, list)})

    def _added_up(self, kept: Iterable[Any]) -> Counts:
        """From what some tables have kept."""
        return sum((self._read(each["tally"]) for each in kept if each), Counter())


def written(counts: Counts) -> list[list[Any]]:
    return [[list(what) if isinstance(what, tuple) else what, n] for what, n in counts.items()]
