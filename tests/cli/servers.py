"""Run the real `cardlab` command in a process of its own, and watch it."""

import os
import re
import signal
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit

import nbformat
import psutil
import pytest

CARDLAB = (sys.executable, "-m", "cardlab")
ANY_PORT = ("--no-browser", "--port", "0")
PATIENCE = 60  # seconds; only a failure waits this long

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str) -> T:
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return value


def fetch(request: str | urllib.request.Request) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=PATIENCE) as response:
        return response.read().decode()


def page_or_error(url: str) -> str:
    try:
        return fetch(url)
    except HTTPError as error:
        return error.read().decode()


def write_notebook(path: Path, *cells: str, heading: str = "A test") -> None:
    """Write a notebook of a heading and some code cells."""
    v4 = nbformat.v4
    notebook = v4.new_notebook(
        cells=[v4.new_markdown_cell(f"# {heading}"), *map(v4.new_code_cell, cells)],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}
        },
    )
    nbformat.write(notebook, path)


def app_on(folder: Path, port: int = 0, **options: object) -> list[str]:
    """The command that serves `folder` as `cardlab` serves its own, with no spare kernel.

    An option in capitals replaces one of the app's constants.
    """
    constants = {name: options.pop(name) for name in list(options) if name.isupper()}
    options = {"spare_kernels": 0, **options}
    script = (
        "from pathlib import Path; from cardlab.hosts import serving; "
        f"from cardlab.hosts.voila import app; vars(app).update({constants!r}); "
        f"app.serve_app(Path({str(folder)!r}), serving.listen({port}, usual=0), **{options!r})"
    )
    return [sys.executable, "-c", script]


class Server:
    """A running server. It works in `home`, and keeps Jupyter's own files there too."""

    def __init__(
        self, command: Sequence[str | Path], home: Path, env: Mapping[str, str] | None = None
    ) -> None:
        self.home = home
        self._log = home / "terminal.txt"
        own_files = {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "IPYTHONDIR": str(home / "ipython"),
        }
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command,
                cwd=home,
                env={**os.environ, **own_files, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.address = wait_for(self._printed_address, "the server's address")
        except BaseException:
            self.process.kill()
            raise
        parts = urlsplit(self.address)
        self.url = f"http://{parts.netloc}"
        self.port = parts.port
        self.token = parse_qs(parts.query).get("token", [""])[0]

    def _printed_address(self) -> str | None:
        assert self.process.poll() is None, f"The server stopped:\n{self.output}"
        found = re.search(r"is running at (http\S+)\s", self.output)
        return found and found[1]

    @property
    def output(self) -> str:
        """Everything that the server has written to its terminal."""
        return self._log.read_text(errors="replace")  # in the system's encoding, as it wrote

    def page_url(self, notebook: str) -> str:
        """Where Voila serves a notebook, such as "games/top-that.ipynb"."""
        return f"{self.url}/voila/render/{notebook}"

    def kernels(self) -> set[psutil.Process]:
        kernels = set()
        for child in psutil.Process(self.process.pid).children():
            try:
                if "ipykernel_launcher" in child.cmdline():
                    kernels.add(child)
            except psutil.NoSuchProcess:
                pass
            except OSError as error:
                if getattr(error, "winerror", None) == 87:
                    pytest.skip("Wine cannot read another process's command line.")
                raise
        return kernels

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Stop the server, and return its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def crash(self) -> None:
        """End the server with no chance to tidy up."""
        self.process.kill()
        self.process.wait(PATIENCE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
