"""The home page."""

import logging
import os
from base64 import b64encode
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cardlab.course import COVERS, folder_of
from cardlab.engine import Game
from cardlab.engine.registry import broken_plug_ins, built_in, changes, plug_ins
from cardlab.lessons.contents import COURSES, INTRODUCTIONS, SECTIONS, TEACHERS_PAGES, TITLES
from cardlab.lessons.hosting import log_to_the_terminal
from cardlab.screens.table.layout import layout_for
from cardlab.ui.nodes import Child, Node, el, picture

_GAMES = {f"games/{name}.ipynb": game for name, game in built_in().items()}
_SECTIONS = {heading: [f"{path}.ipynb" for path in pages] for heading, pages in SECTIONS.items()}
_SHIPPED = {f"{path}.ipynb": title for path, title in TITLES.items()}
_TEACHERS = {f"{path}.ipynb" for path in TEACHERS_PAGES}
_WAYS_IN = [
    ("games", "Play a game", "Learn one in five minutes."),
    ("lessons", "Take a lesson", "Predict, play, and find out why."),
    ("for-teachers", "Teach a class", "Worksheets, marks and a live class."),
]
_LOCKED = "These pages open from the teacher’s link, in the window where cardlab is running."
_LIVE_CLASS = el(
    "p", el("a", "Run a live class, or build a site", href="desk.ipynb#Class-and-site")
)


class Home:
    def __init__(self, pages: Mapping[str, str] | None) -> None:
        log_to_the_terminal()
        self._pages = dict(_SHIPPED if pages is None else pages)
        self._is_the_app = pages is None  # a published site's visitors have no command to run
        self._plug_ins = plug_ins() if pages is None else {}
        self._broken = broken_plug_ins() if pages is None else {}

    def _repr_html_(self) -> str:
        own = [path for path in self._pages if path not in _SHIPPED]
        tiles = [_game_tile(game, path) for path, game in _GAMES.items() if path in self._pages]
        broken = dict(self._broken)
        for name, game in self._plug_ins.items():
            try:
                tiles.append(_game_tile(game, f"play.ipynb?game={quote(name)}"))
            except Exception as error:  # its layout is first imported here
                broken[name] = f'The installed game "{name}" cannot be drawn. {error}'
                logging.getLogger(__name__).exception(broken[name])
        lessons = list(filter(None, map(self._course, COURSES)))
        others = [self._section(h, _SECTIONS[h]) for h in _SECTIONS if h not in COURSES]
        present = tiles, lessons, not _TEACHERS.isdisjoint(self._pages)
        ways = [_way_in(*way) for way, there in zip(_WAYS_IN, present, strict=True) if there]
        page = el(
            ".cl-home",  # in the app, my-work.js adds what is done
            bool(own) and el(".cl-sections", self._section("For this class", own)),
            len(ways) > 1 and el("nav.cl-ways-in", ways, aria_label="Ways in"),
            el("div", lessons, id="lessons"),
            bool(tiles) and [el("h2", "Games", id="games"), el("ul.cl-tiles", tiles)],
            [el("p", reason) for reason in broken.values()],
            el(".cl-sections", others),
        )
        style = Path(__file__).with_name("home.css").read_text(encoding="utf-8")
        return f"<style>{style}</style>{page._repr_html_()}"

    def _course(self, heading: str) -> Node | None:
        tiles = [_lesson_tile(p, self._pages[p]) for p in _SECTIONS[heading] if p in self._pages]
        about = el("h2", heading), el("p", INTRODUCTIONS[heading])
        return el("section", about, el("ul.cl-tiles", tiles)) if tiles else None

    def _section(self, heading: str, paths: list[str]) -> Node | None:
        links = [el("a", self._pages[p], href=quote(p)) for p in paths if p in self._pages]
        if not links:
            return None
        listing = el("ul", [el("li", link) for link in links])
        if not _TEACHERS.issuperset(paths):
            return el("section", el("h2", heading), listing)
        locked = os.environ.get("HTTP_CARDLAB_VISITOR") == "student"  # the app's server sets it
        title = el("h2", heading, id="for-teachers")
        if locked:
            return el("section", title, el("p", _LOCKED))
        can_act = self._is_the_app and "desk.ipynb" in self._pages
        return el("section", title, listing, can_act and _LIVE_CLASS)

    def __repr__(self) -> str:
        lines = [
            f"{title}: {_GAMES[path].summary}" if path in _GAMES else title
            for path, title in self._pages.items()
        ]
        lines += [f"{game.title}: {game.summary}" for game in self._plug_ins.values()]
        return "\n".join([*lines, *self._broken.values()])


def _way_in(anchor: str, label: str, more: str) -> Node:
    return el("a", el("strong", label), el("span", more), href=f"#{anchor}")


def _tile(link: str, cloth: str, things: Iterable[Node], title: str, *more: Child) -> Node:
    top = el("span.cl-tile-picture", things, style=f"--cloth:{cloth}")
    return el("li", el("a.cl-tile", top, el("strong", title), more, href=link))


def _lesson_tile(path: str, title: str) -> Node:
    cover = COVERS[Path(path).stem]
    cloth = "#1d4f7c" if cover.course == "ordering" else "#17664f"
    drawing = b64encode((folder_of(Path(path).stem) / "cover.svg").read_bytes()).decode()
    things = [el("img", src=f"data:image/svg+xml;base64,{drawing}", alt="")]
    return _tile(quote(path), cloth, things, f"{cover.place}. {title}", el("span", cover.question))


def _game_tile(game: Game[Any], link: str) -> Node:
    layout = layout_for(game)
    cover = "" if "deck" in changes(game, "layout") else layout.cover
    cards = [picture(layout.art(card)) for card in game.deck.cards(cover) or game.deck[:3]]
    facts = el("span.cl-tile-facts", f"{_players(game)} · about {game.minutes} min")
    teaches = game.teaches and el("span.cl-tile-teaches", el("b", "Teaches: "), game.teaches)
    return _tile(link, layout.colour, cards, game.title, facts, el("span", game.summary), teaches)


def _players(game: Game[Any]) -> str:
    counts = game.offers["players"].choices if "players" in game.offers else (game.players,)
    if len(counts) > 1:
        return f"{min(counts)} to {max(counts)} players"
    return "1 player" if game.players == 1 else f"{game.players} players"
