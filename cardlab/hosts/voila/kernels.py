"""The app's kernels: one for each open page, up to a cap, and perhaps a few started early."""

import asyncio
import os
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any
from uuid import uuid4

import zmq
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Int

from cardlab.hosts.jupyter.server import kernel_sockets

_WARM_UP = "__import__('importlib').import_module('cardlab.hosts.jupyter.warming').warm_up()"
_REFILL_SECONDS = 3  # so that a spare does not compete with the page that is loading
_PATIENCE_SECONDS = 60


class Kernels(AsyncMappingKernelManager):
    most = Int().tag(config=True)
    spares = Int(0).tag(config=True)
    idle_seconds = Int().tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.context.set(zmq.MAX_SOCKETS, self.context.get(zmq.SOCKET_LIMIT))  # not just 1,023
        self._starting: set[str] = set()  # Jupyter lists a kernel only once it is launched
        self._spares: dict[str, asyncio.Task[None]] = {}  # each one's warming, by its id
        self._last_visit = float("-inf")

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        """A kernel for a page."""
        self._last_visit = asyncio.get_running_loop().time()
        while self._spares:
            spare = next(iter(self._spares))
            await self._spares.pop(spare)
            if spare in self:
                await self._hand_over(spare, options["path"], options["env"])
            if spare in self:
                return spare
        if self._full():
            raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)
        return await self._start(str(uuid4()), **options)

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> tuple[Any, str, str]:
        kernel, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        # An id is the key to its kernel, and any account can read this name on the command line.
        kernel.connection_file = str(Path(self.connection_dir, f"kernel-{uuid4()}.json"))
        # Any account can listen in on a port.
        encrypted = {"transport_encryption": "auto"} if zmq.has("curve") else {}
        for setting, value in (kernel_sockets(self.connection_dir) or encrypted).items():
            setattr(kernel, setting, value)
        return kernel, name, kernel_id

    async def free(self, kernel_id: str) -> None:
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            self.get_kernel(kernel_id).shutting_down = True
            await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def keep_spares(self) -> None:
        """Whenever no page is loading, start kernels for the next ones. Runs until cancelled."""
        while True:
            quiet = asyncio.get_running_loop().time() - self._last_visit > _REFILL_SECONDS
            if quiet and len(self._spares) < self.spares and not self._full():
                spare = str(uuid4())
                self._spares[spare] = asyncio.create_task(self._warm(spare))
                await self._spares[spare]
            else:
                await asyncio.sleep(0.5)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id in {*self._spares, *self._starting} or kernel_id not in self:
            return
        kernel: Any = self.get_kernel(kernel_id)
        idle = (datetime.now(UTC) - kernel.last_activity).total_seconds()
        if idle > self.idle_seconds:
            await self.free(kernel_id)
        else:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    def _full(self) -> bool:
        running = {k for k in self.list_kernel_ids() if not self.get_kernel(k).shutting_down}
        return len(running | self._starting) >= self.most

    async def _start(self, kernel_id: str, **options: Any) -> str:
        self._starting.add(kernel_id)
        try:
            return await super().start_kernel(kernel_id=kernel_id, **options)
        finally:
            self._starting.remove(kernel_id)

    async def _warm(self, spare: str) -> None:
        await self._start(spare, cwd=self.connection_dir)
        await self._run(spare, _WARM_UP)

    async def _hand_over(self, spare: str, path: str, env: dict[str, str]) -> None:
        """Give a spare the folder and the variables that a page's own kernel starts with."""
        kernel: Any = self.get_kernel(spare)
        kernel.last_activity = datetime.now(UTC)
        folder = self.cwd_for_path(path)  # type: ignore[no-untyped-call]
        # Some of Voila's names are enums, which `join` turns into plain text.
        request = {"".join(name): text for name, text in env.items() if os.getenv(name) != text}
        await self._run(spare, f"import os; os.chdir({folder!r}); os.environ.update({request})")

    async def _run(self, kernel_id: str, code: str) -> None:
        """Run some code in a kernel, and free the kernel if that fails."""
        client: Any = self.get_kernel(kernel_id).client()
        # A kernel ignores the second of two clients with one name, and they all start with one.
        client.session.session = uuid4().hex
        try:
            reply = await client.execute(code, silent=True, reply=True, timeout=_PATIENCE_SECONDS)
        except TimeoutError:
            reply = None
        finally:
            client.stop_channels()
        if not reply or reply["content"]["status"] != "ok":
            await self.free(kernel_id)
