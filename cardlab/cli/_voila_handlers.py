"""Voila's request handlers, changed so that a page takes its kernel with it when it goes."""

import re

from jupyter_server.base.handlers import APIHandler
from tornado.web import authenticated
from voila.tornado.handler import TornadoVoilaHandler

from cardlab.cli._teacher import ForTeachers, is_teacher, is_teachers_page
from cardlab.cli._voila_errors import ErrorPages

# Voila passes this header to the kernel, where the home page looks for it.
VISITOR_HEADER = "Cardlab-Visitor"
# Voila tells only the page which kernel it started.
_KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')


class PageHandler(ErrorPages, TornadoVoilaHandler):  # type: ignore[misc]
    """Serves a notebook, and frees its kernel if the visitor left before it had loaded."""

    _left = False

    @property
    def content_security_policy(self) -> str:
        """Any course page may embed ours: with no login, a frame can do nothing in one's name."""
        return "frame-ancestors *"

    def on_connection_close(self) -> None:
        self._left = True
        super().on_connection_close()

    @authenticated
    async def get(self, path: str) -> None:
        teacher = is_teacher(self)
        if not teacher and is_teachers_page(self.contents_manager.root_dir, path):
            raise ForTeachers
        self.request.headers[VISITOR_HEADER] = "teacher" if teacher else "student"
        kernel_id = None
        async for html in self.get_generator(path=path):
            if kernel_id is None and (found := _KERNEL_ID.search(html)):
                kernel_id = found[1]
            if not self._left:
                self.write(html)
                self.flush()
        if self._left and kernel_id:
            await self.settings["kernel_manager"].free(kernel_id)


class LeaveHandler(APIHandler):
    """Hears that a page has gone. It may hear twice: from Voila's script and from ours."""

    def check_xsrf_cookie(self) -> None:
        """An embedded page gets no cookies. Knowing the kernel's id is proof enough."""

    @authenticated
    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].free(kernel_id)
        self.set_status(204)
