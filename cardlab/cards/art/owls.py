"""An ordinary deck of owl knights on the night watch. The lower the rank, the sleepier the owl."""

from functools import cache

from .shared import GOLD, INK, WHITE, box, card, dots, line, place, shape
from .standard import COLOURS, pip, rank_text

_SKY = "#35589f"
_MIDNIGHT = "#1c2b52"
_MAGIC = "#6a2fa8"
_STEEL = "#c3ccdb"
_FEATHERS = "#a9784a"
_FACE = "#fbecd0"
_BANNER = "M3 8q0-5 5-5h22v70l-13.5-9L3 73z"
_WALL = "M33 136v-30h11v7h14v-7h13v7h14v-7h11v30z"
_STAR = "M0-12l3.5 7.5 8 1-6 5.5 1.5 8.5L0 6.5l-7 4L-5.5 2l-6-5.5 8-1z"

_ASLEEP = line("M-15-1q5 6 10 0M5-1q5 6 10 0", INK, 2)
_AWAKE = dots("-10 0, 10 0", 13, GOLD) + dots("-10 0, 10 0", 7, INK)
_DROWSY = _AWAKE + shape("M-17 0v-7h14v7zM3 0v-7h14v7z", _FACE) + line("M-17 0h14M3 0h14", INK, 1.6)
_SNORES = line("M78 20h6l-6 7h6M86 10h5l-5 6h5", WHITE, 1.6)


@cache
def owl_face(rank: int, suit: str) -> str:
    """The front of a card, from 2 to King (13)."""
    colour = COLOURS[suit]
    eyes = _ASLEEP if rank <= 6 else _DROWSY if rank <= 10 else _AWAKE
    return card(
        _on_watch(_SKY, _owl(eyes) + _helmet(colour)),
        _SNORES if rank <= 6 else dots("82 16, 90 28", 2.5, WHITE),
        shape("M50.5 88h28v20q0 14-14 21-14-7-14-21z", WHITE),
        pip(suit, 64.5, 105, 0.95, colour),
        shape(_BANNER, colour),
        rank_text(rank, 16.5, 28, WHITE),
        pip(suit, 16.5, 47, 0.95, WHITE),
    )


@cache
def wild_face(rank: int = 0) -> str:
    """A wild card: the castle's wizard. Once it is played, it shows the rank it stands for."""
    hat = shape("M-17-14L4-50l13 36z", GOLD) + line("M-23-13h46", GOLD, 5)
    return card(
        _on_watch(_MAGIC, _owl(_AWAKE, "#e8e4f2") + hat + _star(2, -26, 0.5, _MAGIC)),
        dots("64.5 107", 34, WHITE),
        _star(64.5, 107, 1.15, _MAGIC),
        shape(_BANNER, _MAGIC),
        rank_text(rank, 16.5, 28, WHITE) if rank else _star(16.5, 20, 1, GOLD),
        _star(16.5, 47, 1, GOLD),
    )


@cache
def owl_back() -> str:
    """A knight asleep against the full moon."""
    return card(
        box(4, 4, 92, 132, 5, _MIDNIGHT),
        dots("16 18, 34 12, 13 100, 88 96, 12 42", 3, WHITE),
        dots("50 64", 72, "#ffe9a8"),
        place(_owl(_ASLEEP) + _helmet(COLOURS["H"]), 50, 66, 0.95),
        shape("M4 136v-32h14v9h12v-9h14v9h12v-9h14v9h12v-9h14v32z", "#66718f"),
        _SNORES,
    )


def _on_watch(sky: str, owl: str) -> str:
    return (
        box(33, 4, 63, 132, 4, sky)
        + shape("M46 10a8 8 0 1 0 7 12 8 8 0 0 1-7-12z", "#ffe9a8")
        + place(owl, 64.5, 62)
        + shape(_WALL, "#8791ab")
    )


def _owl(eyes: str, feathers: str = _FEATHERS) -> str:
    """With the middle of the face at the origin."""
    return (
        shape("M-22-4l-4-21 14 9h24l14-9-4 21q13 30 0 56h-44q-13-26 0-56z", feathers)
        + line("M-21 18q7 14 2 28M21 18q-7 14-2 28M-9 19l3 3 3-3m6 0l3 3 3-3", "#0005", 1.5)
        + dots("-10 0, 10 0", 22, _FACE)
        + eyes
        + shape("M-4 6h8l-4 9z", "#f08a1c")
    )


def _helmet(plume: str) -> str:
    return (
        f'<path d="M0-28q-3-16 14-14-7 4-8 15z" fill="{plume}" stroke="{WHITE}"/>'
        + shape("M-20-10c0-27 40-27 40 0z", _STEEL)
        + line("M-21-11h42M0-11v8", "#7d89a3", 4)
        + line("M-8-22v5M0-24v7M8-22v5", INK, 1.6)
    )


def _star(x: float, y: float, scale: float, colour: str) -> str:
    return place(shape(_STAR, colour), x, y, scale)
