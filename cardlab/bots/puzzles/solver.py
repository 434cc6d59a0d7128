"""The exact chance of winning after each move, worked out from one seat's view.

Every way that the unseen cards could lie, given the game's clues, is equally likely. The others
choose any legal move at random. The seat itself plays its best on what it would then have seen.
A win that every seat shares is a draw, and does not count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, count, permutations
from math import comb, factorial, perm, prod
from typing import Any, NamedTuple, TypeAlias

from cardlab.bots.puzzles._stand_ins import (
    WHOLE_CARD,
    Alike,
    Blank,
    Needed,
    Record,
    key_of,
    mere_records,
    order_matters,
)
from cardlab.cards import Hidden
from cardlab.engine import Game, Move, View
from cardlab.engine.clues import CardClue
from cardlab.engine.position import Place, Sight, fields_of, piles_of, with_piles
from cardlab.text.refusal import Refusal

Cards: TypeAlias = tuple[Any, ...]  # or stand-ins for them
Pools: TypeAlias = tuple[Cards, ...]  # the cards that each pool's blanks may still be
World: TypeAlias = tuple[Any, Pools, Fraction]  # a whole position, and its weight


class Unsolved(Refusal):
    """A position that cannot be worked out exactly, or not within the budget."""


class Solution(NamedTuple):
    chances: dict[Move, Fraction]
    at_once: dict[Move, Fraction]  # the chance that the move itself ends the game
    ways: int  # equally likely ways that the cards which matter could lie
    cards_decide: bool  # nothing else is left to chance, so a chance is a count of those ways
    steps: int  # how much had to be tried


class Solver:
    """Solves views of one game. It leaves out whatever it has not seen the rules read."""

    def __init__(self, game: Game[Any], budget: int = 20_000) -> None:
        if type(game).read is not Game.read:
            raise Unsolved(f"{game.title} has more moves than it lists, so none is surely best.")
        self.budget = budget
        self.in_order, self.records = order_matters(game), mere_records(game)
        self.needed = {".back"}  # fields, and attributes of cards

    def solve(self, view: View[Any]) -> Solution:
        while True:
            try:
                return _Search(self, view).solution()
            except Needed as more:
                if not isinstance(what := more.args[0], str) or what in self.needed:
                    raise Unsolved("These rules choose moves by a face-down card.") from None
                self.needed.add(what)


class _Search:
    """A *belief* lists the worlds that the seat cannot tell apart, so one move must serve all."""

    def __init__(self, solver: Solver, view: View[Any]) -> None:
        self._solver, self._view, self._game, self._me = solver, view, view.game, view.seat
        self._steps, self._cards_decide = 0, True
        self._values: dict[Any, Fraction] = {}
        self._blanks: dict[tuple[int, int], Blank] = {}
        self._turned: set[tuple[int, int]] = set()
        places = [place for place, _ in piles_of(view.position)]
        self._has_backs = len({card.back for card in view.game.deck}) > 1
        self._hidden = {place for place in places if self._hides(place)}
        self._undealt = [place for place in places if self._stays_blank(place)]
        self._facts = [f for f in fields_of(view.position) if all(p.field != f for p in places)]
        self._records = {f: each for f, each in solver.records.items() if f not in solver.needed}

    def _hides(self, place: Place) -> bool:
        return place.sight is not Sight.FACE_UP and (
            place.sight is not Sight.HELD or place.owner != self._me
        )

    def _stays_blank(self, place: Place) -> bool:
        dealt = place.sight is Sight.HELD and (place.field == "hands" or self._has_backs)
        return self._hides(place) and not dealt

    def _spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > self._solver.budget:
            raise Unsolved("There are too many ways that this game could go.")

    def solution(self) -> Solution:
        belief = list(self._worlds())
        weights = [int(weight) for _, _, weight in belief]
        total = sum(weights)
        chances = {move: self._after(belief, move) / total for move in self._view.moves()}
        at_once = {move: self._ends(belief, move) / total for move in chances}
        # Twin cards that only change places with each other make no new way.
        ways = len(weights) if WHOLE_CARD in self._solver.needed and len({*weights}) == 1 else total
        for number, pool in enumerate(belief[0][1]):
            ways *= perm(len(pool), sum(turned == number for turned, _ in self._turned))
        return Solution(chances, at_once, ways, self._cards_decide, self._steps)

    def _ends(self, belief: list[World], move: Move) -> Fraction:
        after = (
            each for world in belief for each in self._outcomes(world, move, len(world[1]), {})
        )
        return sum((weight for now, _, weight in after if now.player is None), Fraction(0))

    # Where the cards could lie now.

    def _worlds(self) -> Iterator[World]:
        seen, needed = self._view.position, self._solver.needed
        unseen: list[Any] = list(self._view.unseen)
        if WHOLE_CARD not in needed:
            read = [name[1:] for name in needed if name.startswith(".")]
            looks = [tuple(getattr(card, name) for name in read) for card in unseen]
            alike = {look: Alike(card, read) for look, card in zip(looks, unseen, strict=True)}
            unseen = [alike[look] for look in looks]
        blanks: dict[Place, Cards] = {}
        hands, own, places = [], [], count()
        for place, pile in piles_of(seen):
            if pile and place in self._hidden and place not in self._undealt:
                hands.append((place, pile))
            elif pile and place in self._hidden and isinstance(pile[0], Hidden):
                blanks[place] = tuple(self._blank(0, next(places)) for _ in pile)
            elif pile and place in self._hidden:  # its owner knows the cards, but not their order
                own.append(pile)
                blanks[place] = tuple(self._blank(len(own), n) for n in range(len(pile)))
        self._clues = list(self._game.clues(self._view))
        self._shares: dict[Place, Fraction] = {}
        for dealt, left, ways in self._deals(hands, tuple(sorted(unseen, key=id))):
            yield self._tidied(with_piles(seen, blanks | dealt)), (left, *own), Fraction(ways)

    def _deals(
        self, hands: list[tuple[Place, Cards]], free: Cards
    ) -> Iterator[tuple[dict[Place, Cards], Cards, int]]:
        """Each way to fill the hands, the cards left, and how many real deals it stands for."""
        if not hands:
            yield {}, free, 1
            return
        (place, backs), cards, copies = hands[0], {id(c): c for c in free}, Counter(map(id, free))
        clues = [c for c in self._clues if c.seat == place.owner and place.field == "hands"]
        if len(free) == len(backs) and not self._solver.in_order:
            yield {place: free}, (), 1
            return
        any_order = not (clues or self._has_backs or self._solver.in_order)
        self._spend(comb(len(cards) + len(backs) - 1, len(backs)) // 10)
        for chosen in combinations_with_replacement(cards, len(backs)):
            if not (ways := prod(comb(copies[c], n) for c, n in Counter(chosen).items())):
                continue
            self._spend(1 if any_order else 1 + factorial(len(chosen)) // 50)
            orders = {chosen} if any_order else set(permutations(chosen))
            tried = (tuple(cards[each] for each in order) for order in orders)
            if not (fitting := [hand for hand in tried if _fits(hand, backs, clues)]):
                continue
            share = Fraction(len(fitting), len(orders))
            if self._solver.in_order:
                ways = ways * factorial(len(chosen)) // len(orders)
            elif self._shares.setdefault(place, share) != share:
                raise Unsolved("The play so far makes some hands likelier than others.")
            left = tuple(cards[each] for each in (copies - Counter(chosen)).elements())
            for dealt, rest, more in self._deals(hands[1:], left):
                for hand in fitting if self._solver.in_order else fitting[:1]:
                    yield dealt | {place: hand}, rest, ways * more

    def _blank(self, pool: int, place: int) -> Blank:
        return self._blanks.setdefault((pool, place), Blank(pool, place))

    # How the game could go.

    def _value(self, belief: list[World]) -> Fraction:
        """The weight of the worlds that are won, with the best play."""
        merged: dict[Any, World] = {}
        for now, pools, weight in belief:
            now = self._tidied(now)  # noqa: PLW2901
            key = self._key(now, ()), tuple(tuple(map(id, pool)) for pool in pools)
            merged[key] = now, pools, weight + merged[key][2] if key in merged else weight
        belief = list(merged.values())
        total = sum(weight for _, _, weight in belief)
        known = frozenset((key, world[2] / total) for key, world in merged.items())
        if known not in self._values:
            now = belief[0][0]
            moves = self._game.moves(now) if now.player == self._me else [None]
            self._values[known] = max(self._after(belief, move) for move in moves) / total
        return self._values[known] * total

    def _after(self, belief: list[World], own_move: Move | None) -> Fraction:
        """The same, after the seat's own move or else after another's random one."""
        game, won, beliefs = self._game, Fraction(0), defaultdict(list)
        for now, pools, weight in belief:
            moves = game.moves(now) if own_move is None else [own_move]
            self._cards_decide &= len(moves) == 1
            for move in moves:
                shown = move if own_move is not None else game.disguise(move)
                world = now, pools, weight / len(moves)
                for after, left, share in self._outcomes(world, move, len(pools), {}):
                    if after.player is not None:
                        beliefs[shown, self._key(after, self._hidden)].append((after, left, share))
                    elif self._wins(after):
                        won += share
        return sum(map(self._value, beliefs.values()), won)

    def _outcomes(
        self, world: World, move: Move, first_new: int, chosen: dict[int, Any]
    ) -> Iterator[World]:
        """Plays a move. If it reads or takes a blank, plays it again for each card that may be."""
        self._spend()
        (now, pools, weight), numbers = world, count(first_new)
        made, blanks = list(pools), self._blanks_in(now)

        def shuffle(cards: Iterable[Any]) -> Cards:
            number, cards, self._cards_decide = next(numbers), tuple(cards), False
            for card in cards:
                if isinstance(card, Blank):
                    raise Needed(card._for)
            if number == len(made):
                made.append(tuple(sorted(cards, key=id)))
            new = [self._blank(number, place) for place in range(len(cards))]
            blanks.update({id(each): each for each in new if id(each) not in chosen})
            return tuple(chosen.get(id(each), each) for each in new)

        try:
            after = self._game.play(now, move, shuffle)
            if after.player is None:
                self._game.winners(after)
            else:
                still = self._blanks_in(after)
                for taken in (blank for key, blank in blanks.items() if key not in still):
                    raise Needed(taken._for)
        except Needed as read:
            if isinstance(which := read.args[0], str):
                raise
        else:
            yield after, tuple(made), weight
            return
        self._turned.add(which)
        blank, pool = self._blanks[which], made[which[0]]
        ids = list(map(id, pool))
        for key, copies in Counter(ids).items():
            at = ids.index(key)
            made[which[0]] = pool[:at] + pool[at + 1 :]
            piles = {
                place: tuple(pool[at] if each is blank else each for each in _pile(now, place))
                for place in self._undealt
            }
            world = with_piles(now, piles), tuple(made), weight * copies / len(pool)
            yield from self._outcomes(world, move, first_new, chosen | {id(blank): pool[at]})

    def _wins(self, end: Any) -> bool:
        winners = self._game.winners(end)
        return self._me in winners and not len(winners) == self._game.players > 1

    def _blanks_in(self, now: Any) -> dict[int, Blank]:
        return {id(c): c for place in self._undealt for c in _pile(now, place) if type(c) is Blank}

    def _tidied(self, now: Any) -> Any:
        """The position without what makes no difference, so that it is only solved once."""
        changes = {f: each for f, each in self._records.items() if _is_record(getattr(now, f))}
        if not self._solver.in_order:
            changes["hands"] = tuple([tuple(sorted(hand, key=id)) for hand in now.hands])
        return now._copy(**changes)

    def _key(self, now: Any, hidden: Iterable[Place]) -> tuple[Any, ...]:
        """All of a position but the faces of the cards in the `hidden` places."""
        key = [key_of(getattr(now, fact)) for fact in self._facts]
        for place, pile in piles_of(now):
            if place not in hidden:
                key.append(key_of(pile) if place.field in self._records else tuple(map(id, pile)))
            elif self._has_backs and place.sight is Sight.HELD:
                key.append(tuple(sorted(card.back for card in pile)))
            else:
                key.append(len(pile))
        return tuple(key)


def _is_record(value: object) -> bool:
    return isinstance(value, tuple | Record)  # a stand-in could not tell if None were looked for


def _pile(now: Any, place: Place) -> Any:
    field = getattr(now, place.field)
    return field if place.owner is None else field[place.owner]


def _fits(hand: Cards, backs: Cards, clues: list[Any]) -> bool:
    if any(card.back != seen.back for card, seen in zip(hand, backs, strict=True)):
        return False
    return not any(
        hand[clue.place] in clue.ruled_out if isinstance(clue, CardClue) else clue.faults(hand)
        for clue in clues
    )
