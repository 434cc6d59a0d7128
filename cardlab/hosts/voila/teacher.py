"""Keep the teacher's pages, such as the answer keys, behind a link that only the teacher has."""

import secrets
from pathlib import Path

from jupyter_server.utils import ApiPath, to_os_path
from tornado.web import HTTPError, RequestHandler

from cardlab.hosts.voila.errors import ErrorPages
from cardlab.lessons.contents import TEACHERS_PAGES
from cardlab.lessons.folders import HOME_PAGE


def is_teachers_page(folder: str, path: str) -> bool:
    """Compares files, because one file has many paths, above all where case does not count."""
    asked = Path(to_os_path(ApiPath(path), folder))
    pages = [Path(folder, f"{page}.ipynb") for page in TEACHERS_PAGES]
    try:
        return any(page.is_file() and page.samefile(asked) for page in pages)
    except (OSError, ValueError):  # there is no such file
        return False


def is_teacher(handler: RequestHandler) -> bool:
    """On a site with no key, everyone is."""
    return not handler.settings["cardlab_teacher_key"] or _fits(
        handler, handler.get_cookie(_cookie(handler)) or ""
    )


def _fits(handler: RequestHandler, key: str) -> bool:
    return secrets.compare_digest(key.encode(), handler.settings["cardlab_teacher_key"].encode())


def _cookie(handler: RequestHandler) -> str:
    """Named for the port, because two sites on one computer share their cookies."""
    return f"cardlab-teacher-{handler.settings['cardlab_port']}"


class TeachersLink(ErrorPages):
    """Moves the key to a cookie, so that it does not stay in the address bar, on a projector."""

    def get(self) -> None:
        base_url = self.settings["base_url"]
        key = self.get_argument("key", "")
        if key and _fits(self, key):
            self.set_cookie(_cookie(self), key, path=base_url, httponly=True, samesite="Lax")
        elif not is_teacher(self):
            raise ForTeachers
        self.redirect(f"{base_url}voila/render/{HOME_PAGE}#for-teachers")


class ForTeachers(HTTPError):
    template = "teachers.html"

    def __init__(self) -> None:
        super().__init__(403)
