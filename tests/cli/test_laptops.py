"""The app on a Mac and on Windows, whose limits are imposed here on whatever runs the tests."""

import asyncio
import json
import re
import signal
import socket
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from tornado.websocket import websocket_connect

from tests.cli.servers import ANY_PORT, PATIENCE, Server, fetch, page_or_error, write_notebook

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="These set POSIX limits."),
]

FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({}, {}))"
WINDOWS = """
import selectors
from cardlab.hosts.voila import capacity
class Select(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > {0}:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)
selectors.DefaultSelector = Select
capacity.most_sockets = lambda: {0}
capacity.SOCKETS_A_PAGE = capacity.SOCKETS_A_PAGE_ON_WINDOWS
"""


def cardlab(folder, first, *arguments):
    """Run the command in a Python that has run some code `first`."""
    write_notebook(folder / "index.ipynb", "print(6 * 7, 'cards')")
    script = f"{first}\nfrom cardlab.cli import main\nraise SystemExit(main())"
    return Server([sys.executable, "-c", script, *arguments, *ANY_PORT], folder)


async def answers(app, page):
    """Connect to a page's kernel as its browser would, and wait for a reply."""
    kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
    address = f"ws://127.0.0.1:{app.port}/api/kernels/{kernel}/channels?session_id={kernel}"
    channel = await websocket_connect(address, connect_timeout=PATIENCE)
    header = {"msg_id": "1", "msg_type": "kernel_info_request", "session": kernel, "version": "5.3"}
    parts = {"header": header, "parent_header": {}, "metadata": {}, "content": {}}
    await channel.write_message(json.dumps({**parts, "channel": "shell"}))
    while json.loads(await channel.read_message())["msg_type"] != "kernel_info_reply":
        pass
    return channel


def fill(app, most):
    """Send more visitors at once than fit, and then more connections than the system allows."""
    crowd = [app.page_url("index.ipynb")] * (most + 3)
    pages = list(ThreadPoolExecutor(len(crowd)).map(page_or_error, crowd))
    served = [page for page in pages if "42 cards" in page]
    assert (len(served), sum("Every table is taken" in page for page in pages)) == (most, 3)

    async def connect():
        channels = await asyncio.gather(*(answers(app, page) for page in served))
        with ExitStack() as idle:
            for _ in range(6 * len(crowd) + 60):
                idle.enter_context(socket.create_connection(("127.0.0.1", app.port)))
            await asyncio.sleep(0.5)
        assert "Every table is taken" in page_or_error(crowd[0])
        for channel in channels:
            channel.close()

    asyncio.run(asyncio.wait_for(connect(), 3 * PATIENCE))
    assert {line[:3] for line in app.output.partition("to stop.\n")[2].splitlines()} == {"503"}


@pytest.mark.full
def test_a_macs_soft_limit_is_raised(tmp_path):
    with cardlab(tmp_path, FILES.format(256, 4096), "serve", ".", "--max-kernels=24") as app:
        assert app.output.startswith("Up to 24 pages")
        fill(app, 24)


@pytest.mark.parametrize(
    ("limit", "most"),
    [
        pytest.param(FILES.format(256, 256), 6, id="256 files for good"),
        pytest.param(WINDOWS.format(96), 5, id="a small select"),
        pytest.param(WINDOWS.format(512), 44, id="Windows", marks=pytest.mark.full),
    ],
)
def test_a_cap_that_cannot_hold_is_lowered_aloud(limit, most, tmp_path):
    with cardlab(tmp_path, limit, "serve", ".") as app:
        assert app.output.count(f"enough for only {most} pages") == 1
        assert f"Up to {most} pages" in app.output
        fill(app, most)


def test_the_plain_app_under_a_low_limit_and_a_bad_registry(tmp_path):
    first = f"""{FILES.format(256, 256)}
import mimetypes
mimetypes.add_type("text/plain", ".js")
mimetypes.add_type("text/plain", ".css")
"""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with cardlab(tmp_path, first) as app:
        assert "enough for only 6 pages" in app.output
        files = re.findall(r'(?:src|href)="(/[^"?]*\.(js|css))', fetch(app.address))
        assert {suffix for _, suffix in files} == {"js", "css"}
        for path, suffix in files:
            with direct.open(app.url + path) as reply:
                assert reply.headers.get_content_subtype() == suffix.replace("js", "javascript")


def test_a_kernel_needs_no_port_that_another_program_could_take(tmp_path):
    with cardlab(tmp_path, "", "serve", ".", "--spare-kernels=0") as app:
        assert "42 cards" in fetch(app.address)
        (kernel,) = app.kernels()
        settings = Path(kernel.cmdline()[kernel.cmdline().index("-f") + 1])
        assert json.loads(settings.read_text())["transport"] == "ipc"


def test_under_nohup_the_app_outlasts_its_terminal(tmp_path):
    nohup = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    with cardlab(tmp_path, nohup, "serve", ".", "--spare-kernels=0") as app:
        app.process.send_signal(signal.SIGHUP)
        assert "42 cards" in fetch(app.address)
        assert app.process.poll() is None
