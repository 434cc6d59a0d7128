"""Finds the games in this folder, and any that a user registers."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import MappingProxyType
from typing import Any, TypeVar

from cardlab._wording import unknown
from cardlab.engine import Game

G = TypeVar("G", bound=type[Game[Any]])

# The order to learn them in. A game that is not named here comes after these.
_EASIEST_FIRST = (
    *("cubic-battle", "top-that", "triads", "alpha-bet", "alpha-bet-solitaire", "words"),
    *("crossword-solitaire", "five-jacks", "rummage", "bludgeon"),
    *("short-zoot-suit", "of-whats-left", "hipparchus", "pass-pass"),
)


def _built_in() -> Iterator[Game[Any]]:
    for file in iter_modules([str(Path(__file__).parent)]):
        if not file.name.startswith("_"):
            module = import_module(f"cardlab.games.{file.name}")
            for value in vars(module).values():
                own = isinstance(value, type) and value.__module__ == module.__name__
                if own and issubclass(value, Game):
                    yield value()


_found = {each.name: each for each in _built_in()}
BUILT_IN = {name: _found[name] for name in _EASIEST_FIRST if name in _found} | _found
_games = dict(BUILT_IN)
GAMES: Mapping[str, Game[Any]] = MappingProxyType(_games)


def register(rules: G) -> G:
    """Add a game of your own, so that it can be found by name and its saved games opened.

    Write `@register` above its class. Registering it again replaces it.
    """
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise TypeError("Register the game's class: write @register on the line above it.")
    if rules.name in _found:
        raise ValueError(f'"{rules.name}" is one of cardlab\'s games. Give yours another name.')
    _games[rules.name] = rules()
    return rules


def game(name: str | Game[Any] | type[Game[Any]], /, **options: object) -> Game[Any]:
    """A game by its name or title, with any options.

    >>> game("cubic-battle", order="suit")
    game('cubic-battle', order=order('suit'))
    """
    if isinstance(name, type) and issubclass(name, Game):
        return name(**options)
    if isinstance(name, Game):
        return name.with_options(**options)
    for each in _games.values():
        if _letters(name) in (_letters(each.name), _letters(each.title)):
            return each.with_options(**options)
    raise ValueError(unknown("game", name, _games))


def _letters(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name)).casefold()
