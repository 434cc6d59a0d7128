"""Find out whether a move settles the result, however the hidden cards lie and whoever plays."""

from collections.abc import Callable, Iterator
from itertools import islice, permutations
from math import perm
from typing import Any, NoReturn

from cardlab.cards import Hidden
from cardlab.engine import Move, View
from cardlab.engine.position import Place, Sight, piles_of, with_piles

_MOST_DEALS = 1_000
_MOST_MOVES = 4_000  # for all the questions about one view


class _Unsettled(Exception):
    pass


def _unsettled(*_: object) -> NoReturn:
    raise _Unsettled


class _Sealed:
    """Stands in for a face-down pile. The rules may count it, but not look at it."""

    def __init__(self, size: int) -> None:
        self._size = size

    def __len__(self) -> int:
        return self._size

    __iter__ = __getitem__ = __eq__ = __hash__ = _unsettled


class Certainty:
    """Tries every hand that the others could hold, and every line of play, if there are few."""

    def __init__(self, view: View[Any]) -> None:
        self._view = view
        self._moves_left = _MOST_MOVES

    def after(self, move: Move, worth: Callable[[Any], float]) -> float | None:
        """The `worth` of every ending that can follow a move, or None if they may differ."""
        try:
            found = (worth(end) for deal in self._deals() for end in self._endings(deal, move))
            first = next(found)
            return first if all(each == first for each in found) else None
        except Exception:  # which includes rules that fail on a sealed pile or an impossible deal
            return None

    def _deals(self) -> Iterator[Any]:
        seen, unseen = self._view.position, self._view.unseen
        hands: dict[Place, int] = {}
        sealed: dict[Place, Any] = {}
        for place, pile in piles_of(seen):
            if pile and place.sight is Sight.HELD and isinstance(pile[0], Hidden):
                hands[place] = len(pile)
            elif pile and place.sight in (Sight.FACE_DOWN, Sight.SHUFFLED_BY_OWNER):
                sealed[place] = _Sealed(len(pile))
        held = sum(hands.values())
        if perm(len(unseen), held) > _MOST_DEALS:
            raise _Unsettled
        for cards in map(iter, dict.fromkeys(permutations(unseen, held))):
            dealt = {place: tuple(islice(cards, size)) for place, size in hands.items()}
            yield with_piles(seen, sealed | dealt)

    def _endings(self, now: Any, move: Move) -> Iterator[Any]:
        game, to_try = self._view.game, [(now, move)]
        while to_try:
            self._moves_left -= 1
            if self._moves_left < 0:
                raise _Unsettled
            now = game.play(*to_try.pop(), _unsettled)
            if now.player is None:
                yield now
            else:
                to_try += [(now, each) for each in game.moves(now) or _unsettled()]
