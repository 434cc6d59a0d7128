"""The Jack, Queen and King, who appear in both the cube deck and the ordinary one.

A bust stands on its origin and fits in 60 by 92. Each has a silhouette of its own (feather,
long hair, tall crown), because the silhouette is all that survives on a phone.
"""

from .shared import GOLD, INK, WHITE, line, shape

_BRASS = "#f2a900"  # darker than GOLD, so that headwear shows against a pale ground

_HEAD = "M-15-61h30v17a15 16 0 0 1-30 0z"
_SHOULDERS = "M-29 0q0-23 21-25H8q21 2 21 25z"
_EYES = line("M-6.5-48v1m13-1v1", INK, 3.6)


def _jack(colour: str) -> list[str]:
    skin, hair = "#f0b584", "#5c3520"
    return [
        shape("M-16-62h32l4 22q-20 10-40 0z", hair),
        shape(_SHOULDERS, colour),
        shape("M-7-28l-9 5 7 11 9-7 9 7 7-11-9-5z", WHITE),
        shape(_HEAD + "M-5-32H5v7l-5 6-5-6z", skin),
        shape("M-22-53q-8-17 17-22 23-3 24 15z", colour),  # cap
        line("M-18-54l35-6", INK, 4.5),
        shape("M7-60Q1-86 28-91q2 11-5 17l-5 1 3 3Q16-63 7-60z", _BRASS),  # feather
        line("M7-59q4-14 14-24M-5-38q6 5 12-2", INK, 1.7),  # quill and grin
        line("M0-12h0m0 7h0", GOLD, 4),  # buttons
        _EYES,
    ]


def _queen(colour: str) -> list[str]:
    skin, hair = "#c98a5b", "#3a1d17"
    return [
        shape("M-21-52a21 21 0 0 1 42 0q9 9 4 17 7 13-8 17h-34q-15-4-8-17-5-8 4-17z", hair),
        shape(_SHOULDERS, colour),
        shape("M-5-32H5v7l9 3Q0 2-14-22l9-3z", skin),  # neckline
        shape("M0-62q5 9 15 11v7a15 16 0 0 1-30 0v-7q10-2 15-11z", skin),
        shape("M-17-63l-2-12 11 3 8-12 8 12 11-3-2 12q-17-8-34 0z", _BRASS),  # tiara
        line("M0-85h0m-19 9h0m38 0h0M0-73h0", colour, 4.6),  # jewels
        line("M-8-22h0m3 4h0m5 1.5h0M5-18h0m3-4h0M-16-38h0m32 0h0", WHITE, 3.6),  # pearls
        shape("M-5.5-39h11q-1 5-5.5 5t-5.5-5z", WHITE),  # smile
        _EYES,
    ]


def _king(colour: str) -> list[str]:
    skin = "#f7cba6"
    beard = "M-18-62h36l3 22Q21-19 0-8q-21-11-21-32z"
    return [
        shape("M-30 0q-1-28 20-30h20q21 2 20 30z", colour),
        line("M-19-23l7 19M19-23L12-4", GOLD, 4),  # robe trim
        f'<path d="{beard}" fill="{WHITE}" stroke="{INK}" stroke-width="1.5"/>',
        shape("M-14-61h28v17q0 6-5 6l-9-3-9 3q-5 0-5-6z", skin),
        shape("M-19-58l-5-27 14 12 10-17 10 17 14-12-5 27z", _BRASS),  # crown
        line("M-18-59h36", colour, 4.5),
        line("M-24-85h0M0-89h0m24 4h0M0-69h0", colour, 5),  # jewels
        line("M-12-35q8 3 12-3 4 6 12 3M-3-30q3 2 6 0", INK, 1.7),  # moustache and mouth
        _EYES,
    ]


_BUSTS = {"J": _jack, "Q": _queen, "K": _king}


def bust(face: str, colour: str) -> str:
    """The Jack, Queen or King (J, Q or K), dressed in the colour."""
    return "".join(_BUSTS[face](colour))
