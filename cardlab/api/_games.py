"""Playing a game, learning it, and counting what happens in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from cardlab.engine import Game, State
from cardlab.engine.registry import built_in
from cardlab.games import game as find_game
from cardlab.lessons.hosting import show
from cardlab.screens.table.viewers import FREE_PLAY, Features
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

if TYPE_CHECKING:
    from cardlab.bots.puzzles.stored import Puzzles
    from cardlab.screens.table.seats import Sitter
    from cardlab.screens.tallies.tally import Tally
    from cardlab.screens.tutorial.walkthrough import AnyGame, Walkthrough

_EVERYTHING = replace(FREE_PLAY, sharing=True, ladder=True)
_EXTRAS = ("hints", "odds", "review", "undo")


def play(
    game: str | Game[Any] | type[Game[Any]] | State[Any] = "cubic-battle",
    /,
    *,
    seats: Iterable[Sitter] | None = None,
    seed: int | None = None,
    pace: float = 1,
    extras: Iterable[str] | None = None,
    tally: Tally | None = None,
    against: str | None = None,
    **options: object,
) -> Any:
    """A table for a game, given by name, as a game, or as a state to carry on from.

    `seats` lists who plays: "person", a bot's name, or any function from a view to a move.
    `against` is the bot that plays every other seat at first. The usual one is "casual".
    `seed` is the deal number. `pace` multiplies the computer's pauses, so 0 leaves them out.
    `extras` makes a plain table for a lesson, with the rules and only those named of "hints",
    "odds", "review" and "undo". A `tally` is filled in as the games are played.
    Any other keyword is one of the game's options.
    """
    from cardlab.bots import BOTS
    from cardlab.screens.table.table import Table
    from cardlab.screens.tallies.tally import Tally
    from cardlab.screens.tallies.tallying import TallyingTable

    if not isinstance(pace, int | float) or not 0 <= pace <= 100:
        raise Refusal(f"pace is a number from 0 (no pauses) to 100, not {pace!r}. Usual is 1.")
    if _is_an_option(game, "extras", extras):
        options["extras"], extras = extras, None
    if _is_an_option(game, "tally", tally):
        options["tally"], tally = tally, None
    if _is_an_option(game, "against", against):
        options["against"], against = against, None
    if not (against is None or against in BOTS):
        raise Refusal(unknown("bot", against, BOTS))
    if not (tally is None or isinstance(tally, Tally)):
        raise Refusal("Give tally= a cl.Tally, which says what to count.")
    features = _EVERYTHING if extras is None else _plain(extras)
    kind = Table if tally is None else partial(TallyingTable, tally)
    table = partial(kind, features=features, against=against)
    about: dict[str, Any] = {"kind": "play", "id": tally and tally._id}
    if isinstance(game, State):
        if options or seed is not None:
            raise Refusal("A state is dealt already, so it takes no seed or options.")
        set_out = partial(table, game, seats, pace, any_deal=False)
        return show(set_out, title=game.game.title, **about)
    rules = find_game(game, **options)
    if isinstance(seats, list | tuple) and "players" in rules.offers and "players" not in options:
        rules = rules.with_options(players=len(seats))

    any_deal = seed is None

    def make(seed: int | None = seed) -> Table:
        return table(rules.deal(seed), seats, pace, any_deal=any_deal)

    return show(make, title=rules.title, takes_seed=any_deal, **about)


def _is_an_option(game: Any, name: str, given: object) -> bool:
    """A game of one's own may have had an option of this name before tables did, and keeps it."""
    return given is not None and not isinstance(game, State) and name in find_game(game).offers


def _plain(extras: Iterable[str]) -> Features:

    named = [extras] if isinstance(extras, str) else list(extras)
    for name in named:
        if name not in _EXTRAS:
            raise Refusal(unknown("extra", name, _EXTRAS))
    return Features(rules=True, play_again=True, **dict.fromkeys(named, True))


def rules(game: str | Game[Any] | type[Game[Any]]) -> Any:
    """A game's rules on one page, with a button that prints them."""
    from cardlab.screens.table.footer import RulesSheet

    return show(partial(RulesSheet, find_game(game)), kind="rules")


def tutorial(
    name: AnyGame | Walkthrough | None = "cube", *, seed: int | None = None, pace: float = 1
) -> Any:
    """Learn a game's rules by playing it, or learn the cube deck with `tutorial("cube")`.

    `seed` fixes the closing questions and game. `pace` multiplies the computer's pauses.
    It also takes a `Walkthrough`. With None, it offers that of another package's game, if the
    link to the app's play page names one.
    """
    from cardlab.api.linked_tutorial import LinkedTutorial
    from cardlab.games.walkthroughs import walkthrough
    from cardlab.screens.tutorial.tutorial import Tutorial

    steps = None if name is None else walkthrough(name)
    make = LinkedTutorial if steps is None else partial(Tutorial, steps)
    title = (steps.title or find_game(steps.game).title) if steps else ""
    return show(
        lambda seed=seed: make(seed, pace), kind="tutorial", title=title, takes_seed=seed is None
    )


def puzzle(
    game: AnyGame | Puzzles | None = None, *, level: str = "", number: int | None = None
) -> Any:
    """What is the best move here? Today's puzzle for a game, with more to follow.

    With no game, cardlab's games take turns by the day. `level` is "easy", "medium" or "hard".
    A `number` fixes one puzzle of a game, from 1, the easiest.
    """
    from cardlab.bots.puzzles.stored import LEVELS, Puzzles, stored
    from cardlab.screens.puzzle import PuzzleScreen

    if game is None:
        games = [found for each in built_in().values() if (found := stored(each))]
    elif found := game if isinstance(game, Puzzles) else stored(find_game(game)):
        games = [found]
    else:
        title = find_game(game).title  # type: ignore[arg-type]
        raise Refusal(f"{title} has no puzzles. For a game of your own, use cl.make_puzzles.")
    if level and level not in LEVELS:
        raise Refusal(unknown("level", level, LEVELS))
    most = len(games[0].puzzles)
    if number is not None and (game is None or level):
        raise Refusal('A number goes with a game, and no level: cl.puzzle("top-that", number=3).')
    if number is not None and not (isinstance(number, int) and 1 <= number <= most):
        raise Refusal(f"There is no puzzle {number!r}. They go from 1 to {most}.")
    title = "" if game is None else f"{games[0].game.title} {number or level}".strip()
    return show(partial(PuzzleScreen, games, level, number or 0), kind="puzzle", title=title)


def make_puzzles(
    game: AnyGame, count: int = 30, *, deals: int = 300, budget: int = 5_000
) -> Puzzles:
    """Find puzzles for a game of your own. Give them to `cl.puzzle`, or `.save()` them.

    It plays up to `deals` games, and gives up on a position after trying `budget` moves.
    """
    from cardlab.bots.puzzles.finding import find

    return find(find_game(game), count, deals, budget)


def tally(counted: Tally, *, luck: bool = False) -> Any:
    """The counts from this page's `cl.play(..., tally=counted)`, with their shares or their mean.

    With `luck`, a tally of two rows also says how far apart luck alone can put their shares.
    In a live class, the whole room's counts are shown too.
    """
    from cardlab.screens.tallies.tally import Tally
    from cardlab.screens.tallies.tallying import TallyReport

    if not isinstance(counted, Tally):
        raise TypeError("Give the cl.Tally that this page gave to cl.play(..., tally=).")
    make = partial(TallyReport, counted, luck)
    return show(make, kind="tally", title=counted.title, follows=counted._id)


def print_deck() -> Any:
    """Buttons that download the cube deck as a PDF to print and cut out, for A4 or Letter paper."""
    from cardlab.screens.printing.print_deck import PrintDeck

    return show(PrintDeck, kind="print_deck")
