"""What a Mac or Windows does to a class, imposed here."""

import http.client
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from cardlab.classroom import _limits
from cardlab.hosts.serving import most_sockets
from tests.classroom.support import Class, cardlab_after
from tests.cli.servers import CARDLAB, PATIENCE, fetch, wait_for

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="these limits are set on Unix"),
]

FILES = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, {hard}))"
WINDOWS = """
import select, selectors
def capped(reading, *rest):
    if len(reading) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(reading, *rest)
selectors.SelectSelector._select = staticmethod(capped)
selectors.DefaultSelector = selectors.SelectSelector
"""


def get(room, path, stack):
    """As a browser does, it keeps the connection unless it is told not to."""
    connection = http.client.HTTPConnection("127.0.0.1", room.port, timeout=PATIENCE)
    stack.enter_context(closing(connection)).request("GET", path)
    (response := connection.getresponse()).read()
    return response


@pytest.fixture
def stack():
    most_sockets()  # the test's own end of each connection is a file too
    with ExitStack() as opened:
        yield opened


def test_a_whole_class_fits_under_a_macs_soft_limit(tmp_path, stack):
    limit = FILES.format(hard="r.getrlimit(r.RLIMIT_NOFILE)[1]")
    with Class(tmp_path, cardlab=cardlab_after(limit)) as room:
        for number in range(_limits.MOST_STUDENTS):
            assert get(room, "/", stack).status == 200
            stack.callback(room.student(f"Student {number}").screen.socket.shutdown)
        assert f"{_limits.MOST_STUDENTS} joined" in room.teacher().words()
        assert "leaves room" not in room.output


@pytest.mark.parametrize(
    ("limit", "fit"),
    [(FILES.format(hard=256), 212), pytest.param(WINDOWS, 468, marks=pytest.mark.full)],
    ids=["files", "select"],
)
def test_as_many_as_fit_and_then_a_polite_refusal(limit, fit, tmp_path, stack):
    with Class(tmp_path, cardlab=cardlab_after(limit)) as room:
        pages = [room.visitor() for _ in range(fit)]
        for page in pages:
            stack.callback(page.screen.socket.shutdown)
        assert all(page.description for page in pages)
        assert "The class is full" in room.visitor().screen.everything()
        assert (f"room for {fit} students" in room.output) == (fit < _limits.MOST_STUDENTS)

        with ExitStack() as crowd:  # more connections than the process could hold
            for _ in range(100):
                crowd.enter_context(socket.create_connection(("127.0.0.1", room.port)))
            pages[0].submit("join", code=room.code, name="Still served")
        assert "Still served" in room.teacher().words()
        assert "cardlab class" in fetch(room.url)
        pages[1].screen.socket.close()
        wait_for(lambda: room.visitor().description, "a place to come free")
        assert "Traceback" not in room.output


def test_scripts_are_scripts_whatever_the_registry_says(tmp_path, stack):
    wrong = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    with Class(tmp_path, cardlab=cardlab_after(wrong)) as room:
        for path in ("/class.js", "/screen.js"):
            assert get(room, path, stack).headers.get_content_type() == "text/javascript"


def test_under_nohup_it_outlives_its_terminal(tmp_path):
    with Class(tmp_path, cardlab=["nohup", *CARDLAB]) as room:
        room.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            room.process.wait(1)
        assert "You are A" in room.student("A").words()
