from random import Random

from cardlab.bots.choosing import best
from cardlab.engine import Move, View
from cardlab.games.pass_pass.rules import Colours, points, ranked

TIPS = (
    "Play a card that would be best or second best if the trick stopped now.",
    "If you play last, aim to be second best, which takes two cards. Use your lowest that will.",
    "If you play earlier, go high. If you cannot win anything, throw away your lowest card.",
    "Take the colour that you have least of, and then the most diamonds.",
)


def choose(view: View[Colours], rng: Random) -> Move:
    now = view.position
    colours = [card.colour for card in now.collected[now.seat]]
    last_to_play = len(now.trick) == view.game.players - 1

    def worth_taking(move: Move) -> tuple[int, int, int]:
        held = sum(colours.count(card.colour) for card in move.cards)
        return -held, len({card.colour for card in move.cards}), points(move.cards)

    def worth_playing(move: Move) -> tuple[int, int]:
        place = ranked(now.trick + move.cards).index(move.card)
        if place > 1:
            return 0, -move.card.number
        return (1 + place, -move.card.number) if last_to_play else (1, move.card.number)

    return best(view.moves(), worth_taking if now.to_take else worth_playing, rng)
