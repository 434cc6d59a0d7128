"""The release's public names are still there, and take the same arguments."""

import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name
from types import SimpleNamespace

import pytest
from ipywidgets import DOMWidget

import cardlab as cl
from tests.released.promises import broken, broken_calls, made, released

NAMES = released("names")


@pytest.mark.parametrize("package", NAMES["exports"])
def test_a_package_exports_what_it_did(package):
    assert set(NAMES["exports"][package]) <= set(import_module(package).__all__)


@pytest.mark.parametrize("module", NAMES["modules"])
def test_a_module_keeps_its_names(module):
    assert list(broken(import_module(module), NAMES["modules"][module])) == []


def test_importing_cardlab_is_enough_to_reach_a_games_module():
    # In a new interpreter, because importing a module makes it an attribute of its package.
    eager = ("cardlab.bots", "cardlab.cards", "cardlab.engine", "cardlab.games", "cardlab.orders")
    paths = [module for module in NAMES["modules"] if module.startswith(eager)]
    subprocess.run([sys.executable, "-c", "; ".join(["import cardlab", *paths])], check=True)


@pytest.mark.parametrize("path", NAMES["classes"])
def test_a_class_keeps_its_bases_and_members(path):
    kind, promised = resolve_name(path), NAMES["classes"][path]
    assert [base for base in promised["bases"] if not issubclass(kind, resolve_name(base))] == []
    assert list(broken(kind, promised["members"])) == []


@pytest.mark.parametrize("expression", NAMES["objects"])
def test_a_result_keeps_its_kind_and_members(expression):
    thing, promised = made(expression), NAMES["objects"][expression]
    assert [base for base in promised["bases"] if not isinstance(thing, resolve_name(base))] == []
    assert list(broken(thing, promised["members"])) == []


@pytest.mark.parametrize("expression", NAMES["widgets"])
def test_a_screen_is_an_ipywidget(expression):
    assert isinstance(made(expression), DOMWidget)


@pytest.mark.parametrize("name", NAMES["options"])
def test_a_game_keeps_its_options_and_their_defaults(name):
    for option, choices in NAMES["options"][name].items():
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
