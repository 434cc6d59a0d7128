"""Rummage: ask for cards that make pairs, and listen to what the others ask."""

from cardlab.games import register
from cardlab.games.rummage.rules import Rummage

register(
    Rummage,
    layout=f"{__name__}.layout:RummageLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
