"""All that a rules file needs, and the states and views that players get from it."""

from cardlab.engine._game import Game, House
from cardlab.engine._move import IllegalMove, Move, Trick, Turn, card_moves
from cardlab.engine._options import Option, option, order_option, rounds_option
from cardlab.engine._view import View
from cardlab.engine.clues import CardClue, Clue, HandClue, HandMemory
from cardlab.engine.dealer import Shuffle, pick, shuffled
from cardlab.engine.piles import best_seats, deal_hands, given, point_to, replaced, taken, without
from cardlab.engine.position import (
    FaceDown,
    FaceUp,
    FaceUpBySeat,
    Hands,
    OwnStocks,
    Pile,
    Position,
    Public,
)
from cardlab.engine.state import State

__all__ = [
    "CardClue",
    "Clue",
    "FaceDown",
    "FaceUp",
    "FaceUpBySeat",
    "Game",
    "HandClue",
    "HandMemory",
    "Hands",
    "House",
    "IllegalMove",
    "Move",
    "Option",
    "OwnStocks",
    "Pile",
    "Position",
    "Public",
    "Shuffle",
    "State",
    "Trick",
    "Turn",
    "View",
    "best_seats",
    "card_moves",
    "deal_hands",
    "given",
    "option",
    "order_option",
    "pick",
    "point_to",
    "replaced",
    "rounds_option",
    "shuffled",
    "taken",
    "without",
]
