"""What this lesson counts as the reader plays."""

from cardlab.course import YOU
from cardlab.screens.tallies.tally import Tally

TRIPLES = Tally("Bets won in each game", lambda _, after: after.scores[YOU] if after.over else None)
