"""What a teacher chooses for any game, and what follows from the plan."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast

from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.menus import Menus
from cardlab.engine import Game
from cardlab.games import GAMES, game
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_once
from cardlab.results.store import Json
from cardlab.screens.table.features import Features
from cardlab.screens.table.seats import USUAL_BOT
from cardlab.screens.table.table import Table
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child

_BOTS = {USUAL_BOT: "Casual", "expert": "Expert"}
_ALLOWED = {"no": "Not allowed", "yes": "Allowed"}


class _Found(NamedTuple):
    game: Game[Any]
    source: Json  # the notebook and its screen, for a game that has no other home


def game_choices(menus: Menus, together: bool = False) -> tuple[Json, list[Child]]:
    """The game, its options and the help allowed. To be played `together`, it needs two seats."""
    shelf = menus.room.shelf
    editions = tuple((name, shelf.edition(name)) for name in shelf.own())
    found = {name: _Found(each, {}) for name, each in GAMES.items()}
    if editions:
        found |= menus.slowly(("games", editions), partial(_own_games, shelf)) or {}
    titles = {name: each.title for name, (each, _) in found.items() if each.players > together}
    name, games = menus.menu("game", "Game", titles)
    options, nodes = {}, [games]
    for option, offer in found[name].game.offers.items():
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
    plan = {"game": name, "options": options, "bot": bot} | found[name].source
    plan |= {"hints": hint == "yes", "reviews": review == "yes"}
    return plan, [*nodes, bots, hints, reviews]


def _own_games(shelf: Shelf) -> dict[str, _Found]:
    """Those that the teacher's notebooks give to `cl.play`, and that no name would find."""
    found = {}
    for notebook in shelf.own():
        with suppress(Refusal):  # the teacher's page names a notebook that fails
            for screen, recipe in shelf.screens(notebook, "play").items():
                rules = _played_at(recipe)
                if rules.name not in GAMES or type(GAMES[rules.name]) is not type(rules):
                    source = {"notebook": notebook, "screen": screen}
                    found[f"own {rules.name}"] = _Found(rules, source)
    return found


def _played_at(recipe: Recipe) -> Game[Any]:
    return cast(Table, recipe()).state.game


def help_allowed(plan: Json) -> Features:
    """What a student's table offers. It has no undo, and nothing that gives the deal away."""
    hints, review = plan.get("hints", False), plan.get("reviews", False)
    return Features(notes=True, odds=True, hints=hints, review=review)


def planned_game(plan: Json, notebooks: Path) -> Game[Any]:
    if "notebook" not in plan:
        return game(plan["game"], **plan["options"])
    page = read_once(file_of(notebooks, plan["notebook"]))
    if plan["screen"] not in page.screens:
        raise Refusal(f"“{page.title}” no longer has that game. Choose it again.")
    return game(_played_at(page.screens[plan["screen"]]), **plan["options"])
