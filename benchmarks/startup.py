"""How long `import cardlab` takes, and how much memory a visitor's kernel holds."""

import re
import statistics
import subprocess
import sys
import urllib.request

import psutil

RUNS = 9
PAGE = "voila/render/games/cubic-battle.ipynb"
TIMED_IMPORT = "from time import perf_counter as t; a = t(); import cardlab; print(t() - a)"


def import_seconds() -> float:
    """The median over fresh interpreters."""
    command = [sys.executable, "-c", TIMED_IMPORT]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(RUNS))


def kernel_megabytes() -> float:
    """The resident memory of the kernel behind a game's page, once its table is dealt."""
    command = [sys.executable, "-m", "cardlab", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())
            if address is None:
                sys.exit("cardlab did not start.")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address[0] + PAGE, timeout=60) as page:
                if b"widget-view+json" not in page.read():
                    sys.exit(f"{PAGE} showed no table.")
            (kernel,) = psutil.Process(server.pid).children()
            return kernel.memory_info().rss / 1e6
        finally:
            server.terminate()


def report(name: str, figure: float, target: float, unit: str) -> None:
    verdict = "met" if figure < target else "MISSED"
    print(f"{name:<20}{figure:>7.3g} {unit:<4}target: under {target} {unit}, {verdict}")


if __name__ == "__main__":
    report("import cardlab", import_seconds(), 0.3, "s")
    report("a visitor's kernel", kernel_megabytes(), 100, "MB")
