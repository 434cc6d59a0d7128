"""Triads: three cards go face down, turn over together, and are scored from the table."""

from cardlab.cards import SUIT_NAMES, Card, Hidden
from cardlab.cards.art import cube_suit_icon
from cardlab.engine import Move, Pile
from cardlab.games._layouts import GameLayout, notes, signed
from cardlab.games.triads.rules import SUIT, TRICKS, Showdown, points
from cardlab.screens.table.layout import Story
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child, Node, el, picture
from cardlab.ui.pieces import fan, sheet, spot

# Each kind of trick, with suits that show it. The odd one out comes first.
KINDS = {
    "One beats two": "RSS",
    "Two beat one": "RPP",
    "All the same": "RRR",
    "All different": "RPS",
}


class TriadsLayout(GameLayout[Showdown]):
    cover = "Q1R K2P J3S"
    colour = "#5b3a8e"
    style = "layout.css"

    def status(self) -> str:
        done = len(self.now.played) // 3
        return f"Trick {done if self._turned_over else done + 1} of {TRICKS}"

    def score(self, seat: int) -> str:
        total = self.now.scores[seat]
        return f"{signed(total)} {'point' if abs(total) == 1 else 'points'}"

    def middle(self) -> Child:
        return el(".cl-triad-middle", self._trick(), self._points_table())

    def prompt(self) -> str:
        if len(self.view.hand) == 1:
            return "Lay your last card face down."
        return "Lay a card face down. Only its suit counts."

    def hand(self) -> Child:
        by_suit = sorted(self.view.hand, key=lambda card: list(SUIT_NAMES).index(card.suit))
        return fan([self.card(card, move=card.name) for card in by_suit], "Your hand")

    def reminder(self) -> Child:
        suits = [card.suit for card in self.now.played]
        gone = listed(f"{suits.count(suit)} {name}" for suit, name in SUIT_NAMES.items())
        return notes(
            ("Suits", SUIT.rule),
            ("Played so far", f"{gone}, out of 9 each."),
            ("To win", "Finish above zero. More than one of you can."),
        )

    def tell(self, before: Showdown, seat: int, move: Move) -> Story:
        did = f"{self.name(seat)} laid a card face down."
        if not (trick := self._turned_over):
            return Story(did)
        panel = el(".cl-triad-middle", self._trick(), self._totals()) if self.view.over else None
        return Story(did, *self._outcome(trick), panel)

    def verdict(self) -> str:
        winners = self.view.winners
        if not winners:
            return "Nobody finished above zero, so nobody won."
        if len(winners) == 3:
            return "All three finished above zero, so everyone won!"
        return f"{self._seats_named(winners)} finished above zero and won!"

    @property
    def _turned_over(self) -> Pile:
        """The last trick, which stays on show until the next card is laid."""
        return () if any(self.now.chosen) else self.now.played[-3:]

    def _outcome(self, trick: Pile) -> tuple[str, str]:
        won = _points(trick)
        if won[0] == won[1] == won[2]:
            if won[0] > 0:
                return "Everyone gained 1.", "All three suits were different."
            return "Everyone lost 1.", f"All three cards were {SUIT_NAMES[trick[0].suit]}."
        odd = max(range(3), key=lambda seat: abs(won[seat]))
        why = SUIT.explain(trick[odd], trick[odd - 1])
        if won[odd] > 0:
            return f"{self.name(odd)} gained 4.", f"{why}, so the others lost 2 each."
        return f"{self.name(odd)} lost 4.", f"{why}, so the others gained 2 each."

    def _trick(self) -> Node:
        return el(".cl-triad", [self._place(seat) for seat in range(3)])

    def _place(self, seat: int) -> Node:
        if trick := self._turned_over:
            won = _points(trick)[seat]
            face = self._laid(seat, trick[seat], signed(won), turned=True)
            return spot(face, self.name(seat), winner=won == 4)
        if not self.now.chosen[seat]:
            return spot(None, self.name(seat))
        (card,) = self.now.chosen[seat]
        peek = "" if isinstance(card, Hidden) else SUIT_NAMES[card.suit]
        return spot(self._laid(seat, Hidden.showing(), peek), self.name(seat))

    def _laid(self, seat: int, card: Card, badge: str, turned: bool = False) -> Node:
        # One key for both sides of a card, so that it turns over where it lies.
        key = f"laid by {seat} with {len(self.now.hands[seat])} left"
        return self.card(card, badge=badge, key=key, came_from=f"seat-{seat}", data_turned=turned)

    def _points_table(self) -> Node:
        latest = sorted(_points(self._turned_over)) if self._turned_over else None
        lines = []
        for kind, suits in KINDS.items():
            won = points(*suits)
            lit = sorted(won) == latest
            marker = el("span", "▶ ", role="img", aria_label="This trick:")
            cells = [
                el("td", el("span", _icon(suit), signed(each)))
                for suit, each in zip(suits, won, strict=True)
            ]
            lines.append(el("tr", el("th", lit and marker, kind, scope="row"), cells, data_lit=lit))
        caption = el("caption.cl-unseen", "Points for each kind of trick, with an example")
        return el("table.cl-triad-points", caption, el("tbody", lines))

    def _totals(self) -> Node:
        played = self.now.played
        tricks = [_points(played[start : start + 3]) for start in range(0, len(played), 3)]
        rows: list[list[Child]] = [
            [self.name(seat), *(signed(won[seat]) for won in tricks), el("b", signed(total))]
            for seat, total in enumerate(self.now.scores)
        ]
        return sheet("Points, trick by trick", ["", *range(1, TRICKS + 1), "Sum"], rows)


def _points(trick: Pile) -> tuple[int, ...]:
    return points(*(card.suit for card in trick))


def _icon(suit: str) -> Node:
    art = picture(cube_suit_icon(suit), "0 0 24 24")
    return el("span.cl-triad-suit", art, role="img", aria_label=SUIT_NAMES[suit])
