"""What walk-throughs' questions share, and questions on freshly dealt positions for their end."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from cardlab.bots import bot
from cardlab.cards import Card
from cardlab.engine import Move, View, pick, shuffled
from cardlab.screens.table.seats import PERSON, filled, names
from cardlab.screens.tutorial.walkthrough import AnyGame, Ask, Check, Choice, Stacked, as_choice
from cardlab.screens.tutorial.walkthrough import AnyState as AnyState
from cardlab.text.refusal import Refusal

_MOST_DEALS = 200
_MOST_CHOICES = 5
_NOTHING_TO_ASK = "No position turned up to ask about. Skip this question."


class Moment(NamedTuple):
    """A move of a fresh game, with the states on each side of it, and randomness to ask with."""

    before: AnyState
    move: Move
    after: AnyState
    rng: Random

    @property
    def now(self) -> Any:
        return self.before.position


Maker: TypeAlias = Callable[[Moment], Ask | None]  # gives a question, or None to pass it by


def from_play(name: AnyGame, *makers: Maker, **options: object) -> list[Check]:
    """For each maker, a question about some moment of a game that the casual bot has played."""

    def check(make: Maker, rng: Random) -> tuple[AnyState, Ask]:
        for _, moments in _games(name, rng, **options):
            for moment in shuffled(list(moments), rng):
                if question := make(moment):
                    return moment.before, question
        raise Refusal(_NOTHING_TO_ASK)

    return [partial(check, make) for make in makers]


def from_opening(name: AnyGame, *makers: Maker, moves: int = 0) -> list[Check]:
    """Questions after this many moves, with none to follow, for a game that is slow to play."""

    def check(make: Maker, rng: Random) -> tuple[AnyState, Ask]:
        for start, moments in _games(name, rng):
            state = [start, *(moment.after for moment in islice(moments, moves))][-1]
            if not state.over and (question := make(Moment(state, Move(), state, rng))):
                return state, question
        raise Refusal(_NOTHING_TO_ASK)

    return [partial(check, make) for make in makers]


def which_are_legal(
    text: str, tries: Callable[[View[Any]], Iterable[Choice]] | None = None
) -> Maker:
    """Pick every legal move among some `tries`, which are by default the cards in the hand."""

    def make(at: Moment) -> Ask | None:
        if at.now.player != 0:
            return None
        view, rng = at.before.view(0), at.rng
        offered = list((tries or _each_card)(view))
        legal = [each for each in offered if view.why_not(each.value) is None]
        illegal = [each for each in offered if each not in legal]
        if not legal or not illegal:
            return None
        sure = [pick(legal, rng), pick(illegal, rng)]
        rest = shuffled([each for each in offered if each not in sure], rng)
        shown = [each for each in offered if each in (*sure, *rest[: _MOST_CHOICES - 2])]
        praise = view.why_not(sure[1].value) or ""
        return pick_legal(shown, title="What is allowed?", text=text, praise=praise)

    return make


def predict(plays: Sequence[str] = (), **step: Any) -> Ask:
    """A question that shows any cards that are about to be played, and then plays them."""
    return Ask(**{"shows": plays, "then": plays, **step})


def pick_legal(
    choices: Sequence[Choice | Card | str],
    missed: str = "There is another that is allowed.",
    **step: Any,
) -> Ask:
    """Pick each legal move. A wrong pick is told its rule, and too few that one was `missed`."""
    moves = [as_choice(each).value for each in choices]
    return Ask(
        choices=choices,
        answer=lambda now, _: {move for move in moves if not now.view(0).why_not(move)},
        hint=lambda now, move: now.view(0).why_not(move) or missed,
        **step,
    )


def winner(before: AnyState, after: AnyState) -> int | None:
    """An answer: the seat that wins the game, or None if no one seat does."""
    return after.winners[0] if len(after.winners) == 1 else None


def trick_winner(before: AnyState, after: AnyState) -> Any:
    """An answer: the seat that takes the trick, or None if it is tied."""
    return after.position.last.winner


def who(players: int, answer: Callable[..., Any], nobody: str = "") -> Callable[..., Ask]:
    """Makes questions whose answer is a seat's number, or None for the choice named `nobody`."""
    seats = [Choice(name, seat) for seat, name in enumerate(seat_names(players))]
    choices = [*seats, Choice(nobody, None)] if nobody else seats
    return partial(predict, title="Who wins?", choices=choices, answer=answer)


def seat_names(players: int) -> tuple[str, ...]:
    """What a walk-through's table calls each seat: "You", then "Computer" or "Computer 2"."""
    return names(filled((PERSON,), players))


def _games(
    name: AnyGame, rng: Random, **options: object
) -> Iterator[tuple[AnyState, Iterator[Moment]]]:
    """Fresh deals, each with its moves, which are played only as they are asked for."""
    for _ in range(_MOST_DEALS):
        seed = pick(range(1_000_000), rng)
        start = Stacked(seed=seed, **options).of(name)
        yield start, _moments(start, seed, rng)


def _moments(state: AnyState, seed: int, rng: Random) -> Iterator[Moment]:
    player = bot("casual", seed)
    while not state.over:
        move = player(state.view(state.player))
        yield Moment(state, move, state := state.play(move), rng)


def _each_card(view: View[Any]) -> list[Choice]:
    return [Choice(card.label, card.name, (card,)) for card in dict.fromkeys(view.hand)]
