"""Pass Pass: the colours of a trick compete, and two players share its cards."""

from cardlab.games.pass_pass.rules import ranked

__all__ = ["ranked"]  # its notebook uses it
