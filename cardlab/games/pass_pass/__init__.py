"""Pass Pass: the colours of a trick compete, and two players share its cards."""

from cardlab.games import register
from cardlab.games.pass_pass.rules import PassPass, ranked

__all__ = ["ranked"]  # its notebook uses it

register(
    PassPass,
    layout=f"{__name__}.layout:PassPassLayout",
    walkthrough=f"{__name__}.walkthrough:WALKTHROUGH",
    casual=f"{__name__}.casual:choose",
    tips=f"{__name__}.casual:TIPS",
    expert=f"{__name__}.expert:Expert",
)
