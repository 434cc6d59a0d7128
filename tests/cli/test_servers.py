"""The running servers, seen from outside and with no browser."""

import json
import re
import signal
import sys
import urllib.request
from pathlib import Path
from urllib.error import HTTPError

import psutil
import pytest

from tests.cli.servers import ANY_PORT, CARDLAB, Server, app_on, fetch, wait_for, write_notebook

pytestmark = pytest.mark.slow  # each starts a server

signalled = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no POSIX signals.")


@pytest.fixture
def home(tmp_path):
    """A user whose "python3" kernel is some other Python, and who has a Voila app of their own."""
    spec = {"argv": ["no-such-python"], "display_name": "Another", "language": "python"}
    (tmp_path / "data/kernels/python3").mkdir(parents=True)
    (tmp_path / "data/kernels/python3/kernel.json").write_text(json.dumps(spec))
    (tmp_path / "voila.json").write_text(json.dumps({"Voila": {"base_url": "/elsewhere/"}}))
    return tmp_path


def theirs_first(home):
    return {"JUPYTER_PATH": str(home / "data")}


def listens_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN}


@signalled
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_app_from_start_to_stop(how, home):
    with Server([*CARDLAB, *ANY_PORT], home, theirs_first(home)) as app:
        (kernel,) = wait_for(app.kernels, "a spare kernel")
        assert "games/cubic-battle.ipynb" in fetch(app.address)
        assert listens_on(app) == {"127.0.0.1"}
        assert kernel.cmdline()[0] == sys.executable
        assert app.stop(signal.Signals[how]) == 0
    assert not kernel.is_running()
    assert app.address.startswith(f"{app.url}/teacher?key=")
    said = app.output.splitlines()[1:]
    assert said == [f"cardlab is running at {app.address}", "Press Ctrl-C to stop."]


@signalled
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_jupyterlab_from_start_to_stop(how, home):
    with Server([*CARDLAB, "lab", "my work", *ANY_PORT], home, theirs_first(home)) as lab:
        assert "JupyterLab" in fetch(lab.address)
        assert listens_on(lab) == {"127.0.0.1"}
        assert (home / "my work/games/cubic-battle.ipynb").is_file()
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{lab.url}/api/contents")
        fetch(urllib.request.Request(f"{lab.url}/api/kernels?token={lab.token}", data=b"{}"))
        (kernel,) = wait_for(lab.kernels, "a kernel")
        assert kernel.cmdline()[0] == sys.executable
        assert lab.stop(signal.Signals[how]) == 0
    assert not kernel.is_running()
    assert lab.output.splitlines() == [
        f"Your notebooks are in {home / 'my work'}",
        f"JupyterLab is running at {lab.url}/lab/tree/index.ipynb?token={lab.token}",
        "Press Ctrl-C to stop.",
    ]


@signalled
def test_two_ctrl_cs_while_a_page_is_loading(tmp_path):
    started = tmp_path / "started"
    slow = "open('started', 'w'); import time; time.sleep(60)"
    write_notebook(tmp_path / "slow.ipynb", slow, *["'a cell that must not be waited for'"] * 100)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Server(app_on(tmp_path), tmp_path) as app, direct.open(app.page_url("slow.ipynb")):
        wait_for(started.exists, "the cell to start")
        (kernel,) = app.kernels()
        app.process.send_signal(signal.SIGINT)
        assert app.stop(signal.SIGINT) == 0
    assert not kernel.is_running()
    assert app.output.endswith("Press Ctrl-C to stop.\n")


def test_an_abandoned_kernel_is_freed(tmp_path):
    write_notebook(tmp_path / "index.ipynb", "import os; open('pid', 'w').write(str(os.getpid()))")
    with Server(app_on(tmp_path, ABANDONED_SECONDS=5), tmp_path) as app:
        fetch(app.address)
        pid = int((tmp_path / "pid").read_text())
        wait_for(lambda: not psutil.pid_exists(pid), "the kernel to be freed")
        assert app.process.poll() is None


def test_the_app_answers_only_to_this_machines_names(tmp_path):
    write_notebook(tmp_path / "index.ipynb")
    with Server(app_on(tmp_path), tmp_path) as app:
        url = app.page_url("index.ipynb")
        with pytest.raises(HTTPError, match="403"):
            fetch(urllib.request.Request(url, headers={"Host": "elsewhere.invalid"}))
        assert not app.kernels()
        assert "A test" in fetch(urllib.request.Request(url, headers={"Host": "localhost"}))


@pytest.mark.parametrize("command", [[], ["lab"], ["class", "--host", "127.0.0.1"]])
def test_a_browser_is_opened_with_no_key_on_its_command_line(command, tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser.bat"
    script = "@echo %1" if sys.platform == "win32" else '#!/bin/sh\necho "$1"'
    browser.write_text(f'{script} > "{opened}"\n')
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), "CARDLAB_DATA": str(tmp_path / "kept")}
    with Server([*CARDLAB, *command, "--port", "0"], tmp_path, env) as server:
        address = wait_for(lambda: opened.exists() and opened.read_text(), "the browser").strip()
        assert address.startswith("file:")
        assert re.split("[=#]", server.address)[-1] in fetch(address)
        page = Path(urllib.request.url2pathname(address.removeprefix("file://")))
        if sys.platform != "win32":
            assert not page.stat().st_mode & page.parent.stat().st_mode & 0o044
    assert sys.platform == "win32" or not page.exists()
