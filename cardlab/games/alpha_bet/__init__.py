"""Alpha-Bet: will the next letter fall between these two?"""

from cardlab.games import register
from cardlab.games.alpha_bet.rules import AlphaBet

register(
    AlphaBet,
    layout=f"{__name__}.layout:AlphaBetLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
