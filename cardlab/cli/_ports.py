"""Find a port to listen on."""

import errno
import socket

from cardlab.cli._errors import CommandError

HOST = "127.0.0.1"
_TRIES = 100


def listen(port: int | None, *, usual: int) -> socket.socket:
    """Listen on `port`, or, if it is None, on the first free port from `usual` up."""
    if port is not None:
        return _listen_on(port)
    for candidate in range(usual, usual + _TRIES):
        try:
            listener = _listen_on(candidate)
        except CommandError:
            continue
        if candidate != usual:
            print(f"Port {usual} is busy, so cardlab is using port {candidate}.", flush=True)
        return listener
    raise CommandError(
        f"Ports {usual} to {usual + _TRIES - 1} are all busy. Choose another with --port."
    )


def _listen_on(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        problem = {
            errno.EADDRINUSE: "is already in use",
            errno.EACCES: "needs a permission that you do not have",
        }.get(error.errno or 0, f"cannot be used ({error.strerror})")
        raise CommandError(
            f"Port {port} {problem}. Choose another, or leave out --port to get a free one."
        ) from None
