from cardlab.games._spelling_layout import spoken
from cardlab.games.crossword_solitaire.rules import placings


def squares(visitor):
    return {node["key"]: node for node in visitor.offering("click", "cl-crossword")}


def key(square):
    return f"square {square[0]},{square[1]}"


def put(visitor, letter, square):
    cards = visitor.offering("click", "cl-hand")
    (card,) = [c for c in cards if c["attributes"]["aria-label"].startswith(spoken(letter))]
    visitor.click(card)
    visitor.click(squares(visitor)[key(square)])


def make(visitor, view, move):
    if move == "give up":
        visitor.click("Give up")
        return
    waiting = placings(move)
    while waiting:  # the grid grows round each card, which brings the next square into sight
        square = next(square for square in waiting if key(square) in squares(visitor))
        put(visitor, waiting.pop(square), square)
    visitor.click("Lay cards")
