"""5 Jacks: claim four Jacks, truly or not, and then show a real one."""

from cardlab.games import register
from cardlab.games.five_jacks.rules import FiveJacks

register(
    FiveJacks,
    layout=f"{__name__}.layout:FiveJacksLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
