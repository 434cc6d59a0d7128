"""What a teacher chooses for any game, and what follows from the plan."""

from hashlib import sha256
from typing import TYPE_CHECKING

from cardlab.classroom.store import Json
from cardlab.games import GAMES, game
from cardlab.screens.table.seats import USUAL_BOT
from cardlab.ui.nodes import Child

if TYPE_CHECKING:
    from cardlab.classroom.menus import Menus

_BOTS = {USUAL_BOT: "Casual", "expert": "Expert"}
_ALLOWED = {"no": "Not allowed", "yes": "Allowed"}


def game_choices(menus: "Menus", together: bool = False) -> tuple[Json, list[Child]]:
    """The game, its options and the help allowed. To be played `together`, it needs two seats."""
    titles = {
        name: kind.title for name, kind in GAMES.items() if not together or game(name).players > 1
    }
    name, games = menus.menu("game", "Game", titles)
    options, nodes = {}, [games]
    for option, offer in GAMES[name].offers.items():
        # One round comes first: a lesson is short.
        choices = offer.choices[::-1] if option == "rounds" else offer.choices
        offered = {
            str(choice): offer.show(choice)
            for choice in choices
            if not together or option != "players" or choice != 1
        }
        options[option], menu = menus.menu(f"{name} {option}", offer.label, offered)
        nodes.append(menu)
    bot, bots = menus.menu("bot", "Bots", _BOTS)
    hint, hints = menus.menu("hints", "Hints", _ALLOWED)
    review, reviews = menus.menu("reviews", "Reviews after a game", _ALLOWED)
    plan = {"game": name, "options": options, "bot": bot}
    return plan | {"hints": hint == "yes", "reviews": review == "yes"}, [
        *nodes,
        bots,
        hints,
        reviews,
    ]


def long_seed(plan: Json, *parts: object) -> int:
    """A seed of 128 bits. A student who saw a hand could search all the short ones for its deal."""
    text = "/".join(map(str, (plan["seed"], *parts)))
    return int.from_bytes(sha256(text.encode()).digest()[:16]) | 1 << 128
