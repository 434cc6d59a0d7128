"""How far a subclass of a game has moved from the game whose layout or bots it inherits."""

import logging
from typing import Any

from cardlab.engine._game import Game
from cardlab.engine.registry import Part, owners_of

_log = logging.getLogger(__name__)
_WORDS_ONLY = {"name", "title", "summary", "teaches", "minutes", "credit", "rules", "refusal"}
_BOOKKEEPING = {"offers", "_abc_impl"}
_noted: set[tuple[type, str]] = set()


def changes(rules: Game[Any], part: Part) -> set[str]:
    """The rules that a game overrides, of those that its part was written for."""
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
