"""Find a port to listen on."""

import errno
import socket

from cardlab.cli._errors import CommandError

HOST = "127.0.0.1"
APP_PORT = 8866
LAB_PORT = 8888
_TRIES = 100


class _PortError(CommandError):
    """Another port may do."""


def listen(port: int | None, *, usual: int, host: str = HOST) -> socket.socket:
    """Listen on `port`, or, if it is None, on the first free port from `usual` up."""
    if port is not None:
        return _listen_on(host, port)
    for candidate in range(usual, usual + _TRIES):
        try:
            listener = _listen_on(host, candidate)
        except _PortError:
            continue
        if candidate != usual:
            print(f"Port {usual} is busy, so cardlab is using port {candidate}.", flush=True)
        return listener
    raise CommandError(
        f"Ports {usual} to {usual + _TRIES - 1} are all busy. Choose another with --port."
    )


def _listen_on(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise CommandError(
                f"{host} is not an address of this computer. Use --host 0.0.0.0 for all of them."
            ) from None
        problem = {
            errno.EADDRINUSE: "is already in use",
            errno.EACCES: "needs a permission that you do not have",
        }.get(error.errno or 0, f"cannot be used ({error.strerror})")
        raise _PortError(
            f"Port {port} {problem}. Choose another, or leave out --port to get a free one."
        ) from None
