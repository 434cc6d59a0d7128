"""Cubic Battle: the two cards face each other, with the orders' votes between them."""

from cardlab.engine import Move, Trick
from cardlab.games._layouts import GameLayout, order_reminder, votes
from cardlab.games.cubic_battle.rules import Battle
from cardlab.screens.table.layout import Story
from cardlab.ui.nodes import Child, Node
from cardlab.ui.pieces import row, spot

DUELS = 7


class CubicBattleLayout(GameLayout[Battle]):
    style = "../_order_layout.css"
    unit = "pair"
    cover = "J3R Q2P K1S"

    def status(self) -> str:
        fought = DUELS - max(map(len, self.now.hands))
        return f"Duel {fought if len(self._duel.cards) == 2 else fought + 1} of {DUELS}"

    def middle(self) -> Child:
        near = self.view.seat or 0
        cards = self._by_seat(self._duel)
        between = votes(self.game.order, cards.get(near), cards.get(1 - near))
        return row(self._side(near), between, self._side(1 - near))

    def prompt(self) -> str:
        return "Choose a card to answer it." if self.now.led else "Choose a card to lead."

    def reminder(self) -> Child:
        return order_reminder(self.game.order)

    def tell(self, before: Battle, seat: int, move: Move) -> Story:
        if self.now.led or self.now.last is None:
            return Story(f"{self.name(seat)} led {move.card.label}.")
        _, pair, winner = self.now.last
        return Story(
            f"{self.name(seat)} answered with {move.card.label}.",
            "Nobody won the pair." if winner is None else f"{self.name(winner)} won the pair.",
            f"{self.game.order.explain(*pair)}.",
        )

    @property
    def _duel(self) -> Trick:
        """The duel on show. A settled one stays until the next lead."""
        now = self.now
        return now.last if now.last and not now.led else Trick(1 - now.seat, now.led, None)

    def _side(self, seat: int) -> Node:
        card, winner = self._by_seat(self._duel).get(seat), self._duel.winner
        goes_to = None if winner is None else f"seat-{winner}"
        shown = card and self.card(card, goes_to=goes_to)
        return spot(shown, self.name(seat), winner=winner == seat)
