"""Top That: keep beating the last card, or draw until you can."""

from cardlab.games import register
from cardlab.games.top_that.rules import TopThat

register(
    TopThat,
    layout=f"{__name__}.layout:TopThatLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
