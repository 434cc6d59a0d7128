"""Matches between bots."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any

from cardlab.bots._named import Bot, NamedBot, bot
from cardlab.bots.asking import BotError, ask, bot_name
from cardlab.bots.match_results import Finish, Match, Record
from cardlab.engine import Game, State, Turn, pick
from cardlab.engine.dealer import fresh_seed
from cardlab.engine.faults import RulesError, blamed, check_state
from cardlab.engine.limits import LONGEST_GAME
from cardlab.engine.registry import changes, part_of
from cardlab.engine.registry import game as find_game
from cardlab.engine.state import as_seen
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.estimates import progress_bar

DEAL_NUMBERS = range(1, 1_000_000_000)
_TRIAL_GAMES = 3


def match(
    game: str | Game[Any] | type[Game[Any]],
    players: Iterable[str | Bot],
    games: int = 200,
    seed: int | None = None,
    *,
    progress: bool = True,
    rotate: bool = True,
) -> Match:
    """Play bots against each other, each given by name or as a function from a view to a move.

    Each deal is played once with the bots in each rotation of the seats, so luck evens out.
    With `rotate=False` they keep their seats, and every game is a new deal, which shows what a seat
    is worth. The last bot fills any seats left over. In a game for one, each bot plays every
    deal alone.

    >>> result = match("cubic-battle", ["casual", "random"], games=100, seed=1)
    >>> result[0].wins > result[0].losses
    True
    """
    rules = find_game(game)
    if not isinstance(games, int) or games < 1:
        raise Refusal(f"games is how many to play, such as 200, not {games!r}.")
    seed = fresh_seed() if seed is None else seed
    bots = seated(players, rules, seed)
    deals = Random(seed)
    finishes: list[list[Finish]] = [[] for _ in bots]
    with checked(rules, bots), progress_bar(games, "games", progress) as bar:
        for number in range(games):
            shift = number % rules.players if rotate else 0
            if shift == 0:
                start = rules.deal(pick(DEAL_NUMBERS, deals))
            for first in range(0, len(bots), rules.players):
                entrants = [first + (seat - shift) % rules.players for seat in range(rules.players)]
                end = played_out(start, [bots[each] for each in entrants])
                for seat, each in enumerate(entrants):
                    finishes[each].append(Finish.of(end, seat))
            bar.update()
    records = [Record(bot_name(each), tuple(own)) for each, own in zip(bots, finishes, strict=True)]
    return Match(rules, seed, tuple(records))


@contextmanager
def checked(rules: Game[Any], bots: list[Bot]) -> Iterator[None]:
    """For playing in: a fault in a bot, or in someone's rules, is reported as theirs."""
    try:
        if any(_searches(each, rules) for each in bots):
            _check_that_it_ends(rules)
        yield
    except BotError:
        raise
    except Exception as error:
        raise blamed(error)  # noqa: B904


def seated(players: Iterable[str | Bot], rules: Game[Any], seed: int) -> list[Bot]:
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


def played_out(state: State[Any], bots: list[Bot]) -> State[Any]:
    # Each seat's history is added to, as building it afresh for every view slows a long game.
    turns: list[Turn] = []
    seen: list[tuple[Turn, ...]] = [()] * len(bots)
    check_state(state)
    while (seat := state.player) is not None:
        if len(turns) == LONGEST_GAME:
            raise _endless(state, "these bots")
        seen[seat] += as_seen(state.game, turns[len(seen[seat]) :], seat)
        answer = partial(bots[seat], state._view(seat, seen[seat]))
        turns.append(Turn(seat, ask(bots[seat], state, answer)))
        state = state.play(turns[-1].move)
        check_state(state)
    return state


def _searches(player: Bot, rules: Game[Any]) -> bool:
    """Whether a bot imagines whole games, and so would take minutes to reach the limit."""
    if not isinstance(player, NamedBot) or player.name == "random":
        return False
    part: Any = player.name
    return part_of(rules, part) is None or bool(changes(rules, part))


def _check_that_it_ends(rules: Game[Any]) -> None:
    for seed in range(_TRIAL_GAMES):
        state, rng = rules.deal(seed), Random(seed)
        for _ in range(LONGEST_GAME):
            check_state(state)
            if state.over:
                return
            state = state.play(pick(state.moves(), rng))
    raise _endless(state, "random play")


def _endless(state: State[Any], players: str) -> RulesError:
    return RulesError(
        f"With {players}, deal number {state.seed} of {state.game.title} had not ended after "
        f"{LONGEST_GAME:,} moves, which is the limit. Make sure that "
        f"{type(state.game).__name__}.play sets player=None in the end, whatever the players do."
    )
