"""What every server does: find a port, say where it is, and run until it is told to stop."""

import asyncio
import errno
import html
import ipaddress
import json
import logging
import mimetypes
import os
import selectors
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import psutil
from platformdirs import user_state_path

from cardlab.text.refusal import Refusal

HOST = "127.0.0.1"
EVERY_HOST = "0.0.0.0"
APP_PORT = 8866
LAB_PORT = 8888
_TRIES = 100
# Where a school's network is most likely to be. Virtual networks favour 172.16.
_LIKELIEST = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8")]
_RECORD_VERSION = 1
_BROWSER_SECONDS = 120  # for one to start, on a slow laptop
_SELECT_ON_WINDOWS = 512  # Tornado and ZeroMQ wait with select() there, whatever the event loop
_ENOUGH = 10_240  # and the most that every Mac grants, though it calls its hard limit unlimited
# Ctrl-C, `kill`, a closed terminal and Ctrl-Break. No platform has all four.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Python takes these from Windows' registry, where they may be wrong, and browsers insist on them.
_FILE_TYPES = {
    **dict.fromkeys((".js", ".mjs"), "text/javascript"),
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class _PortError(Refusal):
    """Another port may do."""


def listen(port: int | None, *, usual: int, host: str = HOST) -> socket.socket:
    """Listen on `port`, or, if it is None, on the first free port from `usual` up.

    The app first tries the port that it had last time, because a browser keeps work by address.
    """
    if port is not None:
        return _listen_on(host, port)
    return _listen_as_last_time(host) if usual == APP_PORT else _first_free(host, usual)


def _listen_as_last_time(host: str) -> socket.socket:
    record = user_state_path("cardlab", appauthor=False) / "last-port.json"
    last, still_running = _last_port(record)
    try:
        listener = _listen_on(host, last) if last else _first_free(host, APP_PORT)
    except _PortError:
        listener = _first_free(host, APP_PORT)
        holder = "another cardlab" if still_running else "another program"
        print(
            f"Port {last}, which cardlab had last time, seems to be held by {holder}. "
            "Browsers keep work by address, so earlier work will not show at the new one. "
            f"To get back to it, stop that program and start cardlab with --port {last}",
            flush=True,
        )
        if still_running:  # a second copy leaves the first its place
            return listener
    saved = {"version": _RECORD_VERSION, "port": listener.getsockname()[1], "process": os.getpid()}
    with suppress(OSError):  # with nowhere to write, the usual port is the best guess
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(saved), encoding="utf-8")
    return listener


def _last_port(record: Path) -> tuple[int | None, bool]:
    """The port, if it is known, and whether the process that had it is still running."""
    with suppress(OSError, ValueError, LookupError, TypeError, OverflowError):
        saved = json.loads(record.read_bytes())
        if saved["version"] == _RECORD_VERSION and 0 < saved["port"] < 2**16:
            return int(saved["port"]), psutil.pid_exists(saved["process"])
    return None, False


def _first_free(host: str, usual: int) -> socket.socket:
    for candidate in range(usual, usual + _TRIES):
        with suppress(_PortError):
            listener = _listen_on(host, candidate)
            if candidate != usual:
                print(f"Port {usual} is busy, so cardlab is using port {candidate}.", flush=True)
            return listener
    raise Refusal(
        f"Ports {usual} to {usual + _TRIES - 1} are all busy. Choose another with --port."
    )


def local_address(listener: socket.socket, path: str) -> str:
    """Where this computer finds a server."""
    host, port = listener.getsockname()
    return f"http://{HOST if host == EVERY_HOST else host}:{port}{path}"


def shared_addresses(listener: socket.socket, path: str) -> list[str]:
    """Where other computers may find it, with the likeliest first."""
    host, port = listener.getsockname()
    if host != EVERY_HOST:
        return [local_address(listener, path)]
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: [each not in network for network in _LIKELIEST])
    return [f"http://{each}:{port}{path}" for each in usable]


def _listen_on(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal(
                f"{host} is not an address of this computer. Use --host 0.0.0.0 for all of them."
            ) from None
        problem = {
            errno.EADDRINUSE: "is already in use",
            errno.EACCES: "needs a permission that you do not have",
        }.get(error.errno or 0, f"cannot be used ({error.strerror})")
        raise _PortError(
            f"Port {port} {problem}. Choose another, or leave out --port to get a free one."
        ) from None


def most_sockets() -> int:
    """Raise the limit on open files as far as is allowed, and say what it is then.

    Listening sockets and ordinary files count towards it, so leave some spare.
    """
    if sys.platform == "win32" or issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        return _SELECT_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _ENOUGH
    wanted = _ENOUGH if hard == resource.RLIM_INFINITY else hard
    while wanted > soft:
        with suppress(ValueError, OSError):  # the system has a lower limit of its own
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
        wanted //= 2
    return soft


def set_up_process(verbose: bool) -> None:
    """Fix the types of files, and quieten the log: Jupyter warns about much that is routine."""
    for suffix, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    logging.disable(logging.NOTSET if verbose else logging.WARNING)
    if not verbose:
        logging.captureWarnings(True)


def _open_privately(address: str) -> None:
    """Open it by way of a private file, because any account can read a browser's command line."""
    # A browser in a sandbox, as Ubuntu's are, can read neither /tmp nor a hidden folder.
    home = Path.home() if sys.platform == "linux" and os.access(Path.home(), os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="cardlab-opening-", dir=home) as folder:
        page = Path(folder, "cardlab.html")
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">')
        webbrowser.open(page.as_uri())
        time.sleep(_BROWSER_SECONDS)


async def run_until_stopped(name: str, address: str, browser: bool = False) -> None:
    """Say where the server is, and return when the user stops it."""
    stopped: list[int] = []  # the signals that have come
    # The handlers stay in place, so that a second Ctrl-C cannot cut the tidying short.
    for each in signal.Signals:
        under_nohup = each.name == "SIGHUP" and signal.getsignal(each) == signal.SIG_IGN
        if each.name in _STOP_SIGNALS and not under_nohup:
            signal.signal(each, lambda number, _: stopped.append(number))
    print(f"{name} is running at {address}\nPress Ctrl-C to stop.", flush=True)
    if browser:  # in a thread, because opening some browsers waits until they close
        threading.Thread(target=_open_privately, args=(address,), daemon=True).start()
    while not stopped:
        await asyncio.sleep(0.1)  # on Windows a signal does not wake an idle loop
    # A page that is still loading is about to lose its kernel, which is no news.
    logging.disable(logging.CRITICAL)
