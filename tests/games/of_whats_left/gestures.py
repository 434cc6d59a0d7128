from tests.screens.support import name_of


def make(visitor, view, move):
    if move == "pass":
        visitor.click("Pass")
        return
    wilds = [card for card in move.cards if card.suit == "*"]
    for card in move.cards:
        if card not in wilds:
            visitor.click(card.label)
    in_hand = [node for node in visitor.offering("click") if name_of(node) == "Wild card"]
    for node in in_hand[: len(wilds)]:
        visitor.click(node)
    if visitor.nodes("cl-owl-choices"):
        ranks = ", ".join(card.name.removeprefix("*") for card in wilds)
        visitor.click(f"{'Wilds' if len(wilds) > 1 else 'Wild'} as {ranks}:")
    else:
        visitor.click("Play")
