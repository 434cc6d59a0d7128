"""Words: spell one or two words that use all four of your cards."""

from cardlab.games import register
from cardlab.games.words.rules import Words

register(
    Words,
    layout=f"{__name__}.layout:WordsLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
