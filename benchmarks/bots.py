"""How the expert, casual and random bots fare against each other, and how long the expert thinks.

Name some games to measure only those. All of them take about 45 minutes on two cores.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from time import process_time

import cardlab as cl
from cardlab.bots import Match, Record

# Enough games to show each edge. The slowest come first, so that the cores finish together.
GAMES = {
    "bludgeon": 2000,
    "crossword-solitaire": 200,
    "pass-pass": 200,
    "short-zoot-suit": 120,
    "top-that": 1500,
    "rummage": 600,
    "cubic-battle": 1000,
    "of-whats-left": 160,
    "hipparchus": 200,
    "five-jacks": 6000,
    "triads": 3000,
    "alpha-bet": 6000,
    "alpha-bet-solitaire": 3000,
    "words": 1000,
}
ONE_ROUND = ("pass-pass", "short-zoot-suit", "of-whats-left")
PAIRS = [("expert", "casual"), ("expert", "random"), ("casual", "random")]


def versus(match: Match) -> str:
    def share(record: Record) -> str:
        low, high = record.interval()
        return f"{100 * record.wins / record.games:.0f} ({100 * low:.0f}–{100 * high:.0f})"

    return f"{share(match[0])} v {share(match[1])}"


def rows(name: str) -> str:
    game = cl.game(name, rounds=1) if name in ONE_ROUND else cl.game(name)
    thinker, seconds = cl.bot("expert", seed=1), []

    def expert(view: cl.View) -> cl.Move:
        start = process_time()
        move = thinker(view)
        if len(view.moves()) > 1:
            seconds.append(process_time() - start)
        return move

    matches = [
        cl.match(game, [expert if a == "expert" else a, b], GAMES[name], seed=1, progress=False)
        for a, b in PAIRS
    ]
    slow = sorted(seconds)[int(0.95 * len(seconds))]
    lines = [[game.title, f"{GAMES[name]:,}", *map(versus, matches), f"{slow:.2f}"]]
    if name == "bludgeon":
        points = [
            "{:+.2f} ({:+.2f} to {:+.2f})".format(each[0].mean_score, *each[0].interval("score"))
            for each in matches
        ]
        lines.append(["Bludgeon, points a game", "", *points, ""])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    print("| game | games |", *(f"{a} v {b} |" for a, b in PAIRS), "seconds |")
    print("|---" * 6 + "|")
    with ProcessPoolExecutor() as pool:
        for text in pool.map(rows, sys.argv[1:] or GAMES):
            print(text, flush=True)
