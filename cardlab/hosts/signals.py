"""What a server says in the terminal, and how it is told to stop."""

import asyncio
import logging
import signal
from types import FrameType

# Ctrl-C, `kill`, a closed terminal and Ctrl-Break. No platform has all four.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def set_verbose(verbose: bool) -> None:
    """Jupyter warns about much that is routine, so show only its errors unless asked."""
    logging.disable(logging.NOTSET if verbose else logging.WARNING)
    if not verbose:
        logging.captureWarnings(True)


async def run_until_stopped(name: str, address: str) -> None:
    """Say where the server is, and return when the user stops it."""
    stopped = False

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal stopped
        stopped = True

    # The handlers stay in place, so that a second Ctrl-C cannot cut the tidying short.
    for signal_name in _STOP_SIGNALS:
        number = getattr(signal, signal_name, None)
        under_nohup = (
            signal_name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        )
        if number and not under_nohup:
            signal.signal(number, stop)
    print(f"{name} is running at {address}\nPress Ctrl-C to stop.", flush=True)
    while not stopped:
        await asyncio.sleep(0.1)  # on Windows a signal does not wake an idle loop
    # A page that is still loading is about to lose its kernel, which is no news.
    logging.disable(logging.CRITICAL)
