"""How long it takes to check a word or a crossword turn."""

import statistics
import subprocess
import sys
from time import perf_counter

from _report import report

import cardlab as cl
from cardlab.games._spelling import _word_for

GAMES = 40
FRESH_RUNS = 9
# A crossword has read the list already, to see whether its first hand needs dealing again.
FIRST_CHECK = """
from time import perf_counter
import cardlab as cl
state = cl.game("words").deal(shuffles=["A Z H V ..."])
start = perf_counter()
state.play("have zoo")
print(perf_counter() - start)
"""


def first_check_ms() -> float:
    """The median over fresh interpreters. It includes reading the word list."""
    command = [sys.executable, "-c", FIRST_CHECK]
    runs = [float(subprocess.check_output(command)) for _ in range(FRESH_RUNS)]
    return 1000 * statistics.median(runs)


def checks_ms(name: str) -> list[float]:
    """The time to check each move of the casual bot's games, as if it had been typed."""
    times = []
    for seed in range(GAMES):
        state, player = cl.game(name).deal(seed), cl.bot("casual", seed)
        while not state.over:
            text = str(player(state.view(state.player)))
            _word_for.cache_clear()  # the bot has just looked these words up
            start = perf_counter()
            state = state.play(text)
            if text != "give up":
                times.append(1000 * (perf_counter() - start))
    return times


if __name__ == "__main__":
    report("the first word checked, from cold", first_check_ms(), 20, "ms")
    for name, what in (("words", "a word"), ("crossword-solitaire", "a crossword turn")):
        times = checks_ms(name)
        report(f"checking {what}, median", statistics.median(times), 20, "ms")
        report(f"checking {what}, slowest", max(times), 20, "ms")
