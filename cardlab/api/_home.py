"""The home page."""

import logging
import os
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cardlab.course import COVERS, folder_of
from cardlab.engine import Game
from cardlab.engine.registry import broken_plug_ins, built_in, changes, plug_ins
from cardlab.lessons.contents import (
    COURSES,
    INTRODUCTIONS,
    OPEN_PAGE,
    PRACTICE_PAGE,
    PUZZLES_PAGE,
    SECTIONS,
    TITLES,
)
from cardlab.lessons.hosting import log_to_the_terminal
from cardlab.screens.table.layout import layout_for
from cardlab.ui.nodes import Child, Node, el, picture

_GAMES = {f"games/{name}.ipynb": game for name, game in built_in().items()}
_SECTIONS = {heading: [f"{path}.ipynb" for path in pages] for heading, pages in SECTIONS.items()}
_SHIPPED = {f"{path}.ipynb": title for path, title in TITLES.items()}
_MOST_UNFOLDED = 6  # tiles. A site with no more shows them at once.
_WAYS_IN = {
    "games": ("Play a game", "Learn one in five minutes."),
    "lessons": ("Take a lesson", "Predict, then find out why."),
    "for-teachers": ("Teach a class", "Worksheets and marks."),
}
_BOARD = """<rect x="6" y="5" width="68" height="46" rx="4" fill="#fff"/>
<path d="M21 42V30M34 42V15M47 42V22M60 42V34" stroke="#e9a820" stroke-width="9"/>
<path d="M13 43h54" stroke="#1f2437" stroke-width="2"/>
<path d="M28 52l-6 12M52 52l6 12" stroke="#fff" stroke-width="3" stroke-linecap="round"/>"""
_LOCKED = "These pages open from the teacher’s link, in the window where cardlab is running."
_LIVE_CLASS = el(
    "ul.cl-home-pages",
    el("li", el("a", "Run a live class, or build a site", href="desk.ipynb#Class-and-site")),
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
        lists = {
            "games": [el("h2", "Games"), el("ul.cl-tiles", tiles)] if tiles else [],
            "lessons": list(filter(None, map(self._course, COURSES))),
            "for-teachers": self._for_teachers(),
            "more": list(filter(None, map(self._section, ("Explore", "Make your own")))),
        }
        ways = [_way_in(name) for name in _WAYS_IN if lists[name]]
        lessons = [path for h in COURSES for path in _SECTIONS[h] if path in self._pages]
        folds = len(ways) > 1 and len(tiles) + len(lessons) > _MOST_UNFOLDED
        links = self._links([PRACTICE_PAGE, OPEN_PAGE])
        if folds and lists["more"]:
            links.insert(0, el("li", el("a", "Explore, and make your own", href="#more")))
        back = folds and el("a.cl-home-back", "← Home", href="#top")
        page = el(
            ".cl-home",  # on a site, my-work.js adds what is done
            self._section("For this class", own),
            folds and el("nav.cl-ways-in", ways, aria_label="Ways in"),
            PUZZLES_PAGE in self._pages and _puzzle(self._pages[PUZZLES_PAGE]),
            [
                el(".cl-home-list", back, of, id=name, tabindex=-1)
                for name, of in lists.items()
                if of
            ],
            [el("p", reason) for reason in broken.values()],
            bool(links) and el("ul.cl-home-links", links),
            data_folds=folds,
        )
        style = Path(__file__).with_name("home.css").read_text(encoding="utf-8")
        return f"<style>{style}</style>{page._repr_html_()}"

    def _course(self, heading: str) -> Node | None:
        tiles = [_lesson_tile(p, self._pages[p]) for p in _SECTIONS[heading] if p in self._pages]
        about = el("h2", heading), el("p", INTRODUCTIONS[heading])
        return el("section", about, el("ul.cl-tiles", tiles)) if tiles else None

    def _links(self, paths: list[str]) -> list[Node]:
        here = [path for path in paths if path in self._pages]
        return [el("li", el("a", self._pages[path], href=quote(path))) for path in here]

    def _section(self, heading: str, paths: list[str] | None = None) -> Node | None:
        links = self._links(_SECTIONS[heading] if paths is None else paths)
        return el("section", el("h2", heading), el("ul.cl-home-pages", links)) if links else None

    def _for_teachers(self) -> list[Node]:
        if not (section := self._section("For teachers")):
            return []
        if os.environ.get("HTTP_CARDLAB_VISITOR") == "student":  # the app's server sets it
            return [el("h2", "For teachers"), el("p", _LOCKED)]
        return [section, _LIVE_CLASS] if self._is_the_app else [section]

    def __repr__(self) -> str:
        lines = [
            f"{title}: {_GAMES[path].summary}" if path in _GAMES else title
            for path, title in self._pages.items()
        ]
        lines += [f"{game.title}: {game.summary}" for game in self._plug_ins.values()]
        return "\n".join([*lines, *self._broken.values()])


def _way_in(name: str) -> Node:
    label, more = _WAYS_IN[name]
    art: dict[str, Child] = {
        "games": _cards(_GAMES["games/top-that.ipynb"]),
        "lessons": _cover("probability-7-sums"),
        "for-teachers": picture(_BOARD, "0 0 80 68", "cl-home-board"),
    }
    words = el("strong", label), el("span", more)
    return el("a", el("span.cl-tile-picture", art[name]), words, href=f"#{name}")


def _puzzle(title: str) -> Node:
    link = el("a", title, href=PUZZLES_PAGE)
    return el("p.cl-home-today.cl-home-puzzle", link, el("span", "What is the best move here?"))


def _tile(link: str, cloth: str, art: Child, title: str, *more: Child, game: str = "") -> Node:
    top = el("span.cl-tile-picture", art, style=f"--cloth:{cloth}")
    tile = el("a.cl-tile", top, el("strong", title), more, href=link, data_game=game or None)
    return el("li", tile)


def _cover(lesson: str) -> Node:
    drawing = b64encode((folder_of(lesson) / "cover.svg").read_bytes()).decode()
    return el("img", src=f"data:image/svg+xml;base64,{drawing}", alt="")


def _lesson_tile(path: str, title: str) -> Node:
    cover, art = COVERS[Path(path).stem], _cover(Path(path).stem)
    cloth = "#1d4f7c" if cover.course == "ordering" else "#17664f"
    return _tile(quote(path), cloth, art, f"{cover.place}. {title}", el("span", cover.question))


def _cards(game: Game[Any]) -> list[Node]:
    layout = layout_for(game)
    cover = "" if "deck" in changes(game, "layout") else layout.cover
    return [picture(layout.art(card)) for card in game.deck.cards(cover) or game.deck[:3]]


def _game_tile(game: Game[Any], link: str) -> Node:
    facts = el("span.cl-tile-facts", f"{_players(game)} · about {game.minutes} min")
    teaches = game.teaches and el("span.cl-tile-teaches", el("b", "Teaches: "), game.teaches)
    words = facts, el("span", game.summary), teaches
    return _tile(link, layout_for(game).colour, _cards(game), game.title, words, game=game.name)


def _players(game: Game[Any]) -> str:
    counts = game.offers["players"].choices if "players" in game.offers else (game.players,)
    if len(counts) > 1:
        return f"{min(counts)} to {max(counts)} players"
    return "1 player" if game.players == 1 else f"{game.players} players"
