"""Run a real JupyterHub from the shipped configuration, on this machine only."""

import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import psutil

from tests.cli.servers import PATIENCE, fetch, wait_for

CONFIG = Path(__file__).parents[2] / "deploy" / "jupyterhub_config.py"
MISSING = 'Run pip install ".[hub]" and npm install --global configurable-http-proxy.'

# Real accounts need root, so only the sign-in, the accounts and the ports are replaced.
_WITHOUT_ACCOUNTS = """
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.environment = {{"JUPYTER_CONFIG_DIR": {settings!r}}}
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
"""


@dataclass
class Hub:
    url: str
    password: str
    pid: int

    def sign_in(self, page, name: str, path: str) -> None:
        """Follow a link to `path` in one's own server."""
        page.goto(f"{self.url}/hub/user-redirect/{path}")
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(self.password)
        page.get_by_label("Password").press("Enter")


def installed() -> bool:
    modules = ("jupyterhub", "jupyterhub_idle_culler", "jupyter_server_proxy")
    return all(map(find_spec, modules)) and bool(shutil.which("configurable-http-proxy"))


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def running_hub(home: Path, users: Iterable[str], site: str = "") -> Iterator[Hub]:
    ports, password = free_ports(3), secrets.token_hex()
    shipped = CONFIG.read_text(encoding="utf-8").replace('SITE = ""', f"SITE = {site!r}")
    homes = str(home / "{username}")
    changes = _WITHOUT_ACCOUNTS.format(*ports, password=password, homes=homes, settings=str(home))
    # In a container, the tests may well be run by root.
    (home / "jupyter_server_config.json").write_text('{"ServerApp": {"allow_root": true}}')
    (home / CONFIG.name).write_text(shipped + changes, encoding="utf-8")
    (home / "users.txt").write_text("\n".join(users), encoding="utf-8")
    log = home / "terminal.txt"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"], cwd=home, stdout=output, stderr=output
        )
    hub = Hub(f"http://127.0.0.1:{ports[0]}", password, process.pid)

    def answers() -> str | None:
        assert process.poll() is None, log.read_text(encoding="utf-8")
        with suppress(OSError):
            return fetch(f"{hub.url}/hub/login")

    try:
        wait_for(answers, "JupyterHub")
        yield hub
    finally:
        _stop(process.pid)


def _stop(pid: int) -> None:
    """Stop the hub, and anything that it leaves behind."""
    with suppress(psutil.NoSuchProcess):
        hub = psutil.Process(pid)
        family = [hub, *hub.children(recursive=True)]
        hub.terminate()
        psutil.wait_procs([hub], PATIENCE)
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
