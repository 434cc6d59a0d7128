"""The working tree beside the release, in one run: release.py [ROUNDS] [PART ...]

The parts are play, import, app, static, class, marks and click. With none named, all are run.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, sync_playwright
from repaint import PLAYABLE, TIMED_CLICK

RELEASE = "3dec3e8"
ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 12  # a third of it is even too, so each tree goes first as often
Figures = dict[str, list[float]]

STARTUP = """
from time import perf_counter
start = perf_counter()
import cardlab as cl
imported = perf_counter()
cl.game("top-that").deal()
dealt = perf_counter()
figures = {
    "import cardlab, ms": [1000 * (imported - start)],
    "import and first deal, ms": [1000 * (dealt - start)],
}
"""
RANDOM_PLAY = """
from random import Random
from statistics import geometric_mean
from time import process_time
import cardlab as cl

def play(game, seed):
    state, rng, moves = game.deal(seed), Random(seed), 0
    while not state.over:
        state = state.play(rng.choice(state.moves()))
        moves += 1
    return moves

def rate(game):
    play(game, 0)  # the first game may load a word list
    seed, moves, start = 0, 0, process_time()
    while (spent := process_time() - start) < 0.2:
        seed += 1
        moves += play(game, seed)
    return moves / spent

rates = {name: rate(cl.game(name)) for name in cl.GAMES}
rates["random play, geometric mean"] = geometric_mean(rates.values())
figures = {f"{name}, moves/s": [speed] for name, speed in rates.items()}
"""
TABLE = 'import cardlab as cl\ntable = cl.play("cubic-battle", seed=1, pace=0.4)'
# Each tree runs its own copy of a script. A figure is the number after a pattern in what it prints.
SCRIPTS = {
    "app": ("first_card.py 3", {"first card in the app, s": "a game's own page"}),
    "class": (
        "classroom.py tables 300",
        {
            "first card in a class of 300, s": "has a hand after",
            "its server's time for a move, ms": "for each move",
            "95% of its moves, ms": "answered within",
        },
    ),
    "marks": ("marks.py probability-1-outcomes", {"marking 300 hand-ins, s": "slowest lesson"}),
}
PARTS = ("play", "import", *SCRIPTS, "click", "static")


def unpack_release(folder: Path) -> None:
    command = ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"This needs commit {RELEASE}. In a shallow clone: git fetch --unshallow")
    zipped = folder.with_suffix(".zip")
    zipped.write_bytes(archive.stdout)
    shutil.unpack_archive(zipped, folder)


def checked(code: str, tree: Path) -> str:
    """Some code, which fails if it has imported the installed cardlab in place of the tree's."""
    return f"{code}\nassert cl.__path__[0] == {str(tree / 'cardlab')!r}, cl.__path__\n"


def in_new_python(code: str, tree: Path) -> Figures:
    script = checked(code, tree) + "import json; print(json.dumps(figures))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tree))


def by_script(part: str, tree: Path) -> Figures:
    command, patterns = SCRIPTS[part]
    env = {**os.environ, "PYTHONPATH": str(tree)}
    words = [sys.executable, *f"benchmarks/{command}".split()]
    said = subprocess.check_output(words, cwd=tree, env=env, text=True)
    return {
        name: [float(re.findall(rf"{before} +([\d.,]+)", said)[0].replace(",", ""))]
        for name, before in patterns.items()
    }


@contextmanager
def serving_a_table(tree: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as site:
        cell = nbformat.v4.new_code_cell(checked(TABLE, tree) + "table")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), Path(site, "index.ipynb"))
        # A spare kernel would be starting up while the clicks are timed.
        options = ["--no-browser", "--port", "0", "--spare-kernels", "0"]
        with subprocess.Popen(
            [sys.executable, "-m", "cardlab", "serve", site, *options],
            cwd=tree,
            env={**os.environ, "PYTHONPATH": str(tree)},  # for the kernels
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                found = (re.search(r"http\S+", line) for line in server.stdout or ())
                address = next(filter(None, found), None)
                if not address:
                    sys.exit("cardlab did not start.")
                yield address[0]
            finally:
                server.terminate()


def clicks(browser: Browser, addresses: dict[Path, str], tree: Path) -> Figures:
    times = []
    with browser.new_page() as page:
        page.goto(addresses[tree])
        for _ in range(7):
            page.locator(PLAYABLE).first.wait_for()
            page.wait_for_function("() => document.getAnimations().length === 0")
            times.append(page.locator(PLAYABLE).first.evaluate(TIMED_CLICK))
        page.goto("about:blank")  # frees the kernel
    return {"click to repaint, ms": times}


def compare(measure: Callable[[Path], Figures], release: Path, rounds: int) -> None:
    figures: dict[Path, Figures] = {release: defaultdict(list), ROOT: defaultdict(list)}
    for number in range(rounds):
        # Taking turns, and turns at going first, spreads the machine's noise over both alike.
        for tree in (release, ROOT) if number % 2 else (ROOT, release):
            for name, values in measure(tree).items():
                figures[tree][name] += values
    for name in figures[release]:
        before, now = (statistics.median(figures[tree][name]) for tree in (release, ROOT))
        speed = now / before if name.endswith("/s") else before / now
        print(f"{name:<40}{before:>11,.2f}{now:>11,.2f}{speed:>8.2f}", flush=True)


def compare_clicks(release: Path, rounds: int) -> None:
    with ExitStack() as stack:
        addresses = {tree: stack.enter_context(serving_a_table(tree)) for tree in (release, ROOT)}
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        compare(partial(clicks, browser, addresses), release, rounds)


if __name__ == "__main__":
    rounds = next((int(word) for word in sys.argv[1:] if word.isdecimal()), ROUNDS)
    parts = [word for word in sys.argv[1:] if not word.isdecimal()] or PARTS
    if not {*parts} <= {*PARTS}:
        sys.exit(__doc__)
    with ExitStack() as stack:
        release = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve() / "release"
        unpack_release(release)
        # With PYTHONDONTWRITEBYTECODE set, a tree would otherwise be compiled at every import.
        packages = [tree / "cardlab" for tree in (release, ROOT)]
        subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)

        print(f"{'medians':<40}{'release':>11}{'now':>11}{'speed':>8}  (above 1 is faster now)")
        for part in parts:
            if part == "play":
                compare(partial(in_new_python, RANDOM_PLAY), release, rounds)
            elif part == "import":
                compare(partial(in_new_python, STARTUP), release, 3 * rounds)
            elif part == "click":
                compare_clicks(release, rounds)
            elif part == "static":  # it takes turns with the release by itself
                script = [ROOT / "benchmarks/static.py", str(max(1, rounds // 3)), "--no-phone"]
                subprocess.run([sys.executable, *script], check=True)
            else:
                compare(partial(by_script, part), release, max(1, rounds // 3))
