"""A session as plain data to keep. Unlike a saved game, it names no hidden card.

The shuffles follow from the deal number, which the table shows anyway, or from the lesson.
"""

from contextlib import suppress
from itertools import pairwise
from typing import Any
from zlib import crc32

from cardlab.engine import Game, State
from cardlab.engine.position import piles_of
from cardlab.engine.registry import game as find_game
from cardlab.engine.state import trail
from cardlab.screens.kept import check_unchanged, checked, seed_from
from cardlab.screens.table.seats import Sitter, by_name, from_names
from cardlab.screens.table.session import Seated, Session
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal


def saved_options(game: Game[Any], usual: Game[Any] | None = None) -> dict[str, Any]:
    """The options that are not the usual ones, as JSON can hold them. May raise Refusal."""
    return {
        name: game.offers[name].save(value)
        for name, value in game.options.items()
        if value != (usual.options[name] if usual else game.offers[name].choices[0])
    }


class Resumer:
    """Made as a table is set, since what is kept is told apart from, and relative to, that."""

    def __init__(self, session: Session, any_deal: bool) -> None:
        self._given, self._seats, self._any_deal = session.state, session.seats, any_deal
        self._numbered: tuple[State[Any] | None, bool] = (None, False)
        self._unfinished: tuple[Seated | None, Any] = (None, None)  # written once, as it is still

    @property
    def _setting(self) -> str:
        game = self._given.game
        options = {name: game.offers[name].show(value) for name, value in game.options.items()}
        deal = None if self._any_deal else _lie(self._given)
        return digest([game.name, options, by_name(self._seats), deal])

    def follows_its_number(self, state: State[Any]) -> bool:
        """False if the cards were stacked or sampled."""
        if self._numbered[0] is not (first := state._first()):  # it takes a deal to find out
            self._numbered = first, first == state.game.deal(state.seed)
        return self._numbered[1]

    def keep(self, session: Session) -> dict[str, Any]:
        """Raises a Refusal if the game is one that only a saved file could hold."""
        if (unfinished := session.unfinished) is not self._unfinished[0]:
            self._unfinished = unfinished, None
            with suppress(Refusal):
                self._unfinished = unfinished, unfinished and self._written(*unfinished)
        seeds = {session.state.seed, unfinished and unfinished[0].seed}
        helped = sorted(map(str, session.helped & seeds))
        extras = {"unfinished": self._unfinished[1], "helped": helped}
        return {
            "setting": self._setting,
            "game": self._written(session.state, session.seats),
            "put aside": session.put_aside and self._written(*session.put_aside),
            "pace": session.pace,
            "paused": session.paused,
        } | {name: extra for name, extra in extras.items() if extra}

    def restore(self, session: Session, kept: dict[str, Any]) -> None:
        check_unchanged(kept["setting"], self._setting)
        session.open(*self._read(kept["game"]), unread=checked(kept["paused"], bool))
        session.put_aside = self._read(kept["put aside"]) if kept["put aside"] else None
        session.unfinished = self._read(kept["unfinished"]) if "unfinished" in kept else None
        session.helped = frozenset(map(seed_from, kept.get("helped", ())))
        session.pace = min(100, max(0, kept["pace"]))

    def _written(self, state: State[Any], seats: tuple[Sitter, ...]) -> dict[str, Any]:
        game, own, states = state.game, self._given.game, trail(state)
        numbered = self.follows_its_number(states[0])
        if not numbered and _lie(states[0]) != _lie(self._given._first()):
            raise Refusal("Its cards were stacked, and not by this page.")
        moves: list[str | int] = []
        for number, (before, after) in enumerate(pairwise(states)):
            if game.disguise(move := after._move) is move:
                moves.append(str(move))
            else:
                legal = before.moves()
                moves.append((legal.index(move) + _offset(state, number)) % len(legal))
        return {
            "name": game.name,
            "options": saved_options(game, own if own.name == game.name else None),
            "seed": str(state.seed),
            "stacked": not numbered,
            "seats": by_name(seats),
            "moves": moves,
            "leads to": _lie(state),
        }

    def _read(self, kept: dict[str, Any]) -> Seated:
        own, seed = self._given.game, seed_from(kept["seed"])
        game = find_game(own if kept["name"] == own.name else kept["name"], **kept["options"])
        state = self._stacked(seed) if kept["stacked"] else game.deal(seed)
        for number, move in enumerate(kept["moves"]):
            if isinstance(move, int):
                legal = state.moves()
                state = state.play(legal[(move - _offset(state, number)) % len(legal)])
            else:
                state = state.play(move)
        check_unchanged(kept["leads to"], _lie(state))  # or the rules are not what they were
        return state, from_names(kept["seats"], self._seats, state.game.players)

    def _stacked(self, seed: int) -> State[Any]:
        """The lesson's own deal. If it left the seed to chance, later shuffles need the old one."""
        first = self._given._first()
        if first.seed == seed or first.history:
            return first
        later: list[Any] = [
            [*cards, *([] if whole else [...])] for cards, whole in first._deal.to_come
        ]
        return first.game.deal(seed, [*first._deal.made, *later])


def _lie(state: State[Any]) -> str:
    """How the cards lie, as a digest that gives none of them away."""
    piles = [list(map(str, pile)) for _, pile in piles_of(state.position)]
    return digest([piles, state.scores, state.player])


def _offset(state: State[Any], number: int) -> int:
    """A secret move's bare place in the list would tell a low card from a high one."""
    return crc32(f"{state.seed}/{number}".encode())
