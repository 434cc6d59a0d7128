from cardlab.games.rummage._questions import MATCHES, spoken
from cardlab.screens.tutorial.checks import seat_names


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
        visitor.click(f"Ask {seat_names(view.game.players)[seat]}")
