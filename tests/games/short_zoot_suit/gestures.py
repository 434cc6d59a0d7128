def make(visitor, view, move):
    if move.cards:
        visitor.click(move.card.label)
    if move.verb:
        visitor.click({"stash": "Stash", "draw": "Draw a card", "pass": "Pass"}[move.verb])
