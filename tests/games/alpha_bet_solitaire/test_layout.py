import pytest

import cardlab as cl
from cardlab.screens.table.table import Table
from tests.games.support import played
from tests.screens.support import Visitor


def after(won, lost):
    start = cl.game("alpha-bet-solitaire").deal(shuffles=[cl.CUBE])
    return Visitor(Table(played(start, *["outside"] * won, *["between"] * lost)))


@pytest.mark.parametrize(
    ("won", "lost", "progress"), [(3, 2, "4 to go"), (3, 3, "out of reach"), (7, 0, "reached")]
)
def test_triples_won_are_shown_beside_those_lost_and_the_target(won, lost, progress):
    visitor = after(won, lost)
    assert visitor.text("cl-score") == f"{won} won, {lost} lost"
    assert visitor.text("cl-alpha-tally").split() == ["✓"] * won + ["✗"] * lost
    assert visitor.text("cl-tag") == f"Target 7: {progress}"


def test_the_verdict_compares_the_score_with_the_target():
    assert after(7, 2).text("cl-verdict") == "You won the game, with 7 triples!"
    assert after(6, 3).text("cl-verdict") == "No win this time: 6 triples, and the target was 7."
