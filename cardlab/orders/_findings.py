"""What an order can say about some cards. Each answer prints, and draws itself in a notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

from cardlab.cards import Card, Hand
from cardlab.cards.card import row_html
from cardlab.text.wording import counted

_Group = TypeVar("_Group", bound=tuple[Card, ...])
_MOST_DRAWN = 12


class Groups(list[_Group]):
    """A list of pairs or triples of cards."""

    def __init__(self, groups: Iterable[_Group], noun: str) -> None:
        super().__init__(groups)
        self._noun = noun

    def __str__(self) -> str:
        first = [str(Hand(group)) for group in self[:_MOST_DRAWN]]
        return "\n".join([self._heading(), *first])

    def _heading(self) -> str:
        more = f", starting with these {_MOST_DRAWN}" if len(self) > _MOST_DRAWN else ""
        return counted(len(self), self._noun) + more

    def _repr_html_(self) -> str:
        rows = "".join(row_html(group, 48) for group in self[:_MOST_DRAWN])
        style = "display:flex;flex-wrap:wrap;gap:0 24px"
        return f'<p>{self._heading()}</p><div style="{style}">{rows}</div>'


@dataclass(frozen=True, repr=False)
class Finding:
    """True or false, with the reason. If false, `counterexample` holds the cards that show it."""

    reason: str
    counterexample: Hand | None = None

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __repr__(self) -> str:
        return f"{'Yes' if self else 'No'}. {self.reason}"

    def _repr_html_(self) -> str:
        cards = row_html(self.counterexample) if self.counterexample else ""
        return f"<p>{escape(repr(self))}</p>{cards}"


@dataclass(frozen=True, repr=False)
class Sorting(Finding):
    """The `ladder` of ranks, best first, or else None and the cards that make one impossible."""

    ladder: tuple[Hand, ...] | None = None

    def __repr__(self) -> str:
        if self.ladder is None:
            return f"These cards cannot be ranked. {self.reason}"
        return " > ".join(" = ".join(map(str, rank)) for rank in self.ladder) or "No cards"

    def _repr_html_(self) -> str:
        if self.ladder is None:
            return super()._repr_html_()
        rungs = "".join(f"<li>{row_html(rank, 48)}</li>" for rank in self.ladder)
        return f"<p>{escape(self.reason)}</p><ol>{rungs}</ol>"


@dataclass(frozen=True, repr=False)
class Report:
    """All that an order says about some cards."""

    name: str
    cards: Hand
    ties: list[tuple[Card, Card]]
    incomparable: list[tuple[Card, Card]]
    cycles: list[tuple[Card, Card, Card]]
    unbeaten: Hand
    transitive: Finding
    ties_transitive: Finding

    def _lines(self) -> dict[str, Any]:
        return {
            "Tied pairs": len(self.ties),
            "Pairs that cannot be compared": len(self.incomparable),
            "Circles of three": len(self.cycles),
            "Unbeaten cards": self.unbeaten or "none",
            "Beating is transitive": self.transitive,
            "Tying is transitive": self.ties_transitive,
        }

    def _heading(self) -> str:
        return f"{self.name}, on {counted(len(self.cards), 'card')}"

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *(f"{k}: {v}" for k, v in self._lines().items())])

    def _repr_html_(self) -> str:
        lines = (f"<li><b>{k}:</b> {escape(str(v))}</li>" for k, v in self._lines().items())
        return f"<p><b>{escape(self._heading())}</b></p><ul>{''.join(lines)}</ul>"
