def make(visitor, view, move):
    for card in move.cards:
        visitor.click(f"{card.label},")
