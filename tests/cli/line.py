"""A line to a server on this computer, which counts its bytes and may be slow."""

import socket
import threading
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from typing import Self


class Line(ThreadingTCPServer):
    """Everything passes through it: a page's requests, its worker's and its WebSocket."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, bits_a_second: float = float("inf")) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.bytes = 0  # both ways
        self._speed, self._free_at, self._lock = bits_a_second, 0.0, threading.Lock()

    def carry(self, source: socket.socket, to: socket.socket) -> None:
        with suppress(OSError):
            to.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while piece := source.recv(32_768):
                with self._lock:  # all connections share the one line
                    self.bytes += len(piece)
                    start = max(self._free_at, time.monotonic())
                    arrival = self._free_at = start + 8 * len(piece) / self._speed
                time.sleep(max(0, arrival - time.monotonic()))
                to.sendall(piece)
        with suppress(OSError):
            to.shutdown(socket.SHUT_WR)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self) -> None:
        line = self.server
        with socket.create_connection(("127.0.0.1", line.port)) as far:
            threading.Thread(target=line.carry, args=(self.request, far), daemon=True).start()
            line.carry(far, self.request)
