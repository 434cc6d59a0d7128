"""Serve a throwaway copy of a site on this computer, with the app that visitors will get."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psutil

from cardlab.hosts.ports import HOST, listen

CELL_SECONDS = 120
PAGES = "/voila/render/"
_PATIENCE_SECONDS = 60  # while a cell runs, Voila sends a sign of life far more often
_STARTUP = """\
__import__("runpy").run_path({probe!r})["watch"](
    get_ipython(),
    __import__("pathlib").Path({logs!r}, __import__("os").environ["QUERY_STRING"].split("=")[1]),
)
"""


@dataclass
class Visit:
    html: str
    events: list[dict[str, Any]]  # from probe.py
    timed_out: bool


@dataclass
class Rehearsal:
    scratch: Path
    port: int

    def visit(self, page: str, number: int) -> Visit:
        """Load a page to its end, and leave it. No two visits may have one number."""
        log = self.scratch / "logs" / str(number)
        log.touch()
        html, timed_out = b"", False
        with (
            suppress(OSError, HTTPException),
            self._ask("GET", f"{PAGES}{quote(page)}?visit={number}") as answer,
        ):
            cells, since = 0, time.monotonic()
            while not timed_out and (more := answer.read1()):
                html += more
                if (started := log.read_bytes().count(b'{"started"')) > cells:
                    cells, since = started, time.monotonic()
                timed_out = time.monotonic() - since > CELL_SECONDS
        # A kernel that is cut off may leave half a line.
        events = [json.loads(line) for line in log.read_bytes().split(b"\n")[:-1]]
        if kernel := re.search(rb'"kernelId": "([\w-]+)"', html):
            leave = f"/voila/api/shutdown/{kernel[1].decode()}"
            with suppress(OSError, HTTPException), self._ask("POST", leave):
                pass
        return Visit(html.decode(errors="replace"), events, timed_out)

    def fetch(self, address: str) -> tuple[int, str]:
        """The status of a path on this server, and where it redirects to, if anywhere."""
        try:
            with self._ask("GET", address) as answer:
                answer.read()
                # Voila leaves the escaping to the browser.
                onward = answer.getheader("Location", "").partition("#")[0]
                return answer.status, quote(onward, safe="/:%?=&", encoding="latin-1")
        except (OSError, HTTPException):
            return HTTPStatus.BAD_GATEWAY, ""

    @contextmanager
    def _ask(self, method: str, address: str) -> Iterator[HTTPResponse]:
        # Unlike urllib, this never turns to a proxy or follows a redirect to another host.
        with closing(HTTPConnection(HOST, self.port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request(method, address)
            yield connection.getresponse()


@contextmanager
def rehearse(files: Mapping[str, bytes]) -> Iterator[Rehearsal]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        probe, logs = Path(__file__).with_name("probe.py"), scratch / "logs"
        startup = _STARTUP.format(probe=str(probe), logs=str(logs)).encode()
        logs.mkdir()
        copies = {f"site/{path}": content for path, content in files.items()}
        for path, content in {**copies, "ipython/profile_default/startup/0.py": startup}.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(content)
        # The teacher's own IPython settings are left out, as they will be on any other computer.
        ours = {"IPYTHONDIR": str(scratch / "ipython"), "CARDLAB_REHEARSAL": str(scratch)}
        with (
            (scratch / "server.log").open("wb") as log,
            subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=scratch,
                env={**os.environ, "PYTHONSTARTUP": "", **ours},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            ) as server,
        ):
            try:
                while not (scratch / "port").exists() and server.poll() is None:
                    time.sleep(0.05)
                if server.poll() is not None:
                    raise RuntimeError((scratch / "server.log").read_text(errors="replace"))
                yield Rehearsal(scratch, int((scratch / "port").read_text()))
            finally:
                stop(server)


def stop(server: subprocess.Popen[bytes]) -> None:
    """On Windows a server gets no chance to stop its kernels, so that is seen to here."""
    if server.poll() is not None:
        return
    family = psutil.Process(server.pid).children(recursive=True)
    server.terminate()
    with suppress(subprocess.TimeoutExpired):
        server.wait(10)
    for process in (*family, server):
        with suppress(psutil.Error):
            process.kill()


def _serve() -> None:
    from cardlab.hosts.voila.app import serve_app

    with listen(0, usual=0) as listener:
        Path("port.new").write_text(str(listener.getsockname()[1]))
        Path("port.new").rename("port")
        serve_app(Path("site").absolute(), listener)


if __name__ == "__main__":
    _serve()
