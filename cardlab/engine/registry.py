"""Every game by name, with the parts that go with it. Nothing is imported until it is used."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, Literal, TypeAlias, TypeVar

from cardlab.engine._game import Game
from cardlab.ui.refusal import Refusal
from cardlab.ui.wording import unknown

G = TypeVar("G", bound=type[Game[Any]])
Part: TypeAlias = Literal["layout", "walkthrough", "casual", "tips", "expert"]
ENTRY_POINTS = "cardlab.games"

_registered: dict[str, Game[Any]] = {}
_parts: dict[type, dict[str, Any]] = {}
_shipped: dict[str, str] = {}  # for each of our games, the module that registers it


def register(
    rules: G,
    *,
    layout: object = None,
    walkthrough: object = None,
    casual: object = None,
    tips: object = None,
    expert: object = None,
) -> G:
    """Add a game, so that it is found by name and its saved games open.

    Every part is optional: a `Layout` class, a `Walkthrough`, a function `casual(view, rng)` that
    chooses a move, the `tips` that put it into words, and a `Coach` class. Give a part as
    "module:name" to have it imported only when it is needed. A subclass inherits all but the
    walk-through. With no parts, write `@register` above the class. Registering again replaces it.
    """
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise TypeError("Register the game's class: write @register on the line above it.")
    if rules.name in _shipped and not rules.__module__.startswith(f"{_shipped[rules.name]}."):
        raise Refusal(f'"{rules.name}" is one of cardlab\'s games. Give yours another name.')
    given = {"layout": layout, "walkthrough": walkthrough, "casual": casual, "tips": tips}
    given["expert"] = expert
    _registered[rules.name] = rules()
    _parts[rules] = {name: part for name, part in given.items() if part is not None}
    return rules


def ship(name: str, module: str) -> None:
    """Name one of cardlab's own games, as an entry point names another package's."""
    _shipped[name] = module


def part_of(rules: Game[Any], part: Part, *, inherited: bool = True) -> Any:
    """What was registered for a game, or else for the nearest game that it extends, or None."""
    for kind in type(rules).__mro__[: None if inherited else 1]:
        found = _parts.get(kind, {}).get(part)
        if isinstance(found, str):
            found = _parts[kind][part] = resolve_name(found)
        if found is not None:
            return found
    return None


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {point.name: point.module for point in entry_points(group=ENTRY_POINTS)}


class _Games(Mapping[str, Game[Any]]):
    def __getitem__(self, name: str) -> Game[Any]:
        if name not in _registered:
            import_module(_shipped.get(name) or _installed()[name])
        return _registered[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**_shipped, **_installed(), **_registered})

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __repr__(self) -> str:
        return repr(dict(self))


GAMES: Mapping[str, Game[Any]] = _Games()


def built_in() -> dict[str, Game[Any]]:
    """cardlab's own games, in the order to learn them."""
    return {name: GAMES[name] for name in _shipped}


def game(name: str | Game[Any] | type[Game[Any]], /, **options: object) -> Game[Any]:
    """A game by its name or title, with any options.

    >>> game("cubic-battle", order="suit")
    game('cubic-battle', order=order('suit'))
    """
    if isinstance(name, type) and issubclass(name, Game):
        return name(**options)
    if isinstance(name, Game):
        return name.with_options(**options)
    return _named(str(name)).with_options(**options)


def _named(name: str) -> Game[Any]:
    with suppress(KeyError):
        return GAMES[name]
    for each in GAMES.values():
        if _letters(name) in (_letters(each.name), _letters(each.title)):
            return each
    raise Refusal(unknown("game", name, GAMES))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
