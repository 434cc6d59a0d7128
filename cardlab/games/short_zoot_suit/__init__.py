"""Short Zoot Suit: win tricks, fail to follow suit, and do each as often as the other."""

from cardlab.games import register
from cardlab.games.short_zoot_suit.rules import ShortZootSuit

register(
    ShortZootSuit,
    layout=f"{__name__}.layout:ShortZootSuitLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
