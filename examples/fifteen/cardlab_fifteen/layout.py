import cardlab as cl
from cardlab.screens import Story
from cardlab.ui import el, fan, row, spot
from cardlab_fifteen.rules import LIMIT


class FifteenLayout(cl.Layout):
    cover = "J1R Q2P K3S"
    colour = "#6b3a78"
    style = "layout.css"

    def score(self, seat):
        return f"{len(self.now.hands[seat])} in hand"

    def middle(self):
        latest = [self.card(card) for card in self.now.played[-3:]]
        return row(
            spot(fan(latest, "Played", "small") if latest else None, "Played", size="small"),
            spot(el(".fifteen-total", self.now.total, data_over=self.now.total > LIMIT), "Total"),
        )

    def prompt(self):
        return f"Play a card. There is room for {LIMIT - self.now.total} more."

    def tell(self, before, seat, move):
        return Story(f"{self.name(seat)} played {move.card.label}, making {self.now.total}.")
