from cardlab.games.rummage._questions import MATCHES, spoken
from tests.screens.support import name_of


def make(visitor, view, move):
    if move == "draw":
        visitor.click("Draw a card")
    elif move.verb == "pair":
        for card in move.cards:
            visitor.click(card.label)
    else:
        _, seat, question = move.words
        visitor.click(next(card for card in view.hand if card in MATCHES[question]).label)
        visitor.click(f"{spoken(question)} (")
        asks = [node for node in visitor.offering("click") if name_of(node).startswith("Ask ")]
        visitor.click(asks[(seat - view.seat - 1) % view.game.players])
