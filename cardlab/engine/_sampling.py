"""Deal the unseen cards afresh, in a way that fits all that one seat has seen."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Generic

from cardlab.cards import Card, Deck, Hidden
from cardlab.engine.clues import CardClue, Clue, HandClue
from cardlab.engine.dealer import pick, shuffled
from cardlab.engine.position import P, Pile, Place, Sight, piles_of, with_piles
from cardlab.text.refusal import Refusal

_FRESH_TRIES = 30
_MOST_SWAPS = 200_000
_STEP_BACK = 0.05  # the chance of keeping a swap that adds one fault, to get out of dead ends
_NO_DEAL = "No deal of the unseen cards fits this game's clues. Check its clues() method."


class Redealer(Generic[P]):
    """Works out once where the unseen cards could lie, then deals them as often as asked.

    A *gap* is a place for one face-down card. A *deal* is a list with a card for each gap.
    """

    def __init__(self, seen: P, seat: int | None, deck: Deck, clues: Iterable[Clue]) -> None:
        self._seen = seen
        self._spans: dict[Place, range] = {}
        self._own_stocks: dict[Place, Pile] = {}
        unseen = Counter(deck)
        backs: list[str | None] = []
        for place, pile in piles_of(seen):
            if pile and isinstance(pile[0], Hidden):
                self._spans[place] = range(len(backs), len(backs) + len(pile))
                backs += [card.back if place.sight is Sight.HELD else None for card in pile]
            else:
                unseen.subtract(pile)
                if place.sight is Sight.SHUFFLED_BY_OWNER and place.owner == seat:
                    self._own_stocks[place] = pile
        self.unseen = list(unseen.elements())
        if len(self.unseen) != len(backs):
            raise Refusal(
                f"{len(self.unseen)} cards are unseen, but {len(backs)} lie face down. "
                "Keep every card of the game's deck in exactly one pile of its position."
            )

        other_backs = {
            back: frozenset(card for card in self.unseen if back not in (None, card.back))
            for back in set(backs)
        }
        self._ruled_out = [other_backs[back] for back in backs]
        self._hand_clues: list[tuple[range, HandClue]] = []
        self._has_clues = False
        for clue in clues:
            self._note(clue)
        # Gaps with the same limits are filled together, the most limited first.
        groups: dict[frozenset[Card], list[int]] = {}
        for gap, ruled_out in enumerate(self._ruled_out):
            groups.setdefault(ruled_out, []).append(gap)
        self._groups = sorted(groups.items(), key=lambda group: -len(group[0]))

    def _note(self, clue: Clue) -> None:
        gaps = self._spans.get(Place("hands", clue.seat, Sight.HELD))
        if gaps is None:  # the hand is the viewer's own, or is empty
            return
        self._has_clues = True
        if isinstance(clue, CardClue):
            self._ruled_out[gaps[clue.place]] |= clue.ruled_out.intersection(self.unseen)
        else:
            self._hand_clues.append((gaps, clue))

    def position(self, rng: Random) -> P:
        deal = self._deal(rng)
        piles = {place: _cut(deal, gaps) for place, gaps in self._spans.items()}
        piles |= {place: tuple(shuffled(pile, rng)) for place, pile in self._own_stocks.items()}
        return with_piles(self._seen, piles)

    def _deal(self, rng: Random) -> list[Card]:
        for _ in range(_FRESH_TRIES):
            deal = self._fill(rng)
            if not self._faults(deal):
                return deal
        self._repair(deal, rng)
        return deal

    def _fill(self, rng: Random) -> list[Card]:
        """A deal in which every card may lie where it does, whatever the hand clues say."""
        placed: dict[int, Card] = {}
        free = self.unseen
        for ruled_out, gaps in self._groups:
            fitting = shuffled([card for card in free if card not in ruled_out], rng)
            free = [card for card in free if card in ruled_out] + fitting[len(gaps) :]
            placed.update(zip(gaps, fitting, strict=False))
            for gap in gaps[len(fitting) :]:
                if not self._make_room(gap, placed, free, set()):
                    raise Refusal(_NO_DEAL)
        deal = [placed[gap] for gap in range(len(placed))]
        if self._has_clues and len(self._groups) > 2:
            # Filling group by group favours some deals. Mixing within each group, and random
            # swaps between groups, even that out.
            for _, gaps in self._groups:
                for gap, other in zip(gaps, shuffled(gaps, rng), strict=True):
                    deal[gap] = placed[other]
            for _ in range(3 * len(deal)):
                self._swap(deal, pick(range(len(deal)), rng), pick(range(len(deal)), rng))
        return deal

    def _make_room(
        self, gap: int, placed: dict[int, Card], free: list[Card], tried: set[int]
    ) -> bool:
        """Fill a gap, if need be with a card from another gap that can take a different one."""
        tried.add(gap)
        for card in free:
            if card not in self._ruled_out[gap]:
                free.remove(card)
                placed[gap] = card
                return True
        for other, card in list(placed.items()):
            wanted = other not in tried and card not in self._ruled_out[gap]
            if wanted and self._make_room(other, placed, free, tried):
                placed[gap] = card
                return True
        return False

    def _repair(self, deal: list[Card], rng: Random) -> None:
        """Swap cards until the hand clues hold, mostly keeping swaps that do no harm."""
        faults = self._faults(deal)
        for _ in range(_MOST_SWAPS):
            a, b = pick(pick(self._hand_clues, rng)[0], rng), pick(range(len(deal)), rng)
            if not self._swap(deal, a, b):
                continue
            now = self._faults(deal)
            if now == 0:
                return
            if now <= faults or rng.random() < _STEP_BACK ** (now - faults):
                faults = now
            else:
                self._swap(deal, a, b)
        raise Refusal(_NO_DEAL)

    def _swap(self, deal: list[Card], a: int, b: int) -> bool:
        if deal[a] is deal[b] or deal[a] in self._ruled_out[b] or deal[b] in self._ruled_out[a]:
            return False
        deal[a], deal[b] = deal[b], deal[a]
        return True

    def _faults(self, deal: list[Card]) -> int:
        return sum(clue.faults(_cut(deal, gaps)) for gaps, clue in self._hand_clues)


def _cut(deal: list[Card], gaps: range) -> Pile:
    return tuple(deal[gaps.start : gaps.stop])
