"""The games, one folder each. Importing a folder's rules registers its game."""

from cardlab.engine.registry import GAMES, G, game, register, ship
from cardlab.engine.saved import BadSave, dumps, loads
from cardlab.games._wordlist import WORDS

__all__ = ["GAMES", "WORDS", "BadSave", "dumps", "game", "loads", "register"]

CUBE_CARDS = "From “Cube Cards” on the Paradox Point blog (2017)."  # several games' credit
_EASIEST_FIRST = (
    *("cubic-battle", "top-that", "triads", "alpha-bet", "alpha-bet-solitaire", "words"),
    *("crossword-solitaire", "five-jacks", "rummage", "bludgeon"),
    *("short-zoot-suit", "of-whats-left", "hipparchus", "pass-pass"),
)
for _name in _EASIEST_FIRST:
    ship(_name, f"{__name__}.{_name.replace('-', '_')}.rules")


def register_folder(rules: G) -> G:
    """Register one of cardlab's games, with the parts that lie beside its rules."""
    folder = rules.__module__.removesuffix(".rules")
    return register(
        rules,
        layout=f"{folder}.layout:{rules.__name__}Layout",
        walkthrough=f"{folder}.walkthrough:WALKTHROUGH",
        casual=f"{folder}.bots:casual",
        tips=f"{folder}.bots:TIPS",
        expert=f"{folder}.bots:Expert",
    )
