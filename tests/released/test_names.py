"""The names in the released manual are still there, and take the same arguments."""

import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from ipywidgets import DOMWidget

import cardlab as cl
from tests.released.promises import SNAPSHOT, broken, broken_calls, released

OPTIONS = released("options")
SCREENS = (
    *("cl.play()", "cl.rules('triads')", "cl.tutorial()", "cl.print_deck()", "cl.worksheet()"),
    *("cl.exercises('probability-1-outcomes')", "cl.experiment(a)", "cl.pool(a)", "cl.marks()"),
    *("cl.order_explorer()", "cl.question_builder()", "cl.sample_space()", "cl.ask('Why?')"),
)


def documented():
    """Each entry of the released reference: its module, name, parameters and members."""
    text = (SNAPSHOT / "reference.txt").read_text("utf-8").replace("=…", "=...")
    for section in text.replace("=Ellipsis", "=...").split("\n## ")[1:]:
        for entry in section.split("\n- ")[1:]:
            short, name, parameters = re.match(r"`(cl\.)?(\w+)(.*?)`", entry).groups()
            heads = [line.partition("`: ")[0] + "`" for line in entry.split("\n  - ")[1:]]
            members = dict(re.findall(r"`\.(\w+)(.*?)`", " ".join(heads)))
            module = "cardlab" if short else section.split()[0]
            yield pytest.param(module, name, parameters, members, id=name)


@pytest.mark.parametrize(("module", "name", "parameters", "members"), list(documented()))
def test_a_documented_name_is_used_as_it_was(module, name, parameters, members):
    package = import_module(module)
    assert list(broken(package, {name: parameters})) == []
    assert list(broken(getattr(package, name), members)) == []


@pytest.mark.parametrize("expression", SCREENS)
def test_a_screen_is_an_ipywidget(expression):
    assert isinstance(eval(expression, {"cl": cl, "a": cl.roll(cl.DIE) == 6}), DOMWidget)


@pytest.mark.parametrize("name", OPTIONS)
def test_a_game_keeps_its_options_and_their_defaults(name):
    for option, choices in OPTIONS[name].items():
        values = [cl.game(name, **{option: choice}).options[option] for choice in choices]
        assert list(map(cl.GAMES[name].offers[option].save, values)) == choices
        assert cl.game(name).options[option] == values[0]


@pytest.mark.parametrize(
    ("before", "now", "safe"),
    [
        ("(a, b=1)", "(a, b=1, c=2, *, d=3)", True),
        ("(a, /)", "(renamed)", True),
        ("(a, *, b=1)", "(a=0, b=1)", True),
        ("(a, b)", "(b, a)", False),
        ("(a)", "(renamed)", False),
        ("(a)", "(a, /)", False),
        ("(a)", "(*, a)", False),
        ("(a)", "(a, b)", False),
        ("(a, b=1)", "(a)", False),
        ("(a=1)", "(a=2)", False),
        ("(a=1)", "(a)", False),
        ("(a=...)", "(a)", False),
        ("(*cards)", "(a=1, *cards)", False),
        ("(**options)", "()", False),
    ],
)
def test_the_comparison_tells_a_safe_change_from_a_breaking_one(before, now, safe):
    assert (list(broken_calls(before, now)) == []) == safe


def test_the_comparison_notices_what_has_gone():
    now = SimpleNamespace(kept=1, value=2, deal=lambda number: None)
    assert list(broken(now, {"kept": "", "lost": "", "value": "()", "deal": "(seed=None)"})) == [
        "lost is gone",
        "value is gone, or cannot be called",
        "deal: seed is gone, or has moved",
        "deal: number is required",
    ]
