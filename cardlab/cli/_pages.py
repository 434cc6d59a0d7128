"""Voila's request handlers, changed so that a page takes its kernel with it when it goes."""

import re
from typing import Any

from jupyter_server.base.handlers import APIHandler
from tornado.web import authenticated
from voila.tornado.handler import TornadoVoilaHandler

# Voila tells only the page which kernel it started.
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Serves a notebook, and frees its kernel if the visitor left before it had loaded."""

    _left = False

    def on_connection_close(self) -> None:
        self._left = True
        super().on_connection_close()

    @authenticated
    async def get(self, path: str) -> None:
        kernel_id = None
        async for html in self.get_generator(path=path):
            if kernel_id is None and (found := _KERNEL_ID.search(html)):
                kernel_id = found[1]
            if not self._left:
                self.write(html)
                self.flush()
        if self._left and kernel_id:
            await _free(self.kernel_manager, kernel_id)


class LeaveHandler(APIHandler):
    """Hears that a page has gone. It may hear twice: from Voila's script and from ours."""

    @authenticated
    async def post(self, kernel_id: str) -> None:
        await _free(self.kernel_manager, kernel_id)
        self.set_status(204)


async def _free(kernels: Any, kernel_id: str) -> None:
    if kernel_id in kernels and not kernels.get_kernel(kernel_id).shutting_down:
        kernels.get_kernel(kernel_id).shutting_down = True
        await kernels.shutdown_kernel(kernel_id, now=True)
