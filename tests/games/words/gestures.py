def make(visitor, view, move):
    if move == "give up":
        visitor.click("Give up")
    else:
        visitor.send(visitor.offering("input", "cl-felt")[0], "input", str(move))
        visitor.send(visitor.offering("submit", "cl-felt")[0], "submit", {"words": str(move)})
