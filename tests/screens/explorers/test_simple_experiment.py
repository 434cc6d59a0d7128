"""An experiment drawn simply, and dice with colours."""

import pytest

import cardlab as cl
from cardlab.screens.explorers.asked import ask
from cardlab.screens.explorers.experiment import Experiment
from tests.screens.support import Visitor


def rolled(question, **options):
    visitor = Visitor(Experiment(question, title="Will it?", seed=1, **options))
    visitor.send(visitor.offering("submit")[0], "submit", {"prediction": "1/2"})
    visitor.click("Roll 10")
    return visitor


def test_a_simple_one_draws_less_and_keeps_the_same():
    six = cl.roll(cl.DIE) == 6
    usual, simple = rolled(six), rolled(six, simple=True)
    for words in ("95% band", "probably", "Roll 1,000"):
        assert words in str(usual.description)
        assert words not in str(simple.description)
    assert "of 10 rolls" in simple.text("cl-lab-so-far")
    assert "Bar chart" in str(simple.description)
    assert simple.screen.keep() == usual.screen.keep()


def test_a_die_is_drawn_in_its_colour_and_called_by_its_name():
    named = cl.roll(cl.die(6, colour="Red")) > cl.roll(cl.die(4, colour="blue", name="small die"))
    drawn = str(rolled(named).description)
    for words in ("1 red die, and 1 small die marked", "A red die showing", "#ff7b72", "#79b8ff"):
        assert words in drawn
    assert str(named) == "the red die > the small die"
    assert ask(named, title="?").id == ask(cl.roll(cl.DIE) > cl.roll(cl.die(4)), title="?").id
    assert "the red dice" in str(cl.roll(cl.die(colour="red"), 2).sum())
    with pytest.raises(cl.Refusal, match="red, blue"):
        cl.die(colour="tartan")
