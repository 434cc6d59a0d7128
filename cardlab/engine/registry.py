"""Every game by name, with the parts that go with it. Nothing is imported until it is used."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from inspect import signature
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from cardlab.engine._game import Game
from cardlab.text.refusal import Refusal
from cardlab.text.wording import unknown

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

G = TypeVar("G", bound=type[Game[Any]])
Part: TypeAlias = Literal["layout", "walkthrough", "casual", "tips", "expert"]
ENTRY_POINTS = "cardlab.games"
_ADDRESS = re.compile(r"[\w.]+:[\w.]+")

_log = logging.getLogger(__name__)
_registered: dict[str, Game[Any]] = {}
_parts: dict[type, dict[Part, Any]] = {}
_shipped: dict[str, str] = {}  # for each of our games, the module that registers it
_broken: dict[str, str] = {}  # for each entry point that gave no game, the reason
_WORDS_ONLY = {"name", "title", "summary", "teaches", "minutes", "credit", "rules", "refusal"}
_BOOKKEEPING = {"offers", "_abc_impl"}
_noted: set[tuple[type, str]] = set()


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

    Every part is optional: a `Layout` class, a `Walkthrough`, a bot `casual(view)` or
    `casual(view, rng)`, the `tips` that put it into words, and a `Coach` class. Give a part as
    "module:name" to have it imported only when it is needed. A subclass inherits all but the
    walk-through. With no parts, write `@register` above the class. Registering again replaces it.
    """
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise TypeError("Register the game's class: write @register on the line above it.")
    if rules.name in _shipped and rules.__module__ != _shipped[rules.name]:
        raise Refusal(f'"{rules.name}" is one of cardlab\'s games. Give yours another name.')
    given: dict[Part, object] = {"layout": layout, "walkthrough": walkthrough, "casual": casual}
    given |= {"tips": tips, "expert": expert}
    parts = {
        name: part if isinstance(part, str) and _ADDRESS.fullmatch(part) else _checked(name, part)
        for name, part in given.items()
        if part is not None
    }
    _registered[rules.name], _parts[rules] = rules(), parts
    return rules


def _checked(name: Part, part: Any) -> Any:
    """The classes of the parts live higher up, so each is known by a member."""
    is_class = isinstance(part, type)
    match name:
        case "layout":
            fits = is_class and hasattr(part, "style_sheet")
            wanted = "a class that extends cl.Layout, with no brackets after its name"
        case "expert":
            fits = is_class and hasattr(part, "playout")
            wanted = "a class that extends cl.Coach, with no brackets after its name"
        case "walkthrough":
            fits = not is_class and hasattr(part, "steps")
            wanted = "a cl.Walkthrough(...)"
        case "casual":
            fits = callable(part) and not is_class and (_takes(part, 1) or _takes(part, 2))
            wanted = "a function that takes a view, or a view and rng, and returns a move"
        case "tips":
            fits = isinstance(part, list | tuple) and all(isinstance(tip, str) for tip in part)
            wanted = "a list of sentences"
    if not fits:
        raise TypeError(f'{name}= takes {wanted}, or its "module:name". It got {part!r}.')
    return part


def _takes(function: Any, arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True


def ship(name: str, module: str) -> None:
    """Name one of cardlab's own games, as an entry point names another package's."""
    _shipped[name] = module


@contextmanager
def found_by_name(rules: Game[Any]) -> Iterator[None]:
    """For a while, a game's name means this game, whether or not it is registered."""
    earlier = _registered.get(rules.name)
    _registered[rules.name] = type(rules)()
    try:
        yield
    finally:
        if earlier is None:
            del _registered[rules.name]
        else:
            _registered[rules.name] = earlier


def owners_of(rules: Game[Any], part: Part) -> list[type[Game[Any]]]:
    """Which of a game's class and those that it extends have such a part, nearest first."""
    return [kind for kind in type(rules).__mro__ if part in _parts.get(kind, ())]


def own_part(kind: type[Game[Any]], part: Part) -> Any:
    """What was registered for this very class, or None."""
    found = _parts.get(kind, {}).get(part)
    if isinstance(found, str):
        found = _parts[kind][part] = _checked(part, resolve_name(found))
    return found


def part_of(rules: Game[Any], part: Part) -> Any:
    """What was registered for a game, or else for the nearest game that it extends, or None."""
    owners = owners_of(rules, part)
    return own_part(owners[0], part) if owners else None


def changes(rules: Game[Any], part: Part) -> set[str]:
    """The rules that a subclass overrides, of those that its inherited part was written for."""
    owners = owners_of(rules, part)
    if not owners or (owner := owners[0]) is type(rules):
        return set()
    added = [kind for kind in type(rules).__mro__ if kind not in owner.__mro__]
    names = {name for kind in added for name in vars(kind)} - _WORDS_ONLY - _BOOKKEEPING
    return {
        name
        for name in names
        if hasattr(owner, name) and not name.startswith("__")
        if not (name in owner.offers and getattr(rules, name) in owner.offers[name].choices)
    }


def note_fallback(rules: Game[Any], what: str, error: Exception | None = None) -> None:
    """Log that an inherited part was set aside: once, as it may happen on every move."""
    if (type(rules), what) not in _noted:
        _noted.add((type(rules), what))
        message = "The inherited %s does not suit %s, so the general one is used."
        _log.log(
            logging.WARNING if error else logging.INFO, message, what, rules.title, exc_info=error
        )


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {point.name: point for point in entry_points(group=ENTRY_POINTS)}


def _plug_in(name: str) -> None:
    """Load another package's game, or note why that cannot be done."""
    if name in _broken or (name in _registered and name not in _shipped):
        return
    point = _installed()[name]
    try:
        if name in _shipped:
            raise Refusal("One of cardlab's own games has that name.")
        loaded = point.load()
        if isinstance(loaded, type) and loaded not in _parts:
            register(loaded)
        if name not in _registered:
            raise Refusal(f'It registers no game whose name is "{name}".')
    except (Exception, SystemExit) as error:
        reason = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        _broken[name] = f'The installed game "{name}" ({point.value}) cannot be loaded. {reason}'
        _log.exception(_broken[name])


def broken_plug_ins() -> dict[str, str]:
    """Loads every installed game, and says what is wrong with any that will not load."""
    for name in _installed():
        _plug_in(name)
    return dict(_broken)


class _Games(Mapping[str, Game[Any]]):
    def __getitem__(self, name: str) -> Game[Any]:
        if name not in _registered:
            if name in _shipped:
                import_module(_shipped[name])
            else:
                _plug_in(name)
        return _registered[name]

    def __iter__(self) -> Iterator[str]:
        broken_plug_ins()  # only loading one shows whether it belongs here
        return iter({**_shipped, **_registered})

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __repr__(self) -> str:
        return repr(dict(self))


GAMES: Mapping[str, Game[Any]] = _Games()


def built_in() -> dict[str, Game[Any]]:
    """cardlab's own games, in the order to learn them."""
    return {name: GAMES[name] for name in _shipped}


def plug_ins() -> dict[str, Game[Any]]:
    """The games of other installed packages."""
    broken = broken_plug_ins()
    return {name: GAMES[name] for name in sorted(_installed()) if name not in broken}


def is_installed(rules: Game[Any]) -> bool:
    """Whether its name would find it in any process, and so in a link."""
    known = rules.name in _shipped or rules.name in _installed()
    return known and type(GAMES.get(rules.name)) is type(rules)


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
    """Looks first where looking costs least: names need no import, but titles do."""
    if name in _registered:
        return _registered[name]
    wanted = _letters(name)
    for each in (*_shipped, *_registered):
        if _letters(each) == wanted:
            return GAMES[each]
    for each in _installed():
        if _letters(each) == wanted:
            if each not in GAMES:
                raise Refusal(_broken[each])
            return GAMES[each]
    for rules in GAMES.values():
        if wanted in (_letters(rules.name), _letters(rules.title)):
            return rules
    raise Refusal(unknown("game", name, GAMES))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
