"""Hipparchus: tricks played from a hand that may never be rearranged."""

from cardlab.games import register
from cardlab.games.hipparchus.rules import Hipparchus

register(
    Hipparchus,
    layout=f"{__name__}.layout:HipparchusLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
