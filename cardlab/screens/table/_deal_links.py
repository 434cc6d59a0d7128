"""A deal as the query of a link: game=top-that&order=suit&deal=7."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from cardlab.engine import Game, State
from cardlab.engine.registry import game as find_game
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted

# What mail programs, course pages and Jupyter add to a link.
_NOT_OURS = re.compile(r"embed|token|redirects|authuser|utm_\w+|\w*clid|_\w+")


def saved_options(game: Game[Any], usual: Game[Any] | None = None) -> dict[str, Any]:
    """The options that are not the usual ones, as JSON can hold them. May raise Refusal."""
    return {
        name: game.offers[name].save(value)
        for name, value in game.options.items()
        if value != (usual.options[name] if usual else game.offers[name].choices[0])
    }


def asked_by(query: str) -> dict[str, str]:
    return {name: text for name, text in parse_qsl(query) if not _NOT_OURS.fullmatch(name)}


def query_for(state: State[Any]) -> str:
    options = {name: _text(value) for name, value in saved_options(state.game).items()}
    return urlencode({"game": state.game.name, **options, "deal": state.seed}, safe=",")


def _text(value: object) -> str:
    if not isinstance(value, list):
        return str(value).lower()
    if any(isinstance(voter, list) for voter in value):
        raise Refusal("A link cannot hold a majority of majorities.")
    return ",".join(value)


def deal_from(query: str, usual: Game[Any]) -> tuple[State[Any], str]:
    """The nearest deal to what a query asks for, and what was wrong with it, if anything."""
    asked = asked_by(query)
    number, seed, problems = asked.pop("deal", None), None, []
    try:
        game = find_game(asked.pop("game", usual))
    except Refusal as problem:
        game, asked = usual, {}
        problems.append(str(problem))
    for name, text in asked.items():
        try:
            game = find_game(game, **{name: text.split(",") if "," in text else text})
        except Refusal as problem:
            problems.append(str(problem))
    if number is not None and re.fullmatch(r"-?[0-9]{1,40}", number):
        seed = int(number)
    elif number is not None:
        problems.append(f"{quoted(number)} is not a deal number.")
    if not problems:
        return game.deal(seed), ""
    return game.deal(seed), f"This link has a mistake, so this may be another game. {problems[0]}"
