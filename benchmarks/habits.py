"""Simple habits against the expert, in the games where it pays to be hard to read."""

import sys
from pathlib import Path

import cardlab as cl

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.bots.habits import HABITS

GAMES = {"five-jacks": 2000, "bludgeon": 300, "triads": 3000}

if __name__ == "__main__":
    print("| game | habit | it wins | an expert wins | its mean score |\n" + "|---" * 5 + "|")
    for name, habits in HABITS.items():
        for words, habit in habits.items():
            own, expert = cl.match(
                name, [habit, "expert"], GAMES[name], seed=1, progress=False
            ).records[:2]
            wins = [
                "{:.0%} ({:.0%} to {:.0%})".format(each.wins / each.games, *each.interval())
                for each in (own, expert)
            ]
            score = "{:+.2f} ({:+.2f} to {:+.2f})".format(own.mean_score, *own.interval("score"))
            cells = [cl.GAMES[name].title, words, *wins, "" if name == "five-jacks" else score]
            print(f"| {' | '.join(cells)} |", flush=True)
