"""Publish a static site, and serve it as a plain web space would."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.cli.servers import CARDLAB

SUB_PATH = "maths/year-9"
SMALL = (
    *("--title", "Year 9 chance", "--games", "top-that", "triads"),
    *("--lessons", "probability-1", "--pages", "marks", "gradebook", "desk"),
)


class StaticSite(NamedTuple):
    folder: Path
    url: str  # ends with a slash

    def page_url(self, notebook: str) -> str:
        """Takes "games/triads.ipynb", "games/triads.html" or "play.html?game=triads"."""
        return self.url + notebook.replace(".ipynb", ".html")


def publish(folder: Path, *options: str | Path) -> str:
    """Run `cardlab publish FOLDER --static`, and return what it printed."""
    command = [*CARDLAB, "publish", folder, "--static", *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def web_space(root: Path) -> Iterator[str]:
    """`python -m http.server` on a folder. Gives its address, which ends with a slash."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", root]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield re.search(r"http://[\d.:]+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextmanager
def published(root: Path, *options: str | Path) -> Iterator[StaticSite]:
    """Publish under a sub-path of `root`, and serve that."""
    publish(root / SUB_PATH, *options)
    with web_space(root) as url:
        yield StaticSite(root / SUB_PATH, f"{url}{SUB_PATH}/")
