"""Pass Pass: the colours of a trick compete, and two players share its cards."""

from itertools import combinations
from operator import attrgetter

from cardlab.cards import Card
from cardlab.cards.pass_pass import COLOURS, FOUR_COLOURS
from cardlab.engine import Game, House, Move, Shuffle, Trick, option, rounds_option
from cardlab.engine.piles import best_seats, deal_hands, given, taken, without
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Hands, Pile, Position, Public
from cardlab.games import register_folder
from cardlab.text.wording import listed

HAND_SIZE = 8
ROUNDS = 3
PASSES_TO_WIN = 3

_number, _colour = attrgetter("number"), attrgetter("colour")
_PLAY = {card: Move.of(card) for card in FOUR_COLOURS}
_TAKE = {card: Move.of("take", card) for card in FOUR_COLOURS}


class Colours(Position):
    hands: Hands
    stock: FaceDown
    trick: FaceUp = ()  # the cards on the table, in the order played
    collected: FaceUpBySeat
    discarded: FaceUp = ()
    to_take: Public[int] = 0  # how many cards the mover takes from the trick: 0 while playing
    leader: Public[int] = 0  # once the trick is full, this is the leader of the next
    last: Public[Trick | None] = None  # the latest full trick; its winner takes first
    round: Public[int] = 0
    earlier_passes: Public[tuple[int, ...]]  # from earlier rounds


def colour_sums(trick: Pile) -> dict[str, int]:
    """Each colour's sum. Of equal sums, the one that ranks higher comes first."""
    sums: dict[str, int] = {}
    # Sorting leaves equal numbers in the order they were played.
    for card in sorted(trick, key=_number, reverse=True):
        sums[card.colour] = sums.get(card.colour, 0) + card.number
    return sums


def ranked(trick: Pile) -> list[Card]:
    """The cards, top colour first and highest first. Whoever played the first two takes."""
    by_colour: dict[str, list[Card]] = {}
    for card in sorted(trick, key=_number, reverse=True):
        by_colour.setdefault(card.colour, []).append(card)
    in_order: list[Card] = []
    for cards in sorted(by_colour.values(), key=_total, reverse=True):
        in_order += cards
    return in_order


def _total(cards: list[Card]) -> int:
    return sum(map(_number, cards))


def points(cards: Pile) -> int:
    return len(cards) + sum(map(attrgetter("diamonds"), cards))


def full_sets(cards: Pile) -> int:
    return min(map(list(map(_colour, cards)).count, COLOURS))


def pass_passes(now: Colours, seat: int) -> int:
    return now.earlier_passes[seat] + full_sets(now.collected[seat])


@register_folder
class PassPass(Game[Colours]):
    summary = "Back the colour with the biggest sum, take from the trick, and collect all four."
    teaches = "Sums, and reasoning from what you can see"
    minutes = 15
    credit = (
        "Pass Pass was designed by Droit and Paput. This version is unofficial, with our own art "
        "and wording. If you enjoy it, look for the published game."
    )
    rules = (
        (
            "Cards run from 1 to 12 in pink, yellow, green and blue, and each player gets eight. "
            "The backs are coloured too, so you can tell which colours the others hold."
        ),
        "Starting with the leader, everyone plays one card. Any card will do.",
        "Add up the numbers in each colour. The biggest sum is the top colour.",
        House(
            "If two sums are equal, the colour with the higher card ranks first. If those cards "
            "are equal too, the one that was played earlier does."
        ),
        (
            "If you played the best card in the top colour, choose any one card from the trick and "
            "add it to your collection."
        ),
        (
            "If you played the second best, you then collect the two lowest cards that remain, and "
            "lead the next trick. Where numbers are equal, you choose. Nobody gets the other cards."
        ),
        "When the top colour has just one card, the best card of the next colour is second best.",
        (
            "A round is eight tricks. Then each card that you collected is a point, and so is "
            "every diamond on those cards."
        ),
        House("Cards 1 to 3 have three diamonds, 4 to 6 have two, 7 to 9 one, and 10 to 12 none."),
        (
            "Collecting one card of every colour makes a pass pass. The moment you make your "
            "third, you win the game!"
        ),
        "If nobody manages that in three rounds, the most points wins.",
        House("Each round starts with empty collections, but your pass passes still count."),
        House("The first player leads round 1, the second round 2 and the third round 3."),
        House("A round that is ended by a third pass pass is not scored."),
        House("Equal scores share the win."),
    )
    deck = FOUR_COLOURS
    players = option("Players", 4, 3, 5, 6)
    rounds = rounds_option()

    def start(self, shuffle: Shuffle) -> Colours:
        hands, stock = deal_hands(shuffle(self.deck), self.players, each=HAND_SIZE)
        zeros, empty = (0,) * self.players, ((),) * self.players
        return Colours(
            hands=hands, stock=stock, collected=empty, scores=zeros, earlier_passes=zeros
        )

    def moves(self, now: Colours) -> tuple[Move, ...]:
        if not now.to_take:
            return tuple(map(_PLAY.__getitem__, now.hands[now.seat]))
        if now.to_take == 1:
            return tuple(map(_TAKE.__getitem__, now.trick))
        lowest, second = sorted(map(_number, now.trick))[:2]
        low = [card for card in now.trick if card.number <= second]
        if len(low) == 2:
            return (Move.of("take", *low),)
        pairs, total = combinations(low, 2), lowest + second
        return tuple([Move.of("take", a, b) for a, b in pairs if a.number + b.number == total])

    def play(self, now: Colours, move: Move, shuffle: Shuffle) -> Colours:
        if now.to_take:
            return self.take(now, move.cards, shuffle)
        me, players = now.seat, self.players
        hands, trick = taken(now.hands, me, move.cards), now.trick + move.cards
        if len(trick) < players:
            return now.but(hands=hands, trick=trick, player=(me + 1) % players)

        best, second = ranked(trick)[:2]
        winner = (now.leader + trick.index(best)) % players
        leader = (now.leader + trick.index(second)) % players
        last = Trick(now.leader, trick, winner)
        return now.but(hands=hands, trick=trick, last=last, to_take=1, player=winner, leader=leader)

    def take(self, now: Colours, cards: Pile, shuffle: Shuffle) -> Colours:
        me = now.seat
        collected, left = given(now.collected, me, cards), without(now.trick, cards)
        wanted = PASSES_TO_WIN - now.earlier_passes[me]
        if len(collected[me]) >= wanted * len(COLOURS) and full_sets(collected[me]) >= wanted:
            return now.but(collected=collected, trick=left, to_take=0, player=None)
        if now.to_take == 1:
            return now.but(collected=collected, trick=left, to_take=2, player=now.leader)
        now = now.but(collected=collected, trick=(), discarded=now.discarded + left, to_take=0)
        return now if now.hands[me] else self.end_round(now, shuffle)

    def end_round(self, now: Colours, shuffle: Shuffle) -> Colours:
        seats, coming = range(self.players), now.round + 1
        scores = tuple([now.scores[seat] + points(now.collected[seat]) for seat in seats])
        if coming in (ROUNDS, self.rounds):
            return now.but(scores=scores, player=None)
        passes = tuple([pass_passes(now, seat) for seat in seats])
        return self.start(shuffle).but(
            scores=scores, earlier_passes=passes, round=coming, leader=coming, player=coming
        )

    def winners(self, end: Colours) -> tuple[int, ...]:
        seats = range(self.players)
        at_once = tuple(seat for seat in seats if pass_passes(end, seat) >= PASSES_TO_WIN)
        return at_once or best_seats(end.scores)

    def refusal(self, now: Colours, move: Move) -> str:
        if now.to_take:
            return self._taking_rule(now, move)
        if move.verb == "take":
            return "Nobody takes from the trick until everyone has played. Play a card."
        if len(move.cards) != 1 or move.words:
            return f'Play one card from your hand, such as "{self.moves(now)[0]}".'
        return super().refusal(now, move)

    def _taking_rule(self, now: Colours, move: Move) -> str:
        if move.words != ("take",):
            return f'The trick is full, so take from it now, as in "{self.moves(now)[0]}".'
        for card in move.cards:
            if card not in now.trick:
                return f"You can only take cards that lie in the trick, and {card.label} does not."
        if now.to_take == 1:
            return "The best card of the top colour takes exactly one card."
        if not len(move.cards) == len(set(move.cards)) == 2:
            return "The second best card takes exactly two cards: the lowest two that are left."
        numbers = listed(sorted(map(_number, now.trick))[:2])
        return f"You must take the two lowest cards that are left. Their numbers are {numbers}."
