def make(visitor, view, move):
    visitor.click(move.capitalize())
