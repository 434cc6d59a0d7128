"""Find a port to listen on, and the addresses that lead to it."""

import errno
import ipaddress
import socket

import psutil

from cardlab.hosts.last_port import last_port, remember
from cardlab.text.refusal import Refusal

HOST = "127.0.0.1"
APP_PORT = 8866
LAB_PORT = 8888
_TRIES = 100
# Where a school's network is most likely to be. Virtual networks favour 172.16.
_LIKELIEST = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8")]


class _PortError(Refusal):
    """Another port may do."""


def listen(port: int | None, *, usual: int, host: str = HOST) -> socket.socket:
    """Listen on `port`, or, if it is None, on the first free port from `usual` up.

    The app first tries the port that it had last time.
    """
    if port is not None:
        return _listen_on(host, port)
    return _listen_as_last_time(host) if usual == APP_PORT else _first_free(host, usual)


def _listen_as_last_time(host: str) -> socket.socket:
    last = last_port()
    try:
        listener = _listen_on(host, last.port) if last else _first_free(host, APP_PORT)
    except _PortError:
        assert last
        listener = _first_free(host, APP_PORT)
        holder = "another cardlab" if last.still_running else "another program"
        print(
            f"Port {last.port}, which cardlab had last time, seems to be held by {holder}. "
            "Browsers keep work by address, so earlier work will not show at the new one. "
            f"To get back to it, stop that program and start cardlab with --port {last.port}",
            flush=True,
        )
        if last.still_running:  # a second copy leaves the first its place
            return listener
    remember(listener.getsockname()[1])
    return listener


def _first_free(host: str, usual: int) -> socket.socket:
    for candidate in range(usual, usual + _TRIES):
        try:
            listener = _listen_on(host, candidate)
        except _PortError:
            continue
        if candidate != usual:
            print(f"Port {usual} is busy, so cardlab is using port {candidate}.", flush=True)
        return listener
    raise Refusal(
        f"Ports {usual} to {usual + _TRIES - 1} are all busy. Choose another with --port."
    )


def local_address(host: str) -> str:
    """Where this computer finds a server that listens on `host`."""
    return HOST if ipaddress.ip_address(host).is_unspecified else host


def own_addresses() -> list[str]:
    """Where other computers may find this one, with the likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: [each not in network for network in _LIKELIEST])
    return list(map(str, usable))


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
