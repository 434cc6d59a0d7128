"""Bludgeon: get close to 13 without reaching it, and bet points on being closest."""

from cardlab.games import register
from cardlab.games.bludgeon.rules import Bludgeon

register(
    Bludgeon,
    layout=f"{__name__}.layout:BludgeonLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
