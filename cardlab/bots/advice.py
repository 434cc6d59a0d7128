"""What the coach says: moves in order of worth, and a game's key odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from cardlab.engine import Move
from cardlab.text.numbers import formatted
from cardlab.ui.nodes import el
from cardlab.ui.pieces import figures

Measure: TypeAlias = Literal["chance", "points"]


def figure(value: float, measure: Measure = "chance") -> str:
    """A chance as "58%", never rounded to a certainty, or points as "1.25"."""
    if measure == "points":
        return formatted(value, "z.2f").replace("-", "−")
    if 0 < value < 0.005 or 0.995 <= value < 1:
        return "<1%" if value < 0.5 else ">99%"
    return formatted(value, ".0%")


def margin(error: float, measure: Measure = "chance") -> str:
    return f"±{figure(max(error, 0.01), measure)}" if error else "exact"


@dataclass(frozen=True)
class Advice:
    """One move and what it is worth. `error` is the 95% margin of `value`, or 0 if that is exact.

    `close` is true of the best move, and of any that cannot be told from it. In a bluffing game,
    `share` is how often the expert would choose it. A `rough` one looked poor by rule of thumb,
    and was tried only a few times. After a `drawn` one, the game is certain to be a draw.
    """

    move: Move
    value: float
    error: float
    reason: str
    close: bool = False
    share: float | None = None
    rough: bool = False
    drawn: bool = False


def worth(advice: Advice, measure: Measure) -> str:
    """A move's figure, or the words for it."""
    return "a draw" if advice.drawn and measure == "chance" else figure(advice.value, measure)


@dataclass(frozen=True, repr=False)
class Hint(Sequence[Advice]):
    """A list of Advice, best first.

    `measure` is "chance" or "points", and `meaning` says in words what the values are.
    `assumes` says how the others are taken to play.
    """

    moves: tuple[Advice, ...]
    measure: Measure
    meaning: str
    assumes: str

    def __getitem__(self, place: Any) -> Any:
        return self.moves[place]

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def too_close(self) -> bool:
        """Whether more than one move may be the best."""
        return sum(advice.close for advice in self) > 1

    @property
    def verdict(self) -> str:
        """One sentence on how clear the choice is."""
        close = [advice for advice in self if advice.close]
        which = "Both" if len(self) == 2 else "All the" if len(close) == len(self) else ""
        which = f"{which} moves" if which else f"{len(close)} of the moves"
        if len(self) == 1:
            return "There is only one move."
        if len(close) == 1:
            first, *others = self
            overlap = [e for e in others if first.value - e.value < first.error + e.error]
            if any(each.rough for each in overlap):
                return "The top move is the best of those that were weighed with care."
            if others[0] not in overlap:
                return "The top move is the best."
            return "The top move is best. The margins overlap, but given equal luck it does better."
        if any(advice.error for advice in close):
            if close[0].value - close[-1].value > close[0].error + close[-1].error:
                return f"{which} can be right: it depends on how the others play."
            return f"{which} are too close to call."
        return f"{which} are equally good."

    def _figures(self, advice: Advice) -> str:
        how_sure = "rough, " * advice.rough + margin(advice.error, self.measure)
        return f"{worth(advice, self.measure)} ({how_sure})"

    def __repr__(self) -> str:
        lines = [f"{each.move}: {self._figures(each)}. {each.reason}" for each in self]
        return "\n".join([f"{self.meaning}. {self.verdict}", *lines, self.assumes])

    def _repr_html_(self) -> str:
        rows = [(each.move, self._figures(each), each.reason) for each in self]
        table = figures(("Move", self.meaning, "Why"), rows, align="left")
        return el("div", table, el("p", f"{self.verdict} {self.assumes}"))._repr_html_()


@dataclass(frozen=True)
class Odds:
    """The chance of an `event` that matters now. `error` is its 95% margin, or 0 if it is exact."""

    event: str
    chance: float
    error: float = 0
    reason: str = ""
