"""Of What's Left: get rid of nearly all your cards, but let someone else go out."""

from cardlab.games import register
from cardlab.games.of_whats_left.rules import OfWhatsLeft

register(
    OfWhatsLeft,
    layout=f"{__name__}.layout:OfWhatsLeftLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
