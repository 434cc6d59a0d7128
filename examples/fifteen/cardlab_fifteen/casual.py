from cardlab_fifteen.rules import LIMIT

TIPS = ("Try to leave a total of 3, 7, 11 or 15.", "If you cannot, play low.")


def choose(view):
    return rule_of_thumb(view.hand, view.position.total)


def rule_of_thumb(hand, total):
    # No card is worth 4, so after any reply the next good total is one card away.
    good = [card for card in hand if total + card.number in range(3, LIMIT + 1, 4)]
    return good[0] if good else min(hand, key=lambda card: card.number)
