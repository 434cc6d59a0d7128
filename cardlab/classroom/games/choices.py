"""What a teacher chooses for any game, and what follows from the plan."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from cardlab.classroom.lessons.shelf import Shelf, file_of
from cardlab.classroom.menus import Menus
from cardlab.engine import Game
from cardlab.games import GAMES, game
from cardlab.lessons.hosting import Recipe
from cardlab.lessons.reader import read_once
from cardlab.results.store import Json
from cardlab.screens.table.seats import USUAL_BOT
from cardlab.screens.table.table import Table
from cardlab.screens.table.viewers import Features
from cardlab.text.refusal import Refusal
from cardlab.ui.nodes import Child

# By name: each game, and the notebook and screen that have it if it has no other home.
_Games = dict[str, tuple[Game[Any], Json]]
_BOTS = {USUAL_BOT: "Casual", "expert": "Expert"}
_ALLOWED = {"no": "Not allowed", "yes": "Allowed"}
_SHARING = {"no": "A different deal for each student", "yes": "The same deal for everyone"}
_SEATING = {"random": "Deal the room at random", "invite": "Students invite each other"}
_ROUNDS = {str(number): str(number) for number in (3, 4, 5, 6, 1, 2)}


def choose_against_bots(menus: Menus) -> tuple[Json, Child]:
    same, menu = menus.menu("same", "Deals", _SHARING)
    return _choose_game(menus, {"kind": "game", "same": same == "yes"}, menu, together=False)


def choose_tables(menus: Menus) -> tuple[Json, Child]:
    seating, menu = menus.menu("seating", "Who plays whom", _SEATING)
    return _choose_game(menus, {"kind": "tables", "seating": seating}, menu, together=True)


def choose_tournament(menus: Menus) -> tuple[Json, Child]:
    rounds, menu = menus.menu("tournament rounds", "Games each", _ROUNDS)
    return _choose_game(menus, {"kind": "tournament", "rounds": int(rounds)}, menu, together=True)


def _choose_game(menus: Menus, plan: Json, own_menu: Child, together: bool) -> tuple[Json, Child]:
    """The game, its options and the help allowed. To be played `together`, it needs two seats."""
    shelf = menus.room.shelf
    editions = tuple((name, shelf.edition(name)) for name in shelf.own())
    found: _Games = {name: (each, {}) for name, each in GAMES.items()}
    if editions:
        found |= menus.slowly(("games", editions), partial(_own_games, shelf)) or {}
    titles = {name: each.title for name, (each, _) in found.items() if each.players > together}
    name, games = menus.menu("game", "Game", titles)
    rules, source = found[name]
    options, nodes = {}, [games, own_menu]
    for option, offer in rules.offers.items():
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
    plan |= {"game": name, "options": options, "bot": bot} | source
    plan |= {"hints": hint == "yes", "reviews": review == "yes"}
    return plan, [*nodes, bots, hints, reviews]


def _own_games(shelf: Shelf) -> _Games:
    """Those that the teacher's notebooks give to `cl.play`, and that no name would find."""
    found = {}
    for notebook in shelf.own():
        with suppress(Refusal):  # the teacher's page names a notebook that fails
            for screen, recipe in shelf.screens(notebook, "play").items():
                rules = _played_at(recipe)
                if rules.name not in GAMES or type(GAMES[rules.name]) is not type(rules):
                    source = {"notebook": notebook, "screen": screen}
                    found[f"own {rules.name}"] = rules, source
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
