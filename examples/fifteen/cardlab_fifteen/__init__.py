"""Fifteen. Each part is given by its address, so it is imported only when it is needed."""

import cardlab as cl
from cardlab_fifteen.rules import Fifteen

cl.register(
    Fifteen,
    layout="cardlab_fifteen.layout:FifteenLayout",
    walkthrough="cardlab_fifteen.walkthrough:WALKTHROUGH",
    casual="cardlab_fifteen.casual:choose",
    tips="cardlab_fifteen.casual:TIPS",
    expert="cardlab_fifteen.expert:Expert",
)
