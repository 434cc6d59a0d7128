"""An ordinary deck of bears, dressed for a night out. Each suit has its own bear and tailor."""

from functools import cache

from .shared import GOLD, INK, WHITE, box, card, dots, line, place, shape
from .standard import COLOURS, pip, rank_text

_NIGHT = "#2a1440"
_MUZZLE = "#fbe8c8"
_FUR = {"C": "#8a5a33", "D": "#dba35a", "H": "#b5764a", "S": "#f4f1ea"}
_SPOTLIGHT = {"C": "#d3efd6", "D": "#ffe7c2", "H": "#ffdbe0", "S": "#b9c6f0"}


@cache
def bear_face(rank: int, suit: str) -> str:
    """The front of a card. Jacks, Queens and Kings wear dark glasses."""
    colour = COLOURS[suit]
    return card(
        shape("M32 135V37a31.5 31.5 0 0 1 63 0v98z", _SPOTLIGHT[suit]),
        place(_bear(_FUR[suit], colour, glasses=rank > 10), 63.5, 58),
        box(32, 112, 63, 23, 0, colour),
        pip(suit, 63.5, 121, 0.85, WHITE),
        rank_text(rank, 16, 28, colour),
        pip(suit, 16, 47, 1, colour),
    )


@cache
def bear_back() -> str:
    """A bear in the spotlight, under the stars."""
    return card(
        box(4, 4, 92, 132, 5, _NIGHT),
        line("M9 9h82v122H9z", GOLD, 1.2),
        line("M50 112v13M35 109l-6 13M65 109l6 13M50 28V15M35 31l-6-13M65 31l6-13", GOLD, 2),
        dots("17 24, 83 24, 17 116, 83 116", 4, GOLD),
        dots("50 70", 72, GOLD),
        place(_head(_FUR["C"], _NIGHT, glasses=True), 50, 76, 0.95),
    )


def _bear(fur: str, cloth: str, glasses: bool) -> str:
    """Head and shoulders, with the middle of the face at the origin."""
    return (
        shape("M-31.5 56V30q0-6 7-8L0 15l24.5 7q7 2 7 8v26z", cloth)
        + line("M-25 29v24M25 29v24", "#fff6", 1)
        + shape("M-11 18h22L0 48z", WHITE)
        + line("M-12 21l-7 12 7 1-3 5L0 51l15-12-3-5 7-1-7-12", GOLD, 1.5)
        + _head(fur, cloth, glasses)
        + shape("M-9 21l18 10V21L-9 31z", INK)
    )


def _head(fur: str, hat: str, glasses: bool) -> str:
    if glasses:
        eyes = shape("M-17-7h34v3q-1 8-8 8T1-4h-2q-1 8-8 8t-8-8z", INK)
    else:
        eyes = dots("-8.5-2, 8.5-2", 4.6, INK)
    return (
        dots("-20-19, 20-19", 17, fur)
        + dots("-20-20, 20-20", 8, "#e9a99a")
        + shape("M-22 3c0-31 44-31 44 0 0 25-44 25-44 0z", fur)
        + shape("M-10 10c0-13 20-13 20 0 0 12-20 12-20 0z", _MUZZLE)
        + shape("M-5 4q5-3 10 0-1 5-5 5t-5-5z", INK)
        + line("M0 8v4m-5 0q2.5 3 5 0 2.5 3 5 0", INK, 1.4)
        + eyes
        + shape("M-13-16l2-17q1-4 5-3l6 2 6-2q4-1 5 3l2 17z", hat)
        + line("M-11-20h22", GOLD, 3.5)
        + line("M-26-11Q0-20 27-14", hat, 5)
        + shape("M8-19q0-19 15-24Q22-26 8-19z", "#fffdf5")
    )
