"""Matches between bots."""

from collections.abc import Iterable
from random import Random
from typing import Any

from cardlab.bots._named import Bot, bot
from cardlab.bots.asking import ask, bot_name
from cardlab.bots.match_results import Finish, Match, Record
from cardlab.engine import Game, State, pick
from cardlab.engine.dealer import fresh_seed
from cardlab.engine.registry import game as find_game
from cardlab.ui.estimates import progress_bar
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import counted

_DEAL_NUMBERS = range(1, 1_000_000_000)


def match(
    game: str | Game[Any] | type[Game[Any]],
    players: Iterable[str | Bot],
    games: int = 200,
    seed: int | None = None,
    *,
    progress: bool = True,
) -> Match:
    """Play bots against each other, each given by name or as a function from a view to a move.

    Each deal is played once with the bots in each rotation of the seats, so luck evens out.
    The last bot fills any seats left over. In a game for one, each bot plays every deal alone.

    >>> result = match("cubic-battle", ["casual", "random"], games=100, seed=1)
    >>> result[0].wins > result[0].losses
    True
    """
    rules = find_game(game)
    if not isinstance(games, int) or games < 1:
        raise Refusal(f"games is how many to play, such as 200, not {games!r}.")
    seed = fresh_seed() if seed is None else seed
    bots = _seated(players, rules, seed)
    finishes: list[list[Finish]] = [[] for _ in bots]
    deals = Random(seed)
    with progress_bar(games, "games", progress) as bar:
        for number in range(games):
            shift = number % rules.players
            if shift == 0:
                start = rules.deal(pick(_DEAL_NUMBERS, deals))
            for first in range(0, len(bots), rules.players):
                entrants = [first + (seat - shift) % rules.players for seat in range(rules.players)]
                end = _played_out(start, [bots[each] for each in entrants])
                for seat, each in enumerate(entrants):
                    finishes[each].append(Finish.of(end, seat))
            bar.update()
    records = [Record(bot_name(each), tuple(own)) for each, own in zip(bots, finishes, strict=True)]
    return Match(rules, seed, tuple(records))


def _seated(players: Iterable[str | Bot], rules: Game[Any], seed: int) -> list[Bot]:
    given = [] if isinstance(players, str) or not isinstance(players, Iterable) else list(players)
    if not given:
        raise Refusal('List the bots that play, as in match(game, ["casual", my_function]).')
    if len(given) > rules.players > 1:
        more = " Choose the game with players=, or" if "players" in rules.offers else " So"
        raise Refusal(
            f"{rules.title} has {counted(rules.players, 'seat')} here, too few for "
            f"{len(given)} bots.{more} list fewer bots."
        )
    given += given[-1:] * (rules.players - len(given))
    return [each if callable(each) else bot(each, f"{seed}/{n}") for n, each in enumerate(given)]


def _played_out(state: State[Any], bots: list[Bot]) -> State[Any]:
    while (seat := state.player) is not None:
        state = state.play(ask(bots[seat], state))
    return state
