"""Run a static site's pages, to learn what each shows and which cells must be frozen."""

import json
import os
import posixpath
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from threading import Event

from tqdm import tqdm

from cardlab.lessons.ending import with_ending
from cardlab.lessons.notebook import as_json, from_json
from cardlab.publish import notebooks
from cardlab.publish.checking import ADVICE, Findings
from cardlab.publish.links import links_in, on_this_computer
from cardlab.publish.notebooks import Notebook, is_hidden
from cardlab.publish.static.freezing import Plan, plan
from cardlab.publish.static.markup import target_of
from cardlab.publish.static.trials import Failure, Mode, Result, try_pages
from cardlab.text.markdown import prose_html
from cardlab.text.wording import counted

_AT_ONCE = min(4, os.cpu_count() or 1)


@dataclass
class Settled(Findings):
    """Cells are known by their index in `book`."""

    book: Notebook = field(default_factory=dict)  # the teacher's, with Hand in
    plan: Plan = field(default_factory=lambda: Plan({}, [], {}))
    html: dict[int, str] = field(default_factory=dict)


def settle(files: Mapping[str, bytes], pages: Sequence[str]) -> dict[str, Settled]:
    print(f"Running {counted(len(pages), 'page')}.", flush=True)
    books = {page: as_json(with_ending(from_json(json.loads(files[page])), page)) for page in pages}
    site = _Site({**files, **{page: notebooks.as_bytes(book) for page, book in books.items()}})
    own = [page for page in pages if page.startswith("own/")]
    # Ours share processes. Those that register games go last, to stay out of the others' menus.
    ours = sorted(set(pages) - set(own), key=lambda page: (page.startswith("make/"), page))
    shares = [ours[start::_AT_ONCE] for start in range(min(_AT_ONCE, len(ours)))]
    settled: dict[str, Settled] = {}
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        try:
            jobs = [pool.submit(site.settle_ours, share) for share in shares]
            jobs += [pool.submit(site.settle_own, page) for page in own]
            for job in tqdm(as_completed(jobs), total=len(jobs), leave=False, disable=None):
                settled |= job.result()
        finally:
            site.give_up.set()  # after Ctrl-C
    for page, each in settled.items():
        if not each.faults:
            _check_links(files, page, each)
    return {page: settled[page] for page in pages}


@dataclass
class _Site:
    files: Mapping[str, bytes]
    give_up: Event = field(default_factory=Event)

    def settle_ours(self, pages: Sequence[str]) -> dict[str, Settled]:
        results = try_pages(self.files, pages, "trusted", self.give_up)
        settled = {}
        for page in pages:
            book, result = json.loads(self.files[page]), results.get(page)
            everything = Plan(book, list(range(len(book["cells"]))), {})
            each = settled[page] = Settled(book=book, plan=everything)
            if result is None:
                each.faults.append("it was not reached.")
            elif result.failure:
                _blame(each, result.failure)
            else:
                each.html = result.html
        return settled

    def settle_own(self, page: str) -> dict[str, Settled]:
        """Freeze one more cell after each failure, until what is left runs by itself."""
        book = json.loads(self.files[page])
        settled, in_jupyter = Settled(book=book), None
        failed: dict[int, str] = {}
        while True:
            made = settled.plan = plan(book, failed)
            if made.reasons:
                in_jupyter = in_jupyter or self._try(page, book, "jupyter")
                if in_jupyter.failure:
                    _blame(settled, in_jupyter.failure)
                    break
                if live := sorted(in_jupyter.with_screens & made.reasons.keys()):
                    settled.faults.append(_needs_voila(live[0], made.reasons))
                    break
                settled.html = {number: in_jupyter.html[number] for number in made.reasons}
            result = self._try(page, made.book, "browser")
            if not result.failure:
                shown = {made.origins[number]: html for number, html in result.html.items()}
                settled.html, settled.modules = shown | settled.html, set(result.modules)
                break
            failure = result.failure._replace(cell=made.origins[result.failure.cell])
            if not failure.error or failure.cell in failed:
                _blame(settled, failure)
                break
            ours = failure.said.startswith(("it needs", "it uses"))
            failed[failure.cell] = failure.said if ours else f"it fails there: {failure.said}"
        return {page: settled}

    def _try(self, page: str, book: Notebook, mode: Mode) -> Result:
        files = {**self.files, page: notebooks.as_bytes(book)}
        return try_pages(files, [page], mode, self.give_up)[page]


def _blame(settled: Settled, failure: Failure) -> None:
    cause = f": {failure.error}:" if failure.error else ""
    advice = ADVICE.get(failure.error, "")
    settled.faults.append(f"cell {failure.cell + 1}{cause} {failure.said} {advice}".strip())
    settled.missing.update(failure.missing)


def _needs_voila(number: int, reasons: Mapping[int, str]) -> str:
    earlier = [
        f"; cell {each + 1} cannot, as {why}" for each, why in reasons.items() if each < number
    ]
    return (
        f"cell {number + 1} shows something to play or answer, but cannot run in a browser, as "
        f"{reasons[number]}{''.join(earlier[:3])}. Take that out, or publish without --static "
        "or --scorm, for Voila."
    )


def _check_links(files: Mapping[str, bytes], page: str, settled: Settled) -> None:
    for number, cell in enumerate(settled.book["cells"]):
        is_prose = cell["cell_type"] == "markdown"
        html = prose_html(cell["source"]) if is_prose else settled.html.get(number, "")
        for link, embedded in dict.fromkeys(() if is_hidden(cell) else links_in(html)):
            where = f"cell {number + 1}"
            if target_of(page, link) in files:
                continue
            if not embedded:
                settled.dead_links.append(
                    f"{where} links to {link}, which is not part of the site."
                )
            elif on_this_computer(link) or posixpath.isabs(link):
                settled.faults.append(
                    f"{where} shows {link}, which a visitor cannot reach. "
                    "Put it beside the notebook, and use just its name."
                )
            else:
                settled.missing.add(link)
                settled.faults.append(
                    f"{where} shows {link}, but there is no such file. "
                    "Check its name, and put it beside the notebook."
                )
