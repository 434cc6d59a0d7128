"""The check before publishing: run each page, and look for what it links to.

For a static site, static/compare.py goes on to run it in a browser's Python.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

from cardlab.lessons.lesson import Lesson
from cardlab.publish.links import is_relative, links_in, target_of
from cardlab.publish.running import Run, python, run_pages
from cardlab.publish.site import Site

_AT_ONCE = min(4, os.cpu_count() or 1)


@dataclass
class Checked:
    """A page that has been run. Cells are known by their index."""

    lesson: Lesson  # for a static site, with the code that the browser will run
    run: Run
    notes: list[str] = field(default_factory=list)
    # These show what they showed on this computer. Each has why it cannot run in a browser, or ""
    # if it runs there but gives another result.
    frozen: dict[int, str] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)  # that a browser needs for it

    @property
    def html(self) -> dict[int, str]:
        return {index: cell.html for index, cell in self.run.cells.items()}


def run_here(
    site: Site, pages: Sequence[str], done: Callable[[int], object] = str
) -> dict[str, Run]:
    """Each of the teacher's pages has a process of its own. cardlab's share a few."""
    files = site.files()
    # Those that register games go last, to stay out of the others' menus.
    ours = sorted({*pages} - {*site.sources}, key=lambda page: (page.startswith("make/"), page))
    commands = [python("run_here", page) for page in pages if page in site.sources]
    shares = min(_AT_ONCE, (len(ours) + 3) // 4)
    commands += [python("runner", *ours[start::shares]) for start in range(shares)]
    runs = {page: Run(faults=["it was not reached."]) for page in pages}
    give_up = Event()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        try:
            for some in pool.map(lambda command: run_pages(command, files, give_up), commands):
                runs |= some
                done(len(some))
        finally:
            give_up.set()  # after Ctrl-C
    return runs


def check_links(site: Site, page: str, checked: Checked) -> None:
    """Of the files that its outputs show or link to, hand out those that the site has."""
    files, run = site.data | site.linked, checked.run
    links = [(index, *link) for index, html in checked.html.items() for link in links_in(html)]
    for index, link, embedded in dict.fromkeys(links):
        where, target = f"cell {index + 1}", target_of(page, link) if is_relative(link) else ""
        if target in files:
            site.linked[target] = files[target]
        elif target not in site.pages:
            run.missing |= {link} if target and not link.endswith(".ipynb") else set()
            if not embedded:
                checked.notes.append(f"{where} links to {link}, which is not part of the site.")
            elif target:
                run.faults.append(
                    f"{where} shows {link}, but there is no such file. "
                    "Check its name, and put it beside the notebook."
                )
            else:
                run.faults.append(
                    f"{where} shows {link}, which a visitor cannot reach. "
                    "Put it beside the notebook, and use just its name."
                )
