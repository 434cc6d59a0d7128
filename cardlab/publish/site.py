"""Put together a site's notebooks: cardlab's, the teacher's own, and a home page."""

import os
import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cardlab.files.names import is_reserved
from cardlab.lessons.folders import HOME_PAGE, shipped_notebooks
from cardlab.publish import notebooks
from cardlab.publish.checking import Findings
from cardlab.publish.choosing import TITLES
from cardlab.publish.links import ATTACHED, PICTURES, mend_links, without_signposts
from cardlab.publish.needs import as_on_disk, file_at
from cardlab.publish.notebooks import Notebook, cell, cells_of
from cardlab.publish.own import Own, lay_out
from cardlab.text.refusal import Refusal
from cardlab.text.wording import nearest

TABLE_PAGE = "play.ipynb"  # where a shared game's link leads


@dataclass(frozen=True)
class Choices:
    title: str
    pages: Sequence[str]  # cardlab's
    notebooks: Sequence[Path]  # the teacher's
    files: Sequence[Path]
    show_code: bool = False


@dataclass
class Site:
    """Paths are relative to the site's folder of notebooks."""

    title: str
    pages: dict[str, Notebook] = field(default_factory=dict)
    listed: dict[str, str] = field(default_factory=dict)  # the titles on the home page
    sources: dict[str, Path] = field(default_factory=dict)  # the teacher's own notebooks
    data: dict[str, Path] = field(default_factory=dict)
    attached: dict[str, bytes] = field(default_factory=dict)  # pictures that were in a notebook
    packages: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    findings: dict[str, Findings] = field(default_factory=dict)  # once its pages have been run

    def files(self) -> dict[str, bytes]:
        pages = {path: notebooks.as_bytes(book) for path, book in self.pages.items()}
        data = {path: source.read_bytes() for path, source in self.data.items()}
        return data | self.attached | pages


def gather(choices: Choices, asked_for: Mapping[Path, Collection[str]]) -> Site:
    """`asked_for` has, for any of the teacher's notebooks, files that it missed when it was run."""
    title = choices.title
    site = Site(title)
    own, extras = _existing(choices.notebooks), _existing(choices.files)
    for extra in extras:
        if not any(extra.is_relative_to(source.parent) for source in own):
            raise Refusal(f"{extra} is not beside any of your notebooks. Move it there.")
    for source in own:
        beside = [each for each in extras if each.is_relative_to(source.parent)]
        _add_own(site, lay_out(source, beside, asked_for.get(source, ())), choices.show_code)
    for path in choices.pages:
        site.listed[f"{path}.ipynb"] = TITLES[path]
        site.pages[f"{path}.ipynb"] = notebooks.read(shipped_notebooks() / f"{path}.ipynb")
    if any(map(_has_a_table, site.pages.values())):
        site.pages[TABLE_PAGE] = notebooks.read(shipped_notebooks() / TABLE_PAGE)
    site.pages[HOME_PAGE] = _home(title, site.listed)
    for path, book in site.pages.items():
        book["metadata"]["site_title"] = title
        _mend(site, path)
    return site


def _has_a_table(book: Notebook) -> bool:
    return any("play(" in each["source"] for each in cells_of(book, "code"))


def _existing(paths: Sequence[Path]) -> list[Path]:
    found = [Path(os.path.normpath(path.expanduser().absolute())) for path in paths]
    for path in found:
        if not path.exists():
            guess = nearest(path.name, [each.name for each in path.parent.glob("[!.]*")])
            raise Refusal(f"There is no {path}." + (f' Did you mean "{guess}"?' * bool(guess)))
    return list(dict.fromkeys(found))


def _add_own(site: Site, own: Own, show_code: bool) -> None:
    name = _address(own.source.stem)
    while any(path.startswith(f"own/{name}/") for path in site.pages):
        name += "-2"
    page = posixpath.normpath(f"own/{name}/{own.within}/{name}.ipynb")
    if show_code:
        own.book["metadata"].setdefault("cardlab", {})["show_code"] = True
    site.data |= {f"own/{name}/{path}": file for path, file in own.files.items()}
    site.attached |= {f"own/{name}/{path}": content for path, content in own.attached.items()}
    site.pages[page], site.sources[page] = own.book, own.source
    site.listed[page] = notebooks.title_of(own.book) or own.source.stem
    site.packages |= own.packages


def _address(name: str) -> str:
    address = re.sub(r"[\W_]+", "-", name.lower()).strip("-") or "notebook"
    return f"{address}-notebook" if is_reserved(address) else address


def _mend(site: Site, page: str) -> None:
    book, mend = site.pages[page], partial(_destination, site, page)
    for each in cells_of(book, "markdown"):
        if page not in site.sources:
            each["source"] = without_signposts(each["source"], mend)
        each["source"] = mend_links(each["source"], mend)


def _destination(site: Site, page: str, link: str) -> str | None:
    """Where a link on a page leads in the site, if anywhere."""
    folder = posixpath.dirname(page)
    target = posixpath.normpath(posixpath.join(folder, link))
    if source := site.sources.get(page):
        if target in site.attached or (target in site.data and target.lower().endswith(PICTURES)):
            return link
        # Another of the teacher's notebooks, or one of ours as it lay in their copy.
        named = file_at(source.parent, link)
        file = named and as_on_disk(named)
        theirs = [path for path, each in site.sources.items() if file and each.samefile(file)]
        tail = posixpath.normpath(link).lstrip("./")
        ours = [p for p in site.pages if f"/{p}".endswith(f"/{tail}") and p not in site.sources]
        target = next(iter(theirs + ours), "")
        if not target:
            why = _why_dead(link, file)
            site.notes.append(f"In {source.name}, the link to {link} is now plain text: {why}.")
    return posixpath.relpath(f"/{target}", f"/{folder}") if target in site.pages else None


def _why_dead(link: str, file: Path | None) -> str:
    if link.startswith(ATTACHED):
        return "its cell holds no such picture, so paste it in again"
    if link.endswith(".ipynb"):
        return "that notebook is not being published"
    return "the server hands out only pictures" if file else "no such file is with the notebook"


def _home(title: str, listed: dict[str, str]) -> Notebook:
    heading = re.sub(r"[\\`*_\[\]<>$&#~|]", lambda mark: f"&#{ord(mark[0])};", title)
    lines = "".join(f"    {path!r}: {name!r},\n" for path, name in listed.items())
    code = f"import cardlab as cl\n\ncl.home({{\n{lines}}})"
    return notebooks.notebook(
        [cell("markdown", f"# {heading}"), cell("code", code)], {"title": title}
    )
