"""Cubic Battle: seven duels, one card against one card."""

from cardlab.games import register
from cardlab.games.cubic_battle.rules import CubicBattle

register(
    CubicBattle,
    layout=f"{__name__}.layout:CubicBattleLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
