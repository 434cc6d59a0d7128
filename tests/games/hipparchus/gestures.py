from cardlab.games.hipparchus._blocks import blocks
from cardlab.text.wording import counted


def make(visitor, view, move):
    number, _, place = move.words
    size = next(size for _, size, start in blocks(view.hand) if start == place)
    visitor.click(f"{counted(size, move.card.name)} at place {place}")
    if size > 3:
        visitor.click(f"Play {counted(number, move.card.name)}")
