"""How long `import cardlab` takes, and how much memory a visitor's kernel holds."""

import statistics
import subprocess
import sys
import urllib.request

import psutil
from _report import report, running_app

RUNS = 9
PAGE = "voila/render/games/cubic-battle.ipynb"
TIMED_IMPORT = "from time import perf_counter as t; a = t(); import cardlab; print(t() - a)"


def import_seconds() -> float:
    """The median over fresh interpreters."""
    command = [sys.executable, "-c", TIMED_IMPORT]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(RUNS))


def kernel_megabytes() -> float:
    """The resident memory of the kernel behind a game's page, once its table is dealt."""
    with running_app() as (address, server_id):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address + PAGE, timeout=60) as page:
            if b"widget-view+json" not in page.read():
                sys.exit(f"{PAGE} showed no table.")
        (kernel,) = psutil.Process(server_id).children()
        return kernel.memory_info().rss / 1e6


if __name__ == "__main__":
    report("import cardlab", import_seconds(), 0.3, "s")
    report("a visitor's kernel", kernel_megabytes(), 100, "MB")
