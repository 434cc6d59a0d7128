"""Top That: the stock, and the card to beat."""

from cardlab.engine import Move
from cardlab.games._layouts import order_reminder
from cardlab.games.top_that.rules import DRAW, Climb
from cardlab.screens.table.layout import Layout, Story
from cardlab.text.wording import counted
from cardlab.ui.nodes import Child
from cardlab.ui.pieces import fan, row, spot


class TopThatLayout(Layout[Climb]):
    cover = "J1R Q2P K3S"
    colour = "#1d5a8a"

    def score(self, seat: int) -> str:
        return counted(len(self.now.hands[seat]), "card")

    def middle(self) -> Child:
        *beaten, top = self.now.pile
        earlier = fan([self.card(card) for card in beaten[-3:]], "Beaten cards", "tiny")
        return row(
            spot(self.stock(self.now.stock), "Stock", size="small"),
            spot(self.card(top, came_from=None if beaten else "stock"), "Card to beat"),
            spot(earlier if beaten else None, "Beaten", size="tiny"),
        )

    def prompt(self) -> str:
        if DRAW in self.legal:
            return "You cannot beat it, so draw a card."
        return f"Play a card that beats {self.now.pile[-1].label}."

    def controls(self) -> Child:
        return self.move_button("Draw a card", DRAW, main=True)

    def reminder(self) -> Child:
        return order_reminder(self.game.order)

    def _won_by_last_move(self) -> bool:
        return True

    def tell(self, before: Climb, seat: int, move: Move) -> Story:
        top = self.now.pile[-1]
        if move == DRAW:
            did = f"{self.name(seat)} drew a card."
        else:
            why = self.game.order.explain(top, before.pile[-1])
            did = f"{self.name(seat)} played {top.label}. {why}."
        if not self.view.over:
            return Story(did)
        stuck = self.name(1 - self.view.winners[0])
        return Story(
            did, f"{stuck} got stuck.", f"Nothing beat {top.label}, and no stock was left."
        )
