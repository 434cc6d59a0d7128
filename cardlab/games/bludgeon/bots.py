"""The expert reads each opponent's hand from their play, searches, and mixes the good moves.

Plain guessing would take a bet to mean nothing. Here a guess is a hand and a style for each
opponent, as likely as it makes their moves so far.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from math import comb, exp, prod
from random import Random

from cardlab.bots import Coach, Odds
from cardlab.bots.advice import figure
from cardlab.bots.reasoning import adjusted, drawn_by, of_unseen
from cardlab.bots.search import Ending, Rating, estimate, ratings
from cardlab.engine import Move, Pile, View, replaced, shuffled
from cardlab.games.bludgeon import rules
from cardlab.games.bludgeon.rules import BET, CALL, CHECK, FOLD, HIT, LAY_DOWN, RAISE, STAND, value
from cardlab.text.wording import counted

TIPS = (
    "Hit with 9 or less: no card can make you bust.",
    "Lay down with 10 or more, before the others can catch up.",
    "Bet with 9 or more, and raise with 11 or more. Now and then, bluff with less.",
    "Fold with 5 or less. Otherwise a call is cheap, compared with the pot.",
)
BLUFFS = 0.15  # how often it bets or raises without the hand for it
STYLES = {"sound": 0.55, "bold": 0.15, "meek": 0.15, "erratic": 0.15}  # how common each is
_POT_WORTH = 2  # points: the pot decides who has won, so it is worth more than what is in it
MIXING = 0.04  # a move that is this many points worse is chosen about a third as often
_HANDS_TRIED = 8
_DOES = {CHECK: "It costs nothing", STAND: "It lets the others hit", LAY_DOWN: "It ends the game"}
# A sound player's rates, for each total from 4 to 12.
_BETS = (0.15, 0.15, 0.15, 0.15, 0.25, 0.7, 0.9, 0.9, 0.9)
_RAISES = (0.07, 0.07, 0.07, 0.07, 0.07, 0.1, 0.3, 0.75, 0.9)
_FOLDS = (0.7, 0.6, 0.2, 0.05, 0.01, 0, 0, 0, 0)
_HITS = (0.97, 0.97, 0.97, 0.97, 0.9, 0.6, 0.1, 0.01, 0)


def casual(view: View[rules.Stakes], rng: Random) -> Move:
    total, moves = value(view.hand), view.moves()
    if HIT in moves:
        return HIT if total <= 9 else LAY_DOWN
    bluff = rng.random() < BLUFFS
    if BET in moves:
        return BET if total >= 9 or bluff else CHECK
    if RAISE in moves and (total >= 11 or bluff):
        return RAISE
    return FOLD if total <= 5 else CALL


@cache
def habit(style: str, moves: tuple[Move, ...], total: int) -> dict[Move, float]:
    """How often a player of some style makes each move."""
    at = total - rules.HAND_SIZE
    if style == "erratic":
        return dict.fromkeys(moves, 1 / len(moves))
    if moves == rules.CARD_MOVES:
        return {HIT: _HITS[at], STAND: 0.02, LAY_DOWN: 0.98 - _HITS[at]}
    bets, raises, folds = {
        "sound": (_BETS[at], _RAISES[at], _FOLDS[at]),
        "bold": (0.95, 0.85, 0.01),
        "meek": (0.05, 0.02, 0.02),
    }[style]
    if BET in moves:
        return {BET: bets, CHECK: 1 - bets}
    if RAISE in moves:
        return {RAISE: raises, FOLD: folds, CALL: 1 - raises - folds}
    return {FOLD: folds, CALL: 1 - folds}


class Expert(Coach[rules.Stakes]):
    assumes = (
        "It reads each opponent as sound, bold, meek or erratic, and their hand likewise, from "
        "their moves so far. It assumes that you play soundly after this."
    )
    effort = 6_000
    guess_effort: float = 10

    def __init__(self, view: View[rules.Stakes], rng: Random) -> None:
        super().__init__(view, rng)
        if self.game.betting:
            self.measure, self.meaning = "points", "Expected score"
        self._fits: dict[tuple[int, ...], dict[str, float]] = {}
        self._styles: dict[int, str] = {}

    @cached_property
    def _choices(self) -> dict[int, list[tuple[tuple[Move, ...], Move, int]]]:
        """For each seat and turn: the moves on offer, the one made, and the cards then held."""
        made: dict[int, list[tuple[tuple[Move, ...], Move, int]]] = {}
        held, bets = [rules.HAND_SIZE] * self.game.players, 0
        for seat, move in self.view.history:
            bets = 0 if move in (CHECK, BET) else bets
            offered = rules.CARD_MOVES if move in rules.CARD_MOVES else rules.BETTING_MOVES[bets]
            made.setdefault(seat, []).append((offered, move, held[seat]))
            bets += move in (BET, RAISE)
            held[seat] += move == HIT
        return made

    def _fit(self, seat: int, hand: Pile) -> dict[str, float]:
        """For each style, how well it and this hand explain a seat's moves."""
        key = (
            seat,
            value(hand[: rules.HAND_SIZE]),
            *[card.number for card in hand[rules.HAND_SIZE :]],
        )
        if key not in self._fits:
            choices = self._choices.get(seat, ())
            self._fits[key] = {
                style: common
                * prod(habit(style, on, value(hand[:held]))[move] for on, move, held in choices)
                for style, common in STYLES.items()
                if value(hand) < rules.BUST
            }
        return self._fits[key]

    def guess(self) -> tuple[rules.Stakes, dict[int, str]]:
        hands, stock, styles = self.now.hands, self.unseen, {self.me: "sound"}
        for seat in self._others:
            size = len(hands[seat])
            orders = [tuple(shuffled(stock, self.rng)) for _ in range(_HANDS_TRIED)]
            fits = {order: sum(self._fit(seat, order[:size]).values()) for order in orders}
            if not any(fits.values()):  # every one was bust, which a long hand usually would be
                return self._plain_guess()
            order = drawn_by(fits, self.rng)
            hands, stock = replaced(hands, seat, order[:size]), order[size:]
            styles[seat] = drawn_by(self._fit(seat, hands[seat]), self.rng)
        return self.now.but(hands=hands, stock=stock), styles

    def _plain_guess(self) -> tuple[rules.Stakes, dict[int, str]]:
        now = self.view.sample(self.rng).position
        styles = {
            seat: drawn_by(self._fit(seat, now.hands[seat]), self.rng) for seat in self._others
        }
        return now, {self.me: "sound", **styles}

    def playout(
        self, guess: tuple[rules.Stakes, dict[int, str]], move: Move, rng: Random
    ) -> Ending:
        now, self._styles = guess
        return super().playout(now, move, rng)

    def imagine(self, now: rules.Stakes, rng: Random) -> Move:
        total = value(now.hands[now.seat])
        return drawn_by(habit(self._styles[now.seat], self.game.moves(now), total), rng)

    def points(self, end: rules.Stakes) -> float:
        return end.scores[self.me]

    def merit(self, ending: Ending) -> float:
        return ending.points + _POT_WORTH * ending.chance

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        rated = super().rate(also)
        for move in rated:
            if move == FOLD or (move == HIT and self._bust_chance == 1):
                rated[move] = rated[move]._replace(value=self.now.scores[self.me], error=0)
        return rated

    def shares(self, rated: dict[Move, Rating]) -> dict[Move, float]:
        merits = {move: each.value for move, each in ratings(self.endings, self.merit).items()}
        most = max(merits.values())
        weights = {move: exp((merit - most) / MIXING) for move, merit in merits.items()}
        return {move: weight / sum(weights.values()) for move, weight in weights.items()}

    def choose(self) -> Move:
        self.endings = self._race(self.view.moves(), self.effort)
        return drawn_by(self.shares({}), self.rng)

    @cached_property
    def _bust_chance(self) -> float:
        """Counts the deals in which no other hand is bust, since such a hand would be face up."""
        numbers = Counter(card.number for card in self.unseen)
        sizes = tuple(len(self.now.hands[seat]) for seat in self._others)
        ways = {}
        for number, count in numbers.items():
            left = [numbers[each] - (each == number) for each in (1, 2, 3)]
            ways[number] = count * _safe_deals(tuple(left), sizes)
        total = value(self.view.hand)
        return sum(ways[number] for number in ways if total + number >= rules.BUST) / sum(
            ways.values()
        )

    def _busts(self) -> str:
        total = value(self.view.hand)
        count = sum(total + card.number >= rules.BUST for card in self.unseen)
        bust = f"your {total} bust"
        cards = of_unseen(count, len(self.unseen), f"makes {bust}", f"make {bust}")
        because = "no hidden hand is bust, so more of the high cards are in the stock"
        return f"{cards}.{adjusted(count / len(self.unseen), self._bust_chance, because)}"

    @cached_property
    def _ahead(self) -> tuple[float, float]:
        rivals = [seat for seat in self.now.still_in if seat != self.me]
        reader = Expert(self.view, Random(0))  # so that the hint and the odds agree
        guesses = [reader.guess()[0] for _ in range(self.guesses_for_odds)]
        mine = value(self.view.hand)
        return estimate([all(value(now.hands[seat]) <= mine for seat in rivals) for now in guesses])

    def reason(self, move: Move) -> str:
        if move == HIT:
            return self._busts()
        if move == FOLD:
            stake = counted(self.now.put_in[self.me], "point")
            return f"You give up the {stake} that you have put in."
        if move in (BET, CALL, RAISE):
            does = f"It costs {self.game.cost(self.now, move)}, with {sum(self.now.put_in)} to win"
        else:
            does = _DOES[move]
        total, often = value(self.view.hand), figure(self._ahead[0])
        return f"{does}, and your {total} is highest or equal about {often} of the time."

    def odds(self) -> Iterator[Odds]:
        if self.me in self.now.still_in:
            yield Odds("A hit makes you bust", self._bust_chance, reason=self._busts())
            judged = "Judged from how the others have played."
            yield self._sampled("No other hand is higher than yours now", self._ahead, judged)


@cache
def _safe_deals(left: tuple[int, ...], sizes: tuple[int, ...]) -> int:
    """The ways to deal hands of these sizes, none bust, from so many 1s, 2s and 3s."""
    if not sizes:
        return 1
    ways = 0
    for twos, threes in product(range(left[1] + 1), range(left[2] + 1)):
        ones = sizes[0] - twos - threes
        if 0 <= ones <= left[0] and ones + 2 * twos + 3 * threes < rules.BUST:
            rest = (left[0] - ones, left[1] - twos, left[2] - threes)
            ways += prod(map(comb, left, (ones, twos, threes))) * _safe_deals(rest, sizes[1:])
    return ways
