"""The app's kernels: one for each open page, up to a cap, and perhaps a few started early."""

import asyncio
import os
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from jupyter_server._tz import utcnow
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Int

_WARM_UP = "__import__('cardlab.widgets._play'); __import__('cardlab.widgets._tutorial')"
_REFILL_SECONDS = 3  # so that a spare does not compete with the page that is loading
_PATIENCE_SECONDS = 60


class Kernels(AsyncMappingKernelManager):
    most = Int(None, allow_none=True).tag(config=True)
    spares = Int(0).tag(config=True)
    idle_seconds = Int().tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._starting = 0  # Jupyter does not count a kernel until it has started
        self._spares: list[str] = []
        self._last_visit = float("-inf")

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        """A kernel for a page."""
        self._last_visit = asyncio.get_running_loop().time()
        while self._spares:
            if (spare := self._spares.pop(0)) in self:
                await self._hand_over(spare, options["path"], options["env"])
                return spare
        if self._full():
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)
        return await self._start(**options)

    async def free(self, kernel_id: str) -> None:
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            self.get_kernel(kernel_id).shutting_down = True
            await self.shutdown_kernel(kernel_id, now=True)

    async def keep_spares(self) -> None:
        """Whenever no page is loading, start kernels for the next ones. Runs until cancelled."""
        while True:
            quiet = asyncio.get_running_loop().time() - self._last_visit > _REFILL_SECONDS
            # A spare cannot be handed over until it has started, so it never takes the last place.
            if quiet and len(self._spares) < self.spares and not self._full(leaving=1):
                spare = await self._start(cwd=self.connection_dir)
                self._spares.append(spare)
                await self._run(spare, _WARM_UP)
            else:
                await asyncio.sleep(0.5)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in self._spares or kernel_id not in self:
            return
        kernel: Any = self.get_kernel(kernel_id)
        idle = (utcnow() - getattr(kernel, "last_activity", utcnow())).total_seconds()
        if idle > self.idle_seconds:
            await self.free(kernel_id)
        else:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    def _full(self, leaving: int = 0) -> bool:
        running = sum(not each.shutting_down for each in self._kernels.values())
        return self.most is not None and self._starting + running + leaving >= self.most

    async def _start(self, **options: Any) -> str:
        self._starting += 1
        try:
            return await super().start_kernel(**options)
        finally:
            self._starting -= 1

    async def _hand_over(self, spare: str, path: str, env: dict[str, str]) -> None:
        """Give a spare the folder and the variables that a page's own kernel starts with."""
        kernel: Any = self.get_kernel(spare)
        kernel.last_activity = utcnow()
        folder = self.cwd_for_path(path)  # type: ignore[no-untyped-call]
        request = {name: text for name, text in env.items() if os.environ.get(name) != text}
        await self._run(spare, f"import os; os.chdir({folder!r}); os.environ.update({request!r})")

    async def _run(self, kernel_id: str, code: str) -> None:
        client: Any = self.get_kernel(kernel_id).client()
        # A kernel ignores the second of two clients with one name, and they all start with one.
        client.session.session = uuid4().hex
        try:
            await client.execute(code, silent=True, reply=True, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            await self.free(kernel_id)
        finally:
            client.stop_channels()
