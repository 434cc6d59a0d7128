"""The desk's class and its build, each as it runs in its own process. See _actions.py.

Each imports what it needs last, since the app's server imports this too.
"""

import io
import os
import re
import shutil
import signal
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import psutil

from cardlab.hosts.serving import EVERY_HOST, HOST, listen
from cardlab.lessons.contents import TEACHERS_PAGES, TITLES, files_in
from cardlab.text.ids import digest
from cardlab.text.refusal import Refusal


class Job:
    """Its `order` is what the desk chose. The server is sent its `status` whenever that changes."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self.order, self._sending = pipe, pipe.recv(), Lock()
        self.status: Callable[[], dict[str, Any]] = dict
        self.on_stop: Callable[[], None] = lambda: None

    def tell(self, **news: Any) -> None:
        with self._sending:
            self._pipe.send(news)

    def follow(self) -> None:
        told: dict[str, Any] = {}
        with suppress(OSError):  # the server has gone
            while not self._pipe.poll(0.2):
                if (status := self.status()) != told:
                    self.tell(**(told := status))
        signal.raise_signal(signal.SIGINT)
        self.on_stop()

    def lessons_in(self, folder: Path) -> Iterator[Path]:
        """Each is written under its own digest, so none takes another's place."""
        from cardlab.lessons.plain.reading import lesson_from

        for text in self.order["lessons"]:
            name = "-".join(re.findall("[a-z0-9]+", lesson_from(text).title.lower()))[:40]
            (file := folder / digest(text) / f"my-{name}.md").parent.mkdir(0o700, True, True)
            file.write_bytes(text.encode())
            yield file


def run(work: Callable[[Job], None], pipe: Any, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell may have had it ignored
    tempfile.tempdir = scratch
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch))
    with suppress(KeyboardInterrupt, EOFError, ConnectionError), redirect_stdout(io.StringIO()):
        job = Job(pipe)
        try:
            Thread(target=job.follow, daemon=True).start()
            work(job)
        except Refusal as reason:
            job.tell(refused=re.sub(re.escape(scratch) + r"\S*[/\\]", "", str(reason)))
        except OSError as error:
            job.tell(refused=f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            shutil.rmtree(scratch, ignore_errors=True)


def teach(job: Job) -> None:
    from cardlab.classroom.room import Room
    from cardlab.cli._class import USUAL_PORT, run_class
    from cardlab.results.class_file import folder

    def watch(room: Room, local: str, addresses: list[str]) -> None:
        about = {key: getattr(room.store, key) for key in ("name", "code", "secret")}
        about |= {"local": local, "addresses": addresses, "crowding": room.crowding}
        job.status = lambda: about | {"online": len(room.online)}

    # They stay, since the class reads them again to carry on a lesson, or to mark it.
    own = [*job.lessons_in(folder().absolute().with_name("lessons"))]
    args = Namespace(name=job.order["name"], notebooks=own, base_url="/")
    args.behind_proxy = args.browser = args.verbose = False
    with listen(None, usual=USUAL_PORT, host=HOST if job.order["trial"] else EVERY_HOST) as place:
        run_class(args, place, watch)


def build(job: Job) -> None:
    from cardlab.files.zips import zipped
    from cardlab.publish import progress
    from cardlab.publish.build import publish
    from cardlab.publish.fetching import node_and_npm
    from cardlab.publish.site import Choices
    from cardlab.publish.static.files import SCORM_ZIP

    order, scratch, job.on_stop = job.order, Path(tempfile.gettempdir()), _end_children
    title, scorm = " ".join(order["title"].split()) or "cardlab", bool(order["scorm"])
    job.tell(title=title, scorm=scorm, desk=bool(order["desk"]))
    progress.listeners.append(lambda news: job.tell(**news))
    node_and_npm()  # so that its refusal comes before the wait
    pages = [p for p in TITLES if (order["desk"] if p in TEACHERS_PAGES else p in order["pages"])]
    choices = Choices(title, pages, [*job.lessons_in(scratch)], static=True, scorm=scorm)
    # No folder remembers the last build, and its address is enough to tell a site from others.
    site = publish(target := scratch / "site", replace(choices, id="desk"))
    files = files_in(target) | {".nojekyll": b""}
    job.tell(notes=[*dict.fromkeys(site.notes)], zip=files[SCORM_ZIP] if scorm else zipped(files))


def _end_children() -> None:
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
