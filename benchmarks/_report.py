"""What the benchmarks share."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def report(name: str, figure: float, target: float, unit: str, *, at_least: bool = False) -> None:
    met = figure >= target if at_least else figure < target
    goal = f"{'at least' if at_least else 'under'} {target:,} {unit}"
    shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"{name:<44}{shown:>9} {unit:<8}target: {goal}, {'met' if met else 'MISSED'}")


def rounds(usual: int) -> int:
    """The number on the command line, or one with `--quick`."""
    given = [int(each) for each in sys.argv[1:] if each.isdecimal()]
    return given[0] if given else 1 if "--quick" in sys.argv else usual


@contextmanager
def running_app() -> Iterator[tuple[str, int]]:
    """Start `cardlab`. Gives its address and its process's id."""
    command = [sys.executable, "-m", "cardlab", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout and re.search(r"http\S+", server.stdout.readline())
            if not address:
                sys.exit("cardlab did not start.")
            yield address[0], server.pid
        finally:
            server.terminate()
