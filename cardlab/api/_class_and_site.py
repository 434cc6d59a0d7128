"""The desk's live class and its build. The app's server runs both, so this only asks and shows."""

import json
import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from cardlab.files.names import hyphenated
from cardlab.files.spreadsheets import text_of_file
from cardlab.lessons.contents import COURSES, SECTIONS, TEACHERS_PAGES, TITLES
from cardlab.lessons.hosting import may_use_the_disk
from cardlab.screens.assets import own_script, own_style
from cardlab.text.ids import numbered
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted
from cardlab.ui.controls import Confirm, file_button, form, select, submit, text_box
from cardlab.ui.nodes import Child, Node, button, el, timer
from cardlab.ui.screen import Download, Screen, Upload

_GROUPS = {"Games": [path for path in TITLES if path.startswith("games/")]}
_GROUPS |= {heading: [*pages] for heading, pages in SECTIONS.items() if pages is not TEACHERS_PAGES}
_PRESETS = {
    "All games and lessons": ["Games", *COURSES, "Explore"],
    **{heading: [heading] for heading in (*COURSES, "Games")},
    "Only what I tick": [],
}
_BOARDS = "teacher", "projector"
_ELSEWHERE = (
    "To run a live class or build a site, start cardlab on your own computer, and open the desk "
    "from its home page."
)
_NETWORK = (
    "The class listens on your local network: anyone on it who has the class code can join. "
    "If your computer asks whether Python may accept connections, allow it."
)
_NEXT = {
    False: "Unzip it, and upload all that is in it to any web space, such as your school’s or "
    "GitHub Pages. Give students its address. It does not work by a double click.",
    True: "Do not unzip it. In Moodle or your school’s own system, add a SCORM package and upload "
    "the zip. If it is too large, ask for the limit on uploads to be raised.",
}


class ClassAndSite(Screen):
    is_private = True  # it holds the teacher's link

    def __init__(self) -> None:
        super().__init__()
        given = os.environ.get("HTTP_CARDLAB_TOKEN", "") if may_use_the_disk() else ""
        self._port, _, self._token = given.partition(" ")
        self._jobs: dict[str, Any] = {}
        self._own: dict[str, str] = {}  # the teacher's lessons: each one's text, by its title
        self._preset, self._stopping, self._looks = next(iter(_PRESETS)), Confirm(), 0
        self._latest = ""  # the job that was last started or stopped here, which has the focus
        if self._token:
            self._do("look")

    def _ask(self, do: str, job: str, **order: Any) -> bytes:
        from http.client import HTTPConnection  # which, unlike urllib, uses no proxy

        server = HTTPConnection("127.0.0.1", int(self._port), timeout=60)
        body = json.dumps({"do": do, "job": job, **order})
        server.request("POST", "/actions", body, {"Cardlab-Token": self._token})
        with closing(server):
            return server.getresponse().read()

    def _do(self, do: str, job: str = "", **order: Any) -> None:
        self._jobs, self._looks = json.loads(self._ask(do, job, **order)), self._looks + 1
        self._latest = job or self._latest
        self._stopping.asking &= bool(self._jobs.get("class", {}).get("online"))

    def draw(self) -> Node:
        if not self._token:
            return el("p", _ELSEWHERE)
        return el(
            ".cl-acts",
            own_style(Path(__file__).with_name("class-and-site.css")),
            _panel("Run a live class", self._class(self._jobs.get("class", {}))),
            _panel("Build a site", self._site(self._jobs.get("site", {}))),
            _panel("Your own lessons", self._lessons(), data_wide=True),
            timer(1, partial(self._do, "look"), key=f"look {self._looks}"),
        )

    def _class(self, job: dict[str, Any]) -> Iterator[Child]:
        from cardlab.results.class_file import LONGEST_NAME, class_names

        state = job.get("state", "ended")
        if state == "ended":
            yield _said("name" in job and f"“{job['name']}” has stopped.", job)
            names = ["", *class_names()]
            kept = select({name: name or "A new class" for name in names}, name="kept")
            yield form(
                ".cl-lab-stack",
                "class",
                self._start_class,
                len(names) > 1 and el("label", "Class", kept),
                text_box("The new class’s name", "name", maxlength=LONGEST_NAME),
                _tick("trial", "Only try it out, on this computer"),
                el("p.cl-fine", _NETWORK),
                el("div", submit("Start the class")),
            )
        elif state == "stopping" or "code" not in job:
            yield _said("Stopping the class…" if state == "stopping" else "Starting the class…")
        else:
            yield _said(f"“{job['name']}” is running, with {counted(job['online'], 'student')} on.")
            yield _way_in(job)
            teacher, projector = (f"{job['local']}{p}#{job['secret']}" for p in _BOARDS)
            focus = self._latest == "class" and not self._stopping.asking
            link = partial(el, target="_blank", rel="noopener")
            links = (
                link(
                    "a.cl-button.cl-main", "Open the teacher’s page", href=teacher, data_focus=focus
                ),
                link("a.cl-button", "Open the projector", href=projector),
            )
            stop, words = partial(self._do, "stop", "class"), "Stop the class"
            asks = self._stopping.draw(words, "Keep it running", "Yes, stop it", stop)
            yield el(".cl-lab-buttons", links)
            if self._stopping.asking:
                yield el("p", "Students are still on. Stop? Their work is kept.", role="alert")
            yield el(".cl-lab-buttons", asks if job["online"] else button(words, stop))
            yield el("p.cl-fine", "You can close this page. The class stops when cardlab does.")

    def _start_class(self, fields: dict[str, str]) -> None:
        from cardlab.results.class_file import checked_name

        name = checked_name(fields.get("kept") or fields.get("name", ""))
        self._do("start", "class", name=name, trial="trial" in fields, lessons=self._texts())

    def _site(self, job: dict[str, Any]) -> Iterator[Child]:
        state, focus = job.get("state", "ended"), self._latest == "site"
        if state != "ended":
            yield _said("Cancelling…" if state == "stopping" else job.get("words", "Starting…"))
            yield el("progress", value=job.get("share", 0), aria_label="Building the site")
            yield el("div", button("Cancel", partial(self._do, "stop", "site"), data_focus=focus))
        elif size := job.get("size"):
            yield _said(f"“{job['title']}” is ready. Download it before you stop cardlab.")
            words, get = f"Download the zip ({size / 1e6:.0f} MB)", partial(self._download, job)
            yield el("div", button(words, get, main=True, data_focus=focus))
            yield [el("p", _NEXT[job["scorm"]]), [el("p.cl-fine", note) for note in job["notes"]]]
        else:
            yield _said(bool(job) and "Nothing was built.", job)
        presets = select({p: p for p in _PRESETS}, self._preset, self._choose, key="preset")
        kinds = {"": "Any web space (a static site)", "yes": "Moodle or the like (SCORM)"}
        yield form(
            ".cl-lab-stack",
            "site",
            self._start_site,
            text_box("Title", "title", maxlength=100),
            el("label", "It is for", select(kinds, name="scorm")),
            el("label", "It holds", presets),
            el("details", el("summary", "Choose page by page"), map(self._group, _GROUPS)),
            _tick("with desk", "Add the desk. Every visitor can then see answer keys."),
            el("div", submit("Build the site", main=not job.get("size"))),
            hidden=state != "ended",  # and not left out, so that the choices outlast a refusal
        )

    def _choose(self, preset: str) -> None:
        self._preset = preset

    def _group(self, heading: str) -> Node:
        on = heading in _PRESETS[self._preset]
        ticks = [_tick(path, TITLES[path], on) for path in _GROUPS[heading]]
        return el("fieldset", el("legend", heading), ticks, key=f"{heading} in {self._preset}")

    def _start_site(self, fields: dict[str, str]) -> None:
        pages, desk = [path for path in TITLES if path in fields], "with desk" in fields
        if not (pages or desk or self._texts()):
            raise Refusal("Nothing is chosen. Tick a page, or add a lesson of your own below.")
        order = {"title": fields.get("title", ""), "scorm": bool(fields.get("scorm")), "desk": desk}
        self._do("start", "site", pages=pages, lessons=self._texts(), **order)

    def _download(self, job: dict[str, Any]) -> Download:
        if not (content := self._ask("download", "site")):
            raise Refusal("Another build has taken its place. Wait for that one.")
        name = hyphenated(job["title"]) or "site"
        return Download(f"{name}{'-scorm' * job['scorm']}.zip", content)

    def _lessons(self) -> Iterator[Child]:
        from cardlab.lessons.plain.prose import MOST_BYTES

        yield el("p", "These go into the next class that you start, and the next site.")
        for title in self._own:
            forget, named = partial(self._own.pop, title, None), f"Remove {title}"
            remove = button("Remove", forget, key=named, aria_label=named)
            yield el(".cl-lab-buttons", el("b", title), remove)
        drafts = el("span", key="drafts", hidden=True, on_change=self._add)
        drafts.art = '<select aria-label="Add one of your drafts"></select>'
        script = own_script(Path(__file__).with_name("drafts.js"))
        file = file_button(
            "Add a lesson’s file",
            "lesson",
            self._open,
            MOST_BYTES,
            accept=".md,.txt",
            multiple=True,
        )
        yield el(".cl-lab-buttons", drafts, script, file, key="add")

    def _open(self, file: Upload) -> None:
        try:
            if not (text := text_of_file(file)).strip():
                raise Refusal("It is empty.")
            self._add(text)
        except Refusal as reason:
            raise Refusal(f"{file.name} cannot be used yet. {reason}") from None

    def _add(self, text: str) -> None:
        from cardlab.lessons.plain.reading import lesson_from

        if text and text not in self._own.values():
            self._own[numbered([*self._own, lesson_from(text).title])[-1]] = text

    def _texts(self) -> list[str]:
        return [*self._own.values()]


def _panel(heading: str, parts: Child, **more: Any) -> Node:
    return el("section.cl-lab.cl-lab-stack", el("h2.cl-lab-title", heading), parts, **more)


def _tick(name: str, words: str, on: bool = False) -> Node:
    return el("label.cl-acts-tick", el("input", type="checkbox", name=name, checked=on), words)


def _said(words: Child, job: dict[str, Any] | None = None) -> Child:
    refused = (job or {}).get("refused")
    return el("p", words, role="status"), refused and el("p.cl-problem", refused, role="alert")


def _way_in(job: dict[str, Any]) -> Node:
    from cardlab.ui.qr import qr_code  # a static site has no class

    address, *others = job["addresses"]
    alone = address.startswith("http://127.")
    return el(
        ".cl-acts-way",
        qr_code(f"{address}?code={job['code']}", "A QR code that opens the class"),
        el(
            ".cl-lab-stack",
            el("p", "Students go to ", el("b", address)),
            el("p", "and type the code ", el("b", job["code"])),
            alone and el("p", "Only this computer can reach it, so phones cannot join."),
            bool(others) and el("p.cl-fine", f"If that fails, try {' or '.join(others)}"),
            job["crowding"] and el("p", job["crowding"]),
        ),
    )
