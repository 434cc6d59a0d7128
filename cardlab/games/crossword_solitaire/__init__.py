"""Crossword Solitaire: build all 27 cards into one crossword."""

from cardlab.games import register
from cardlab.games.crossword_solitaire.rules import CrosswordSolitaire

register(
    CrosswordSolitaire,
    layout=f"{__name__}.layout:CrosswordLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
