import pytest

from cardlab.engine import Hands, Position, Public
from cardlab.engine.position import seen_by
from tests.engine.toys import HighCard


class Counted(Position):
    total: Public[int] = 0

    def __post_init__(self):
        if self.total < 0:
            raise ValueError("below zero")

    def worth(self):
        return self.total


class Doubled(Counted):
    hands: Hands = ()
    highest: Public[int] = 0

    def __post_init__(self):
        super().__post_init__()
        numbers = [card.number for hand in self.hands for card in hand]
        object.__setattr__(self, "highest", max(numbers, default=0))

    def worth(self):
        return 2 * super().worth()


def test_but_runs_post_init():
    with pytest.raises(ValueError, match="below zero"):
        Doubled(scores=(0,)).but(total=-1)


def test_a_method_can_call_super():
    assert Doubled(scores=(0,), total=1).but(total=4).worth() == 8


def test_post_init_is_not_given_hidden_cards():
    now = Doubled(scores=(0, 0)).but(hands=HighCard().deal(1).position.hands)
    assert seen_by(now, None).highest == now.highest > 0
