"""Triads: rock, paper, scissors for three, with a hand that runs down."""

from cardlab.games import register
from cardlab.games.triads.rules import Triads

register(
    Triads,
    layout=f"{__name__}.layout:TriadsLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
