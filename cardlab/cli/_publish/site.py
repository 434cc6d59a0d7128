"""Put together a site's notebooks: cardlab's, the teacher's own, and a home page."""

import os
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cardlab.cli._errors import CommandError
from cardlab.cli._files import HOME_PAGE, shipped_notebooks
from cardlab.cli._publish import notebooks
from cardlab.cli._publish.choosing import TITLES
from cardlab.cli._publish.links import Mend, mend_links
from cardlab.cli._publish.needs import Needs, file_at
from cardlab.cli._publish.notebooks import Notebook, cell, cells_of
from cardlab.ui.wording import nearest

TABLE_PAGE = "play.ipynb"  # where a shared game's link leads
_PICTURES = (".png", ".jpg", ".gif", ".svg")  # the only files that Voila hands to a visitor


@dataclass
class Site:
    """Paths are relative to the site's folder of notebooks."""

    title: str
    pages: dict[str, Notebook] = field(default_factory=dict)
    listed: dict[str, str] = field(default_factory=dict)  # the titles on the home page
    sources: dict[str, Path] = field(default_factory=dict)  # the teacher's own notebooks
    data: dict[str, Path] = field(default_factory=dict)
    packages: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def files(self) -> dict[str, bytes]:
        pages = {path: notebooks.as_bytes(book) for path, book in self.pages.items()}
        return {path: source.read_bytes() for path, source in self.data.items()} | pages


def gather(title: str, chosen: Sequence[str], own: Sequence[Path], extras: Sequence[Path]) -> Site:
    site = Site(title)
    own, extras = _existing(own), _existing(extras)
    for extra in extras:
        if not any(extra.is_relative_to(source.parent) for source in own):
            raise CommandError(f"{extra} is not beside any of your notebooks. Move it there.")
    for source in own:
        _add_own(site, source, [each for each in extras if each.is_relative_to(source.parent)])
    for path in chosen:
        site.listed[f"{path}.ipynb"] = TITLES[path]
        site.pages[f"{path}.ipynb"] = notebooks.read(shipped_notebooks() / f"{path}.ipynb")
    if any(map(_has_a_table, site.pages.values())):
        site.pages[TABLE_PAGE] = notebooks.read(shipped_notebooks() / TABLE_PAGE)
    site.pages[HOME_PAGE] = _home(title, site.listed)
    for path, book in site.pages.items():
        book["metadata"]["site_title"] = title
        _mend(book, partial(_destination, site, path))
    return site


def _has_a_table(book: Notebook) -> bool:
    return any("play(" in each["source"] for each in cells_of(book, "code"))


def _existing(paths: Sequence[Path]) -> list[Path]:
    found = [Path(os.path.normpath(path.expanduser().absolute())) for path in paths]
    for path in found:
        if not path.exists():
            guess = nearest(path.name, [each.name for each in path.parent.glob("[!.]*")])
            raise CommandError(f"There is no {path}." + (f' Did you mean "{guess}"?' * bool(guess)))
    return list(dict.fromkeys(found))


def _add_own(site: Site, source: Path, extras: Sequence[Path]) -> None:
    if source.is_dir():
        raise CommandError(f"{source} is a folder. Name the notebooks in it.")
    book = notebooks.read(source)
    needs = Needs(source.parent)
    for number, each in enumerate(book["cells"], 1):
        if each["cell_type"] == "code":
            needs.read(each["source"], f"Cell {number} of {source.name}")
    for extra in extras:
        needs.add(extra)

    def take_picture(link: str) -> str:
        if (file := file_at(source.parent, link)) and file.suffix.lower() in (*_PICTURES, ".jpeg"):
            needs.add(file)
        return link

    _mend(book, take_picture)
    # A folder for each notebook, in which its files lie as they did at home.
    name = _address(source.stem)
    while any(path.startswith(f"own/{name}/") for path in site.pages):
        name += "-2"
    root = os.path.commonpath([source.parent, *(file.parent for file in needs.files)])
    folder = Path("own", name)
    page = (folder / source.parent.relative_to(root) / f"{name}.ipynb").as_posix()
    for file in sorted(needs.files - {source}):
        site.data[(folder / file.relative_to(root)).as_posix()] = file
    site.pages[page], site.sources[page] = book, source
    site.listed[page] = notebooks.title_of(book) or source.stem
    site.packages |= needs.packages


def _address(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-") or "notebook"


def _mend(book: Notebook, mend: Mend) -> None:
    for each in cells_of(book, "markdown"):
        each["source"] = mend_links(each["source"], mend)


def _destination(site: Site, page: str, link: str) -> str | None:
    """Where a link on a page leads in the site, if anywhere."""
    folder = posixpath.dirname(page)
    target = posixpath.normpath(posixpath.join(folder, link))
    if source := site.sources.get(page):
        if target in site.data and target.lower().endswith(_PICTURES):
            return link
        if target in site.data and target.lower().endswith(".jpeg"):
            site.data[f"{target}.jpg"] = site.data[target]
            return f"{link}.jpg"
        # Another of the teacher's notebooks, or one of ours as it lay in their copy.
        file = file_at(source.parent, link)
        theirs = [path for path, each in site.sources.items() if each == file]
        tail = posixpath.normpath(link).lstrip("./")
        ours = [p for p in site.pages if f"/{p}".endswith(f"/{tail}") and p not in site.sources]
        target = next(iter(theirs + ours), "")
        if not target:
            site.notes.append(f"In {source.name}, the link to {link} is now plain text.")
    return posixpath.relpath(f"/{target}", f"/{folder}") if target in site.pages else None


def _home(title: str, listed: dict[str, str]) -> Notebook:
    heading = re.sub(r"[\\`*_\[\]<>$&#~|]", lambda mark: f"&#{ord(mark[0])};", title)
    lines = "".join(f"    {path!r}: {name!r},\n" for path, name in listed.items())
    code = f"import cardlab as cl\n\ncl.home({{\n{lines}}})"
    return notebooks.notebook(
        [cell("markdown", f"# {heading}"), cell("code", code)], {"title": title}
    )
