def make(visitor, view, move):
    visitor.click("Draw a card" if move == "draw" else move.card.label)
