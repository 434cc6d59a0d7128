"""Rules of thumb, and an expert that uses the general search, to the end of the round."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from random import Random

from cardlab.bots import Odds
from cardlab.bots.reasoning import best
from cardlab.bots.rounds import RoundsCoach
from cardlab.cards import Card
from cardlab.engine import Move, Pile, View, without
from cardlab.games.of_whats_left._melds import HIGHEST, LOWEST, WILD, WILD_AS, as_held, kind, melds
from cardlab.games.of_whats_left.rules import MUST_PLAY, PASS, Watch, points
from cardlab.text.wording import counted, listed

TIPS = (
    "Never play your last card if you have a choice.",
    "Keep your lowest card to the end: it can hardly ever be forced out of you.",
    "With more than seven cards, play big, low melds and save your wilds.",
    "After that, get rid of wilds and high cards, before they force you out.",
)
_MANY = 7
_rank = attrgetter("rank")
_MOVES_WEIGHED = 8


def casual(view: View[Watch], rng: Random) -> Move:
    return best(view.moves(), worth_from(view.hand), rng)


def worth_from(hand: Pile) -> Callable[[Move], tuple[int, ...]]:
    lowest = min((card.rank for card in hand if card is not WILD), default=None)

    def worth(move: Move) -> tuple[int, ...]:
        cards = as_held(move.cards)
        left, wilds = without(hand, cards), cards.count(WILD)
        safe = bool(left), any(card.rank == lowest for card in left)
        height = sum(card.rank for card in move.cards)
        if len(hand) > _MANY:
            return *safe, len(cards) - wilds, -wilds, -height
        return *safe, len(cards), wilds, height

    return worth


class Expert(RoundsCoach[Watch]):
    effort = 9_000
    guess_effort = 10
    guesses_for_odds = 80

    def shortlist(self) -> list[Move]:
        """The best meld of each kind by the rules of thumb, the next best, and passing."""
        hand, moves = tuple(self.view.hand), self.view.moves()
        plays = sorted((m for m in moves if m != PASS), key=worth_from(hand), reverse=True)
        kinds: dict[object, Move] = {}
        for move in plays:
            kinds.setdefault((kind(move.cards), as_held(move.cards).count(WILD)), move)
        varied = list(kinds.values())[: _MOVES_WEIGHED // 2 + 1]
        return [*dict.fromkeys([*varied, *plays])][: _MOVES_WEIGHED - 1] + [PASS] * (PASS in moves)

    def imagine(self, now: Watch, rng: Random) -> Move:
        """Listing every meld is slow, so this builds only the likely ones."""
        hand, to_beat = now.hands[now.seat], now.to_beat
        cards = sorted([card for card in hand if card is not WILD], key=_rank)
        wilds, many = len(hand) - len(cards), len(hand) > _MANY
        spare = cards[1:]  # the lowest card is kept to the end
        if not to_beat:
            if not spare:
                return Move.of(WILD_AS[HIGHEST] if wilds else cards[0])
            meld = max(_groups(spare if many else spare[::-1]), key=len)
            if not many and meld[0].rank == meld[-1].rank:
                meld += [WILD_AS[meld[0].rank]] * wilds
            return Move.of(*meld)
        size, above = len(to_beat), to_beat[0].rank
        if size == 1 and above < HIGHEST and wilds and not many:
            return Move.of(WILD_AS[HIGHEST])
        higher = [card for card in spare if card.rank > above]
        if size == 1 and higher:
            return Move.of(higher[0] if many else higher[-1])
        if size > 1 and (found := _beating(higher, wilds, to_beat)):
            return Move.of(*found)
        if len(hand) <= MUST_PLAY and (wilds or cards[0].rank > above):
            for forced in melds(hand, to_beat)[-1:]:
                return Move.of(*forced)
        return PASS

    def reason(self, move: Move) -> str:
        hand = tuple(self.view.hand)
        left = without(hand, as_held(move.cards))
        if not left:
            return "It empties your hand, and whoever goes out scores nothing."
        stands = f"{counted(len(left), 'card')}, worth {points(len(left))} if the round ends"
        if move == PASS:
            return f"You keep {stands}."
        if len(left) > MUST_PLAY:
            return f"This {kind(move.cards)} leaves {stands}."
        if WILD in left:
            return f"It leaves {stands}, with a wild that can be forced out of you."
        if len(meld := max(_groups(sorted(left, key=_rank)), key=len)) > 1:
            return f"It leaves {stands}, with a {kind(tuple(meld))} that can be forced out of you."
        lowest = min(left, key=_rank)
        below = sum(LOWEST <= card.rank < lowest.rank for card in self.unseen)
        return f"It leaves {stands}, with {counted(below, 'unseen card')} below your lowest."

    def odds(self) -> Iterator[Odds]:
        moves = self.shortlist() if self.view.moves() else []
        plays = [move.cards for move in moves if 0 < len(move.cards) < len(self.view.hand)]
        for meld in plays[:3] or filter(None, [self.now.to_beat]):
            cards = listed(card.label for card in meld)
            reason = f"It takes a higher {kind(meld)}, and wilds count."
            if meld[-1].rank == HIGHEST:
                reason = f"There is no higher {kind(meld)}."
            yield self._sampled(f"Another player can beat {cards}", self._beaten(meld), reason)

    def _beaten(self, meld: Pile) -> tuple[float, float]:
        if meld[-1].rank == HIGHEST:
            return 0, 0
        return self.how_often(
            lambda guess: any(melds(guess.hands[seat], meld) for seat in self._others)
        )


def _groups(cards: list[Card]) -> list[list[Card]]:
    """The whole sets and runs among cards that are in order of rank, each lowest card first."""
    sets: dict[int, list[Card]] = {}
    runs: dict[tuple[str, int], list[Card]] = {}
    for card in cards:
        sets.setdefault(card.rank, []).append(card)
    for card in sorted(cards, key=_rank):
        runs[card.suit, card.rank] = [*runs.get((card.suit, card.rank - 1), ()), card]
    return [*sets.values(), *runs.values()]


def _beating(higher: list[Card], wilds: int, to_beat: Pile) -> list[Card] | None:
    """A meld of these cards that beats another, with as few wilds as possible."""
    size = len(to_beat)
    if len(higher) + wilds < size:
        return None
    found: list[Card] | None = None
    fewest = wilds + 1
    if to_beat[0].rank == to_beat[1].rank:
        for rank in dict.fromkeys(map(_rank, higher)):
            same = [card for card in higher if card.rank == rank][:size]
            if size - len(same) < fewest:
                fewest = size - len(same)
                found = same + [WILD_AS[rank]] * fewest
        return found
    held = {(card.suit, card.rank): card for card in higher}
    for first in higher:
        start = min(first.rank, HIGHEST - size + 1)
        if start > to_beat[0].rank:
            run = [held.get((first.suit, rank)) for rank in range(start, start + size)]
            if run.count(None) < fewest:
                fewest = run.count(None)
                found = [card or WILD_AS[start + step] for step, card in enumerate(run)]
    return found
