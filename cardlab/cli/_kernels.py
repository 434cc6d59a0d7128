"""The app's kernels: one for each open page, up to a cap."""

from http import HTTPStatus
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Int


class Kernels(AsyncMappingKernelManager):
    most = Int(None, allow_none=True).tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._starting = 0  # Jupyter does not count a kernel until it has started

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        if self.most is not None and self._pages() >= self.most:
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)
        self._starting += 1
        try:
            return await super().start_kernel(**options)
        finally:
            self._starting -= 1

    def _pages(self) -> int:
        return self._starting + sum(not each.shutting_down for each in self._kernels.values())
