"""On a page of the app, a table can be shared by a link, and opened by one.

Elsewhere no browser reports a visit, and none of this shows.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any
from urllib.parse import parse_qsl, urlencode

from cardlab.engine import Game, State
from cardlab.engine.registry import built_in, is_installed
from cardlab.engine.registry import game as find_game
from cardlab.screens.links import arrived, asking_where, to_copy
from cardlab.screens.table._record import Result
from cardlab.screens.table._resume import Resumer, saved_options
from cardlab.screens.table.seats import PERSON, USUAL_BOT, Sitter
from cardlab.screens.table.session import Session
from cardlab.text.refusal import Refusal
from cardlab.text.wording import quoted
from cardlab.ui.nodes import Node, el

# What mail programs, course pages and Jupyter add to a link.
_NOT_OURS = re.compile(r"embed|token|redirects|authuser|utm_\w+|\w*clid|_\w+")


class Visit:
    """Kept work may come before or after the visit. A link gives way only to its own game."""

    def __init__(self, session: Session, resumer: Resumer, follows_links: bool) -> None:
        self._session, self._resumer, self._follows_links = session, resumer, follows_links
        self._challenge: Result | None = None
        self._usual = session.state.game, session.seats
        self._page: dict[str, Any] | None = None
        self._asked: dict[str, str] = {}
        self._linked: tuple[Game[Any], int] | None = None  # if the link has a deal number
        self.came_by: Any = None  # what the link to the game on the table asked, but for its deal
        self.problem = ""

    def _arrive(self, message: str) -> None:
        session, (game, seats) = self._session, self._usual
        self._page = dict(json.loads(message))
        self._page["alone"] = self._follows_links and self._page.get("alone")
        query = str(self._page.get("query", "")) if self._page.get("alone") else ""
        asked = {name: text for name, text in parse_qsl(query) if not _NOT_OURS.fullmatch(name)}
        if not asked:
            return
        state, problem = _deal_from({n: t for n, t in asked.items() if n != "challenge"}, game)
        if "challenge" in asked:
            from cardlab.screens.table._challenge import read

            try:
                self._challenge = read(asked["challenge"], _query_for(state), state)
                seats = _seats_for(self._challenge)
            except Refusal as damage:
                problem = problem or str(damage)
        numbered = asked.get("deal", "").lstrip("-").isdigit()
        self._linked = (state.game, state.seed) if numbered else None
        self._asked = asked
        if not self.allows(self.came_by, session.state):
            session.start(state, seats)
            session.put_aside, self.problem = None, problem
            self.came_by = _but_the_deal(asked)

    @property
    def arrived(self) -> bool:
        return self._page is not None

    @property
    def challenge(self) -> Result | None:
        """The sender's result, while their deal and opponents are at the table.

        The address keeps it after that, so later games are kept apart from any other page's.
        """
        session, theirs = self._session, self._challenge
        same_deal = self._linked == (session.state.game, session.state.seed)
        return theirs if theirs and same_deal and session.seats == _seats_for(theirs) else None

    def allows(self, came_by: object, state: State[Any]) -> bool:
        """Whether a game may stand in for the one that the page's link asks for."""
        same_deal = self._linked in (None, (state.game, state.seed))
        return not self._asked or (came_by == _but_the_deal(self._asked) and same_deal)

    def note(self) -> Node:
        if self._page is None:
            return asking_where("table", self._arrive)
        state = self._session.state
        return arrived("table", ["deal"] * (self._linked not in (None, (state.game, state.seed))))

    def heading(self) -> Node | None:
        if not (self._page and self._page.get("alone")):
            return None
        game = self._session.state.game
        return el(".cl-table-heading", el("h1", game.title), el("p", game.summary), key="heading")

    def link(self, challenge: Callable[[str], str] | None = None) -> str:
        """To the deal, or "" if none can hold it. `challenge` is given the deal's query."""
        state, page = self._session.state, self._page and self._page.get("page")
        with suppress(Refusal):
            if page and self._resumer.follows_its_number(state) and is_installed(state.game):
                query = _query_for(state)
                return f"{page}?{query}" + (f"&challenge={challenge(query)}" if challenge else "")
        return ""

    def puzzle_link(self) -> Node | None:
        """To today's puzzle of this game, if the site has one."""
        from cardlab.bots.puzzles.stored import stored

        page, name = self._page and self._page.get("puzzles"), self._session.state.game.name
        if not (page and name in built_in() and stored(built_in()[name])):
            return None
        return el("a.cl-button", "Puzzle", href=f"{page}?game={name}")

    def sharing(self) -> Node | None:
        if not (self._follows_links and self._page and self._page.get("page")):
            return None
        panel = el("p", "This game has cards or rules of its own, which a link cannot hold.")
        if link := self.link():
            panel = _to_share(link, self._session.state.game.title, bool(self._page.get("embeds")))
        return el("details", el("summary", "Share"), panel, key="share")


def _to_share(link: str, title: str, embeds: bool) -> Node:
    frame = (
        f'<iframe src="{escape(link)}&amp;embed" title="{escape(title)}" '
        'width="100%" height="860" style="border:0"></iframe>'
    )
    panel = to_copy("Whoever opens the link starts this game with the same deal.", {"Link": link})
    if embeds:
        code = to_copy("", {"Embed code": frame})
        panel.children.append(el("details", el("summary", "For a teacher’s web page"), code))
    return panel


def _seats_for(theirs: Result) -> tuple[Sitter, ...]:
    bot = theirs.against or USUAL_BOT
    return tuple(PERSON if seat == theirs.seat else bot for seat in range(len(theirs.scores)))


def _but_the_deal(asked: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in asked.items() if name != "deal"}


def _query_for(state: State[Any]) -> str:
    """A deal as the query of a link: game=top-that&order=suit&deal=7."""
    options = {name: _text(value) for name, value in saved_options(state.game).items()}
    return urlencode({"game": state.game.name, **options, "deal": state.seed}, safe=",")


def _text(value: object) -> str:
    if not isinstance(value, list):
        return str(value).lower()
    if any(isinstance(voter, list) for voter in value):
        raise Refusal("A link cannot hold a majority of majorities.")
    return ",".join(value)


def _deal_from(asked: dict[str, str], usual: Game[Any]) -> tuple[State[Any], str]:
    """The nearest deal to what a link asks for, and what was wrong with it, if anything."""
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
