"""Alpha-Bet: two cards with a place between them, over an alphabet that shows the gap."""

from cardlab.cards import Card
from cardlab.engine import Move, Pile
from cardlab.games._layouts import GameLayout, group, notes
from cardlab.games.alpha_bet.rules import ALPHABET, BETWEEN, OUTSIDE, TURNS, Wager, gap, right_bet
from cardlab.screens.table.layout import Story
from cardlab.text.wording import listed
from cardlab.ui.nodes import Child, Node, el
from cardlab.ui.pieces import spot


class AlphaBetLayout(GameLayout[Wager]):
    cover = "J1R J2R J3R"
    colour = "#8a3b1e"
    style = "layout.css"
    unit = "triple"

    def status(self) -> str:
        return f"{len(self._gone(self.now)) // 3} of {TURNS} bets made"

    def middle(self) -> Child:
        return self._board(self.now)

    def prompt(self) -> str:
        low, high = _letters(self.now.ends)
        if OUTSIDE in self.legal:
            return f"Will the next letter fall between {low} and {high}, or outside them?"
        return f"You must bet that the next letter falls between {low} and {high}. Press Between."

    def hand(self) -> Child:
        if self.view.over:
            return None
        bets = [self.move_button(bet.capitalize(), bet, main=True) for bet in (BETWEEN, OUTSIDE)]
        return group(".cl-alpha-bets", "Your bet", bets)

    def controls(self) -> Child:
        return None

    def label(self, card: Card) -> str:
        return f"{card.letter}, {card.label}"

    def reminder(self) -> Child:
        return notes(
            ("The gap", "is the letters between the two cards. θ comes after Z."),
            ("Struck-out letters", "have been seen, so they cannot come next."),
        )

    def tell(self, before: Wager, seat: int, move: Move) -> Story:
        assert self.now.last is not None
        ends, card, right = self.now.last
        low, high = _letters(ends)
        unseen = self._unseen(before)
        good = sum(right_bet(ends, each) == move for each in unseen)
        to = "" if right or self.game.players == 1 else f" to {self.whom(1 - seat)}"
        return Story(
            f"{self.name(seat)} bet “{move}” on {low} and {high}.",
            f"{self.name(seat)} said “{move}” and {'won' if right else 'lost'} the triple{to}.",
            f"The letter {card.letter} fell {right_bet(ends, card)} {low} and {high}. "
            f"The chance of “{move}” was {good} in {len(unseen)}.",
            self._board(before, card),
        )

    def _board(self, now: Wager, drawn: Card | None = None) -> Node:
        """The cards in the alphabet's order. One that is `drawn` lands where its letter belongs."""
        places = [
            spot(
                self.card(card, came_from="stock"),
                ["Next card: " if card is drawn else "", el("b", card.letter)],
            )
            for card in sorted(now.ends + ((drawn,) if drawn else ()), key=ALPHABET.index)
        ]
        if not drawn:
            places.insert(1, spot(el(".cl-gap.cl-alpha-next", "?", aria_hidden=True), "Between?"))
        stock = spot(self.stock(now.stock[1:] if drawn else now.stock), "Stock", size="small")
        cards = el(".cl-alpha-cards", stock, places)
        return el(".cl-alpha", cards, self._strip(now, drawn))

    def _strip(self, now: Wager, drawn: Card | None) -> Node:
        inside, unseen, gone = gap(now.ends), self._unseen(now), self._gone(now)
        low, high = sorted(now.ends, key=ALPHABET.index)
        letters = [
            el(
                "span",
                el("span", card.letter),
                data_gap=card in inside,
                data_end={low: "low", high: "high"}.get(card),
                data_seen=card in gone,
                data_drawn=card is drawn,
            )
            for card in ALPHABET
        ]
        between = listed(card.letter for card in unseen if card in inside) or "none"
        outside = listed(card.letter for card in unseen if card not in inside) or "none"
        label = f"Unseen letters in the gap: {between}. Unseen letters outside it: {outside}."
        return el(".cl-alphabet", letters, role="img", aria_label=label)

    def _gone(self, now: Wager) -> Pile:
        return sum(now.won, now.lost)

    def _unseen(self, now: Wager) -> list[Card]:
        seen = self._gone(now) + now.ends
        return [card for card in ALPHABET if card not in seen]


def _letters(ends: Pile) -> list[str]:
    return [card.letter for card in sorted(ends, key=ALPHABET.index)]
