"""The expert bluffs and challenges just often enough that nobody can gain by reading it.

Those rates come from solving a slightly simpler game, in which a claimed card is turned up once
it has been accepted. They then lean against whatever habit this opponent seems to have.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from math import comb, perm, prod, sqrt
from random import Random
from typing import NamedTuple

from cardlab.bots import Coach, Odds
from cardlab.bots.advice import figure
from cardlab.bots.reasoning import adjusted, drawn_by, of_unseen
from cardlab.bots.search import Rating
from cardlab.engine import Move, View
from cardlab.games.five_jacks import rules
from cardlab.games.five_jacks.rules import ACCEPT, CHALLENGE, CLAIM, DISCARD, SHOW, Claims, is_jack
from cardlab.text.wording import counted
from cardlab.ui.estimates import Z

TIPS = (
    "Claim every real Jack, and show the fifth.",
    "Bluff now and then, but never when the discards would prove you wrong.",
    "Challenge if you have seen all nine Jacks.",
    "Only one card in three is a Jack. The more often they claim, the more often you challenge.",
)
BLUFFS = 0.2  # how often it claims a card that is no Jack
DOUBTS = (0.05, 0.2, 0.55, 0.9)  # how often it challenges, by their claims beyond a fair share
# How often an opponent might bluff or challenge, and how likely each rate is before we see any.
BLUFFING = {0.02: 0.2, 0.15: 0.3, 0.3: 0.25, 0.55: 0.15, 0.97: 0.1}
CHALLENGING = {  # our first, second, third and fourth claim
    (0.02, 0.02, 0.02, 0.02): 0.1,
    (0.15, 0.15, 0.15, 0.15): 0.15,
    (0.3, 0.3, 0.3, 0.3): 0.15,
    (0.55, 0.55, 0.55, 0.55): 0.1,
    (0.98, 0.98, 0.98, 0.98): 0.1,
    (0.05, 0.2, 0.5, 0.8): 0.15,
    (0.02, 0.98, 0.98, 0.98): 0.08,
    (0.02, 0.02, 0.98, 0.98): 0.08,
    (0.02, 0.02, 0.02, 0.98): 0.09,
}
LEAN = 3  # how far a gain in the chance of winning moves a rate from its unreadable value
_LEAST_MARGIN = 0.02  # the simpler game is never quite this one


def casual(view: View[Claims], rng: Random) -> Move:
    moves, now = view.moves(), view.position
    if now.answering:
        return CHALLENGE if rng.random() < _doubt(view) else ACCEPT
    if CLAIM not in moves:
        return SHOW if SHOW in moves else DISCARD
    believable = any(map(is_jack, (*view.unseen, *now.claimed[now.seat])))
    bluff = believable and rng.random() < BLUFFS
    return CLAIM if is_jack(view.hand[0]) or bluff else DISCARD


def _doubt(view: View[Claims]) -> float:
    if not any(map(is_jack, view.unseen)):
        return 1
    theirs = [move for seat, move in view.history if seat != view.seat]
    claims, discards = theirs.count(CLAIM), theirs.count(DISCARD)
    beyond_fair = claims - (claims + discards) / 3
    return DOUBTS[max(0, round(beyond_fair))]


class Turn(NamedTuple):
    """A turn of the simpler game, solved. Chances are those of the player whose turn it is."""

    chance: float
    bluffs: float = 0
    challenged: float = 0


@cache
def solved(mine: int, theirs: int, cards: int, jacks: int) -> Turn:
    """`mine` and `theirs` count claims. The stock has `cards`, of which `jacks` are Jacks."""
    if not jacks:
        return Turn(0.5, challenged=1)
    jack = jacks / cards
    discarded = 1 - solved(theirs, mine, cards - 1, min(jacks, cards - 1)).chance
    if mine == rules.MOST_CLAIMS:
        return Turn(jack + (1 - jack) * discarded)
    honest = 1 - solved(theirs, mine + 1, cards - 1, jacks - 1).chance
    if jacks == cards:
        return Turn(honest)
    bluffed = 1 - solved(theirs, mine + 1, cards - 1, jacks).chance
    if bluffed <= discarded:
        return Turn(jack * honest + (1 - jack) * discarded)
    # Each rate makes the other player's two choices equally good.
    bluffs = jack * (1 - honest) / ((1 - jack) * bluffed)
    if bluffs >= 1:
        return Turn(jack * honest + (1 - jack) * bluffed, bluffs=1)
    challenged = 1 - discarded / bluffed
    chance = jack * (challenged + (1 - challenged) * honest) + (1 - jack) * discarded
    return Turn(chance, bluffs, challenged)


class Story(NamedTuple):
    """One account of the opponent."""

    bluffs: float
    challenges: float
    earlier_jacks: int  # among the claims that have been accepted


class Expert(Coach[Claims]):
    assumes = (
        "It judges how often they bluff and challenge from this game so far. The margin allows "
        "for any one habit being twice as likely. After this move it assumes sound play by both."
    )

    @cached_property
    def _jacks(self) -> int:
        return sum(map(is_jack, self.unseen))

    @cached_property
    def _accepted(self) -> tuple[int, int]:
        """How many claims have been accepted from us, and from them."""
        seats = [seat for seat, move in self.view.history if move == ACCEPT]
        return seats.count(1 - self.me), seats.count(self.me)

    @property
    def _doubted(self) -> bool:
        return self.now.answering and self.now.player == self.me

    @cached_property
    def _stories(self) -> dict[Story, float]:
        """Bayes' rule: how likely each story is, given all that the opponent has done."""
        cards, claims, unbluffed = iter(self.now.discards), 0, 0
        for seat, move in self.view.history:
            claims += seat != self.me and move == CLAIM
            if move == DISCARD and not is_jack(next(cards)):
                unbluffed += seat != self.me and claims < rules.MOST_CLAIMS
        mine, theirs = self._accepted
        jacks, others = self._jacks, len(self.unseen) - self._jacks
        weights: dict[Story, float] = {}
        for real in range(theirs + 1):
            deals = comb(theirs, real) * perm(jacks, real) * perm(others, theirs - real)
            for bluffs, prior in BLUFFING.items():
                weight = deals * prior * bluffs ** (theirs - real) * (1 - bluffs) ** unbluffed
                if self._doubted:
                    weight *= jacks - real + bluffs * (others - theirs + real)
                for doubts, also in CHALLENGING.items() if weight else ():
                    let_pass = prod(1 - doubt for doubt in doubts[:mine])
                    story = Story(bluffs, doubts[min(mine, rules.MOST_CLAIMS - 1)], real)
                    weights[story] = weights.get(story, 0) + weight * also * let_pass
        total = sum(weights.values())
        return {story: weight / total for story, weight in weights.items()}

    def _stock(self, story: Story) -> tuple[int, int]:
        """The unseen cards apart from their accepted claims, and the Jacks among those."""
        return len(self.unseen) - self._accepted[1], self._jacks - story.earlier_jacks

    def _real(self, story: Story) -> float:
        cards, jacks = self._stock(story)
        return jacks / (jacks + story.bluffs * (cards - jacks))

    def _chance(self, move: Move, story: Story) -> float:
        (mine, theirs), (cards, jacks) = self._accepted, self._stock(story)
        if move == SHOW:
            return 1
        if move == DISCARD:
            return 1 - solved(theirs, mine, cards, jacks).chance
        if move == CLAIM:
            accepted = 1 - solved(theirs, mine + 1, cards, jacks).chance
            return story.challenges * is_jack(self.view.hand[0]) + (1 - story.challenges) * accepted
        real = self._real(story)
        if move == CHALLENGE:
            return 1 - real
        after = [
            solved(mine, theirs + 1, cards - 1, min(max(n, 0), cards - 1))
            for n in (jacks - 1, jacks)
        ]
        return real * after[0].chance + (1 - real) * after[1].chance

    def _over_stories(self, values: list[float]) -> tuple[float, float]:
        """The mean of a value for each story, and how far it might be out.

        Not knowing which story is true is part of the chance, as not knowing a card is. What may
        be out is each habit's weight, so the margin is the most that doubling one would change.
        """
        weighted = list(zip(self._stories.items(), values, strict=True))
        mean = sum(weight * value for (_, weight), value in weighted)
        habits = defaultdict[tuple[str, float], list[tuple[float, float]]](list)
        for (story, weight), value in weighted:
            habits["bluffs", story.bluffs].append((weight, value - mean))
            habits["challenges", story.challenges].append((weight, value - mean))
        shifts = [
            abs(sum(weight * gap for weight, gap in own)) / (1 + sum(weight for weight, _ in own))
            for own in habits.values()
        ]
        return mean, max(_LEAST_MARGIN, *shifts)

    def _range(self, values: list[float]) -> float:
        """How far a value differs between stories. A move is poor only if it is so in most."""
        mean, _ = self._over_stories(values)
        weighted = zip(self._stories.values(), values, strict=True)
        spread = sqrt(sum(weight * (value - mean) ** 2 for weight, value in weighted))
        return max(Z * spread, _LEAST_MARGIN)

    def rate(self, also: list[Move]) -> dict[Move, Rating]:
        moves = self.view.moves()[::-1]
        chances = {move: [self._chance(move, story) for story in self._stories] for move in moves}
        gaps = [a - b for a, b in zip(chances[moves[0]], chances[moves[-1]], strict=True)]
        always_one_way = min(gaps) > 0 or max(gaps) < 0
        gap_error = 0 if always_one_way else self._range(gaps)
        rated = {move: Rating(*self._over_stories(chances[move]), gap_error) for move in moves}
        for move in moves:
            if move == SHOW or (move == CHALLENGE and not self._jacks):
                rated[move] = Rating(1)
        return rated

    def shares(self, rated: dict[Move, Rating]) -> dict[Move, float]:
        if len(rated) == 1:
            return {}
        meek, bold = (ACCEPT, CHALLENGE) if self._doubted else self.view.moves()
        if not self._doubted and is_jack(self.view.hand[0]):
            return {bold: 1, meek: 0}
        (mine, theirs), sound = self._accepted, 0.0
        for story, weight in self._stories.items():
            cards, jacks = self._stock(story)
            if self._doubted:
                sound += weight * solved(theirs, mine, cards, jacks).challenged
            else:
                sound += weight * solved(mine, theirs, cards + 1, jacks).bluffs
        share = min(max(sound + LEAN * (rated[bold].value - rated[meek].value), 0), 1)
        return {bold: share, meek: 1 - share}

    def choose(self) -> Move:
        return drawn_by(self.shares(self.rate([])), self.rng)

    def _unseen_jacks(self) -> str:
        return of_unseen(self._jacks, len(self.unseen), "is a Jack", "are Jacks")

    def reason(self, move: Move) -> str:
        mine, theirs = self._accepted
        if move == CHALLENGE:
            real = figure(self._over_stories([self._real(story) for story in self._stories])[0])
            return f"{self._unseen_jacks()}, and this claim seems about {real} likely to be real."
        if move == ACCEPT:
            return (
                f"The game goes on, with your {counted(mine, 'claim')} against their {theirs + 1}."
            )
        if move == SHOW:
            return "It is a real Jack after four claims, so it wins the game."
        if is_jack(self.view.hand[0]):
            return (
                "It is a real Jack, so a challenge would win you the game."
                if move == CLAIM
                else "It wastes a real Jack."
            )
        if move == DISCARD:
            return f"It risks nothing, and leaves you {counted(mine, 'claim')} to their {theirs}."
        doubts = figure(self._over_stories([story.challenges for story in self._stories])[0])
        return f"This bluff loses the game if they challenge, which seems about {doubts} likely."

    def odds(self) -> Iterator[Odds]:
        if self._doubted:
            event, chances = "That claim is a real Jack", list(map(self._real, self._stories))
            because = "they chose to claim it, and do not always bluff"
        elif self.now.stock:
            stocks = map(self._stock, self._stories)
            event, chances = "The next card is a Jack", [j / max(n, 1) for n, j in stocks]
            because = "the cards that they have claimed are out of the stock, and may be Jacks"
        else:
            return
        sure = min(chances) == max(chances)
        chance, error = (chances[0], 0) if sure else self._over_stories(chances)
        more = adjusted(self._jacks / len(self.unseen), chance, because)
        doubt = "" if sure else " The margin is doubt about which habits are common."
        yield Odds(event, chance, error, f"{self._unseen_jacks()}.{more}{doubt}")
