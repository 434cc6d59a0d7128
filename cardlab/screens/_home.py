"""The home page."""

from typing import Any

from cardlab._nodes import Node, el, picture
from cardlab.engine import Game
from cardlab.games._registry import BUILT_IN
from cardlab.screens._assets import STATIC
from cardlab.screens._layouts import layout_for
from cardlab.screens._pages import SECTIONS


class _Home:
    def _repr_html_(self) -> str:
        tiles = el("ul.cl-tiles", [el("li", _tile(game)) for game in BUILT_IN.values()])
        lists = el(".cl-sections", [_section(title, pages) for title, pages in SECTIONS.items()])
        style = (STATIC / "home.css").read_text(encoding="utf-8")
        return f"<style>{style}</style>{el('div', el('h2', 'Games'), tiles, lists)._repr_html_()}"

    def __repr__(self) -> str:
        return "\n".join(f"{game.title}: {game.summary}" for game in BUILT_IN.values())


def home() -> _Home:
    """A tile for each game, and links to the lessons and the other notebooks."""
    return _Home()


def _section(title: str, pages: dict[str, str]) -> Node:
    links = [el("li", el("a", name, href=f"{path}.ipynb")) for path, name in pages.items()]
    return el("section", el("h2", title), el("ol" if "Lessons" in title else "ul", links))


def _tile(game: Game[Any]) -> Node:
    layout = layout_for(game)
    cards = game.deck.cards(layout.cover) or game.deck[:3]
    return el(
        "a.cl-tile",
        el(
            "span.cl-tile-picture",
            [picture(layout.art(card)) for card in cards],
            style=f"--cloth:{layout.colour}",
        ),
        el("strong", game.title),
        el("span.cl-tile-facts", f"{_players(game)} · about {game.minutes} min"),
        el("span", game.summary),
        el("span.cl-tile-teaches", el("b", "Teaches: "), game.teaches),
        href=f"games/{game.name}.ipynb",
    )


def _players(game: Game[Any]) -> str:
    counts = game.offers["players"].choices if "players" in game.offers else (game.players,)
    if len(counts) > 1:
        return f"{min(counts)} to {max(counts)} players"
    return "1 player" if game.players == 1 else f"{game.players} players"
