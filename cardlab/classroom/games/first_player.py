"""Does it help to go first? The room's games, beside those of bots that keep their seats."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlab.bots import bot
from cardlab.bots.asking import ask
from cardlab.classroom.games.live_table import FinishedGame
from cardlab.engine import Game
from cardlab.text.numbers import formatted
from cardlab.text.wording import counted, listed
from cardlab.ui.estimates import Interval, wilson
from cardlab.ui.nodes import Child, Node, el

_MOST_GAMES = 1000
_MOST_SECONDS = 3
_TOO_WIDE_TO_TELL = 0.2


class SeatWins(NamedTuple):
    """A game that every seat wins, or that none does, is a draw. Any other shared win counts."""

    won: int = 0
    decided: int = 0
    drawn: int = 0
    fair: float = 0  # how many would be won, on average, if the seat made no difference

    @classmethod
    def of(cls, games: Sequence[tuple[int, Sequence[int]]], players: int) -> "SeatWins":
        """Each game is the seat that made its first move, and those that won."""
        decided = [(first, winners) for first, winners in games if 0 < len(winners) < players]
        return cls(
            won=sum(first in winners for first, winners in decided),
            decided=len(decided),
            drawn=len(games) - len(decided),
            fair=sum(len(winners) / players for _, winners in decided),
        )

    @property
    def interval(self) -> Interval:
        return wilson(self.won / self.decided, self.decided)


def simulated(
    game: Game[Any], games: int = _MOST_GAMES, seconds: float = _MOST_SECONDS
) -> SeatWins:
    """Casual bots in every seat, for as many of the games as there is time for."""
    player, deadline, ends = bot("casual", seed=1), time.monotonic() + seconds, []
    for seed in range(games):
        state = game.deal(seed)
        first = state.position.seat
        while not state.over and time.monotonic() <= deadline:
            state = state.play(ask(player, state))
        if not state.over:
            break
        ends.append((first, state.winners))
    return SeatWins.of(ends, game.players)


def draw(games: Sequence[FinishedGame], bots: SeatWins, simulating: bool) -> Node:
    unaided = [(game.first, game.winners) for game in games if not game.bots]
    room = SeatWins.of(unaided, len(games[0].students) if games else 0)
    with_bot = len(games) - len(unaided)
    left_out = [counted(room.drawn, "draw")] * bool(room.drawn)
    left_out += [f"{counted(with_bot, 'game')} with a bot"] * bool(with_bot)
    return el(
        ".cl-first",
        el("h2", "Does it help to go first?"),
        _row("In this room", room, "No game between students has been won yet."),
        _row("Bots, simulated", bots, "Simulating…" if simulating else "No figure."),
        room.decided > 0 and el("p.cl-first-verdict", verdict(room)),
        el(
            "p.cl-first-key",
            "The dot is how often the first player won. The bar is a 95% interval: where "
            "that would probably settle after very many games. The dashed line is a fair "
            "share. Bots may not play as people do.",
            bool(left_out) and f" Left out here: {listed(left_out)}.",
        ),
    )


def verdict(room: SeatWins) -> str:
    (low, high), fair = room.interval, room.fair / room.decided
    if fair < low:
        return "In this room, going first seems to help."
    if fair > high:
        return "In this room, going first seems to hurt."
    if high - low > _TOO_WIDE_TO_TELL:
        return "The room’s games are too few to tell."
    return "The room’s games show no clear difference, though there may be a small one."


def _row(whose: str, tally: SeatWins, otherwise: str) -> Child:
    if not tally.decided:
        return el("p", el("b", f"{whose}: "), otherwise)
    share, (low, high) = tally.won / tally.decided, tally.interval
    fair = f"{tally.fair / tally.decided:.1%}"
    fair_share = formatted(tally.fair / tally.decided, ".0%")
    band: dict[str, Any] = {"y": "10%", "height": "50%", "rx": 4}
    scale = el(
        "svg",
        el("rect.cl-first-track", width="100%", **band),
        el("rect.cl-first-bar", x=f"{low:.1%}", width=f"{high - low:.1%}", **band),
        el("line", x1=fair, x2=fair, y2="68%"),
        el("circle", cx=f"{share:.1%}", cy="35%", r="0.4em"),
        el("text", "0%", y="98%"),
        el("text", f"fair: {fair_share}", x=fair, y="98%", text_anchor="middle"),
        el("text", "100%", x="100%", y="98%", text_anchor="end"),
        aria_hidden=True,
    )
    words = (
        f"the first player won {tally.won:,} of {tally.decided:,}, "
        f"which is {formatted(share, '.0%')} "
        f"(probably {formatted(low, '.0%')} to {formatted(high, '.0%')})."
    )
    return el("div", el("p", el("b", f"{whose}: "), words), scale)
