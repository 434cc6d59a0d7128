"""How many connections one process can hold at once."""

import selectors
import sys

_SELECT_ON_WINDOWS = 512  # Tornado and ZeroMQ wait with select() there, whatever the event loop
_ENOUGH = 10_240  # and the most that every Mac grants, though it calls its hard limit unlimited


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
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (ValueError, OSError):  # the system has a lower limit of its own
            wanted //= 2
        else:
            return wanted
    return soft
