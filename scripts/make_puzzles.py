"""Find each game's puzzles, and write its puzzles.json: python scripts/make_puzzles.py [GAME...]

It gives the same files each time. docs/reference/methods.md says why some games have none.
"""

import sys
from typing import Any

from cardlab.bots.puzzles.finding import find
from cardlab.games import game

COUNT = 36
DEALS = 3_000
# Each game's budget for one position, and its options. A game of several rounds is cut to one,
# and Bludgeon has no betting, so that the only aim is to win.
GAMES: dict[str, tuple[int, dict[str, Any]]] = {
    "cubic-battle": (6_000, {}),
    "top-that": (3_000, {}),
    "alpha-bet": (1_000, {}),
    "alpha-bet-solitaire": (1_000, {}),
    "five-jacks": (3_000, {}),
    "rummage": (3_000, {}),
    "bludgeon": (8_000, {"betting": False}),
    "short-zoot-suit": (2_000, {"rounds": 1}),
    "of-whats-left": (2_000, {"rounds": 1, "players": 3}),
    "hipparchus": (2_000, {"rounds": 1}),
    "pass-pass": (3_000, {"rounds": 1, "players": 3}),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        budget, options = GAMES[name]
        # Within its budget, Alpha-Bet Solitaire has only two kinds of puzzle.
        kinds = 2 if name == "alpha-bet-solitaire" else 5
        found = find(game(name, **options), COUNT, DEALS, budget, kinds)
        found.save()
        print(found, flush=True)
