"""Visit a site's pages, fetch what they link, and say what is wrong and what is needed."""

import html
import json
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from functools import cache, partial
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin

from tqdm import tqdm

from cardlab.publish import rehearsal
from cardlab.publish.links import PICTURES, links_in, on_this_computer
from cardlab.publish.notebooks import Cell, is_hidden, tags_of
from cardlab.publish.rehearsal import PAGES, Rehearsal, Visit, rehearse
from cardlab.text.wording import counted

_AT_ONCE = min(4, os.cpu_count() or 1)
_PAGE_END = "window.voila_finish();"
_CAUSE = re.compile(r'class="cl-site-cause">([^<]*)')  # on the app's error page
_INSTALL = "Install the package in the Python that runs cardlab."
ADVICE = {
    "FileNotFoundError": "If the file is beside the notebook, add it or its folder with --files.",
    "ImportError": _INSTALL,
    "ModuleNotFoundError": f"{_INSTALL} If the module is your own, put it beside the notebook.",
    "StdinNotImplementedError": "A web page cannot answer input(). Use a widget.",
}


@dataclass
class Findings:
    """What a visit to one page showed."""

    faults: list[str] = field(default_factory=list)
    dead_links: list[str] = field(default_factory=list)  # the page works without them
    missing: set[str] = field(default_factory=set)  # files, as seen from the page's folder
    modules: set[str] = field(default_factory=set)  # the installed ones that it imported


def check(files: Mapping[str, bytes], pages: Sequence[str]) -> dict[str, Findings]:
    """Visit some of a site's pages. They run in a copy, which is thrown away."""
    print(f"Opening {counted(len(pages), 'page')} as a visitor would.", flush=True)
    # The server stops first, which ends the visits that Ctrl-C has left under way.
    with ThreadPoolExecutor(_AT_ONCE) as pool, rehearse(files) as server:
        status = cache(partial(_status, server, files))

        def visit(number: int, page: str) -> Findings:
            cells = json.loads(files[page])["cells"]
            return _findings(server, page, cells, server.visit(page, number), status)

        visits = {page: pool.submit(visit, number, page) for number, page in enumerate(pages)}
        done = as_completed(visits.values())
        for each in tqdm(done, total=len(pages), unit="page", leave=False, disable=None):
            each.result()
    return {page: each.result() for page, each in visits.items()}


def _findings(
    server: Rehearsal, page: str, cells: list[Cell], visit: Visit, status: Callable[[str], int]
) -> Findings:
    found = Findings()
    links = dict.fromkeys(links_in(visit.html), "the page")
    running = ""
    for where, cell, event in _by_cell(cells, visit.events):
        if "started" in event:
            running = where
        elif "imported" in event:
            running = ""
            for module, file in event["imported"].items():
                if file and not Path(file).resolve().is_relative_to(server.scratch):
                    found.modules.add(module)
        elif "shown" in event and not is_hidden(cell):
            links |= dict.fromkeys(links_in(event["shown"], markdown=event["markdown"]), where)
        elif "error" in event and "raises-exception" not in tags_of(cell):
            said = re.sub(r"\x1b\[[\d;]*m", "", event["said"]).strip()
            advice = ADVICE.get(event["error"], "")
            found.faults.append(f"{where}: {event['error']}: {said} {advice}".strip())
            found.missing.update(event["missing"])

    if visit.timed_out:
        seconds = rehearsal.CELL_SECONDS
        found.faults.append(f"{running or 'the page'} was still running after {seconds} seconds.")
    elif running:
        found.faults.append(f"{running} stopped Python.")
    elif _PAGE_END not in visit.html and not found.faults:
        cause = html.unescape("".join(_CAUSE.findall(visit.html)))
        found.faults.append(f"the page could not be made. {cause}".strip())

    for (link, embedded), where in links.items():
        address = urljoin(PAGES + quote(page), quote(link))
        if not on_this_computer(link) and status(address) == HTTPStatus.OK:
            continue
        if embedded:
            found.faults.append(f"{where} shows {link}, {_why_not(link)}")
            found.missing.update([link] if link.lower().endswith(PICTURES) else [])
        else:
            found.dead_links.append(f"{where} links to {link}, which is not part of the site.")
    found.faults = list(dict.fromkeys(found.faults))
    return found


def _by_cell(
    cells: list[Cell], events: list[dict[str, Any]]
) -> Iterator[tuple[str, Cell, dict[str, Any]]]:
    """Each event, with the cell that was last started. Voila also runs code of its own."""
    number = 0
    for event in events:
        if "started" in event:
            later = (
                n
                for n, cell in enumerate(cells[number:], number + 1)
                if cell["cell_type"] == "code"
                and cell["source"].strip() == event["started"].strip()
            )
            number = next(later, number)
        if number:
            yield f"cell {number}", cells[number - 1], event


def _status(server: Rehearsal, files: Mapping[str, bytes], address: str) -> int:
    if address.endswith(".ipynb"):  # each page has a visit of its own
        there = unquote(address.removeprefix(PAGES)) in files
        return HTTPStatus.OK if there else HTTPStatus.NOT_FOUND
    status, onward = server.fetch(address)
    return _status(server, files, onward) if onward.startswith("/") else status


def _why_not(link: str) -> str:
    if on_this_computer(link) or link.startswith("/"):
        return "which a visitor cannot reach. Put it beside the notebook, and use just its name."
    if link.lower().endswith(PICTURES):
        return "but there is no such file. Check its name, and put it beside the notebook."
    return (
        f"but the server hands out only {', '.join(PICTURES)} files. "
        "To put another picture, a sound or a film in the page itself, "
        "use IPython's Image, Audio or Video with embed=True."
    )
