"""Put together a site's notebooks: cardlab's, the teacher's own with their files, and a home."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cardlab.hosts.web.page import with_ending
from cardlab.lessons.cells import ATTACHED, PLAIN, Cell
from cardlab.lessons.contents import (
    DESK_PAGE,
    HOME_PAGE,
    NOTEBOOKS,
    OPEN_PAGE,
    PRACTICE_PAGE,
    TABLE_PAGE,
    TEACHERS_PAGES,
    TITLES,
    existing,
)
from cardlab.lessons.lesson import Lesson
from cardlab.lessons.notebook import address_of, as_bytes, as_json, from_json, is_lesson, load
from cardlab.lessons.plain.reading import faults, text_in
from cardlab.publish.folder import clues_to, free_name, recognised
from cardlab.publish.links import links_in, relink_markdown, target_of, way_to
from cardlab.publish.needs import Needs, as_on_disk, file_at
from cardlab.text.markdown import prose_html
from cardlab.text.refusal import Refusal

# The sentences in cardlab's pages that are there only to send the reader to another page.
_INVITATION = re.compile(r' ?<span class="cl-invitation">.*?</span>')
_LISTS = re.compile(r"cl\.(plans|set_homework)\(\)\Z")


@dataclass(frozen=True)
class Choices:
    title: str
    pages: Sequence[str]  # cardlab's
    notebooks: Sequence[Path] = ()  # the teacher's
    files: Sequence[Path] = ()
    packages: Sequence[str] = ()
    show_code: bool = False
    static: bool = False
    scorm: bool = False
    id: str = ""  # browsers keep a static site's work under it. If not given, its first title's.


@dataclass
class Site:
    """Paths are relative to the site's folder of notebooks."""

    title: str
    pages: dict[str, Lesson] = field(default_factory=dict)
    listed: dict[str, str] = field(default_factory=dict)  # the titles on the home page
    sources: dict[str, Path] = field(default_factory=dict)  # the teacher's own notebooks
    clues: dict[str, list[str]] = field(default_factory=dict)  # to know each of those again
    data: dict[str, bytes] = field(default_factory=dict)  # files that their code needs
    linked: dict[str, bytes] = field(default_factory=dict)  # files that a visitor may fetch
    taken: list[Path] = field(default_factory=list)  # where all those came from
    packages: dict[str, set[str]] = field(default_factory=dict)  # that each page's code names
    notes: list[str] = field(default_factory=list)
    _spellings: dict[str, str] = field(default_factory=dict)

    def files(self) -> dict[str, bytes]:
        pages = {path: as_bytes(lesson) for path, lesson in self.pages.items()}
        return self.data | self.linked | pages

    def spelt(self, path: str) -> str:
        """The path in the letter case that it first had. A Mac cannot keep two cases apart."""
        folder, name = posixpath.split(path)
        path = posixpath.join(self.spelt(folder), name) if folder else name
        return self._spellings.setdefault(path.casefold(), path)

    def note(self, page: str, words: str) -> None:
        self.notes.append(f"In {self.sources[page].name}, {words}")


def gather(
    choices: Choices,
    published: Mapping[str, Sequence[str]],
    asked_for: Mapping[Path, Collection[str]],
) -> Site:
    """`published` is from the folder's record. `asked_for` has files that notebooks have missed."""
    site = Site(choices.title)
    _add_own(site, choices, published, asked_for)
    site.listed |= {f"{path}.ipynb": TITLES[path] for path in choices.pages}
    gathered = TEACHERS_PAGES if site.listed.pop(DESK_PAGE, None) else ()
    for path in (*choices.pages, *gathered):
        site.pages[f"{path}.ipynb"] = _with_listing(load(NOTEBOOKS / f"{path}.ipynb"), site.listed)
    code = "".join(c.source for each in site.pages.values() for c in each.cells if c.runs)
    if "play(" in code or "cl.block(" in code:
        site.pages[TABLE_PAGE] = load(NOTEBOOKS / TABLE_PAGE)
    if "exercises(" in code or "cl.block(" in code:
        site.listed |= {PRACTICE_PAGE: TITLES["practise"], OPEN_PAGE: TITLES["open"]}
        site.pages[PRACTICE_PAGE] = load(NOTEBOOKS / PRACTICE_PAGE)
    site.pages[OPEN_PAGE] = load(NOTEBOOKS / OPEN_PAGE)
    site.pages[HOME_PAGE] = _home(site.title, site.listed)
    for page, lesson in site.pages.items():
        cells = tuple(_relinked(site, page, cell) for cell in lesson.cells)
        # The title is written down, since the notebook's file may have another name in the site.
        linked = replace(lesson, cells=cells, given_title=lesson.title, site_title=site.title)
        site.pages[page] = with_ending(linked, page) if choices.static else linked  # Voila adds it
    return site


def _with_listing(lesson: Lesson, listed: dict[str, str]) -> Lesson:
    """The desk's pages offer only what the site has."""
    cells = {n: cell.source for n, cell in enumerate(lesson.cells) if _LISTS.search(cell.source)}
    return lesson.with_sources({n: f"{code[:-1]}{listed!r})" for n, code in cells.items()})


def _home(title: str, listed: dict[str, str]) -> Lesson:
    heading = re.sub(r"[\\`*_\[\]<>$&#~|]", lambda mark: f"&#{ord(mark[0])};", title)
    lines = "".join(f"    {path!r}: {name!r},\n" for path, name in listed.items())
    code = f"import cardlab as cl\n\ncl.home({{\n{lines}}})"
    cells = (Cell("markdown", f"# {heading}"), Cell("code", code))
    return Lesson("index", cells, given_title=title)


def _relinked(site: Site, page: str, cell: Cell) -> Cell:
    if cell.kind != "markdown":
        return cell
    if page in site.sources:
        prose = relink_markdown(cell.source, partial(_own_link, site, page, cell))
    else:
        hidden = {DESK_PAGE} if page in site.listed else set()
        prose = _with_live_links(cell, page, site.pages.keys() - hidden)
    # A picture that was deleted from the text may still be in the cell.
    used = {cell.attached(link) for link, _ in links_in(prose_html(prose))}
    pasted = {name: forms for name, forms in cell.attachments.items() if name in used}
    return replace(cell, source=prose, attachments=pasted)


def _with_live_links(cell: Cell, page: str, pages: Collection[str]) -> str:
    """Prose of cardlab's, with no link or invitation to a page that was left out."""

    def mend(link: str) -> str | None:
        return link if target_of(page, link) in pages else None

    def alive(words: str) -> bool:
        return any(mend(link) for link, _ in links_in(prose_html(words)))

    if cell.has("navigation"):
        prose = " · ".join(filter(alive, cell.source.split(" · ")))
    else:
        prose = _INVITATION.sub(lambda found: found[0] if alive(found[0]) else "", cell.source)
    return relink_markdown(prose, mend)


# The teacher's notebooks, and the files that their code needs.


def _add_own(
    site: Site,
    choices: Choices,
    published: Mapping[str, Sequence[str]],
    asked_for: Mapping[Path, Collection[str]],
) -> None:
    lessons = {source: _load(source) for source in map(existing, choices.notebooks)}
    extras = [*map(existing, choices.files)]
    for extra in extras:
        if not any(extra.is_relative_to(source.parent) for source in lessons):
            raise Refusal(f"{extra} is not beside any of your notebooks. Move it there.")
    clues = {source: clues_to(source, each.title) for source, each in lessons.items()}
    known = recognised(clues, published)
    shown = {"show_code": True} if choices.show_code else {}
    for source, original in lessons.items():
        needs = Needs(source)
        needs.take(asked_for.get(source, ()))
        lesson = needs.read_lesson(original)
        for extra in extras:
            if extra.is_relative_to(source.parent):
                needs.add(extra)
        page = known.get(source) or _new_address(site, needs, [*published, *site.pages])
        _add_files(site, page, needs)
        site.pages[page] = replace(lesson, settings={**lesson.settings, **shown})
        site.sources[page], site.packages[page] = source, needs.packages
        site.listed[page], site.clues[page] = lesson.title, clues[source]
        if source.suffix.lower() == ".md":
            site.notes += [f"In {source.name}: {each}" for each in faults(text_in(source))]


def _load(path: Path) -> Lesson:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name the notebooks in it.")
    lesson = load(path)
    if path.suffix.lower() == ".md":  # as the site will read it
        lesson = from_json(as_json(lesson), address_of(path).stem)
    if not lesson.language.startswith("python"):
        raise Refusal(f"{path} is written in {lesson.language}. Only Python notebooks can be used.")
    if not any(cell.source.strip() for cell in lesson.cells):
        raise Refusal(f"{path} is empty. Save it in JupyterLab, then publish again.")
    return lesson


def _new_address(site: Site, needs: Needs, taken: Collection[str]) -> str:
    """It is deeper than usual only if the files could not otherwise lie around it as at home."""
    name = free_name(needs.source, taken)
    page = f"own/{name}/{name}.ipynb"
    if all(_fits(site, target_of(page, path), content) for path, content in needs.files.items()):
        return page
    depth = max(path.split("/").count("..") for path in needs.files)
    return "/".join(["own", name, *needs.source.parts[1:-1][-depth:], f"{name}.ipynb"])


def _fits(site: Site, path: str, content: bytes) -> bool:
    is_ours = path.startswith("../") or (NOTEBOOKS / path).exists()
    return not is_ours and path not in site.pages and site.data.get(path, content) == content


def _add_files(site: Site, page: str, needs: Needs) -> None:
    source = needs.source
    for name, content in sorted(needs.files.items()):
        path = target_of(page, name)
        if not _fits(site, path, content):
            raise Refusal(
                f"{source.name} uses {name}, which has no place in the site unless the page moves, "
                "and that would break its links. Put the file beside the notebook."
            )
        if site.spelt(path) != path:
            raise Refusal(
                f"{source.name} uses both {way_to(site.spelt(path), page)} and {name}. On a server,"
                " capital letters make these different, so spell each as it is on your computer."
            )
        site.data[path] = content
    site.taken += needs.taken


# The links in the teacher's prose.


def _own_link(site: Site, page: str, prose: Cell, link: str) -> str | None:
    """Where it leads in the site, if anywhere. A file that it names joins the site."""
    file = file_at(site.sources[page].parent, link)
    if prose.has(PLAIN):  # the lesson that it names may have been saved as a notebook
        file = file_at(site.sources[page].parent, re.sub(r"\.md$", ".ipynb", link)) or file
    file = file and as_on_disk(file)
    theirs = [path for path, each in site.sources.items() if file and each.samefile(file)]
    if prose.has(PLAIN) and not link.endswith((".md", ".ipynb")):
        return link  # it is shown as typed. A stranger may have written it, so it takes no file.
    if link.startswith(ATTACHED):
        if prose.attached(link):
            return link
        target, why = None, "its cell holds no such picture, so paste it in again"
    elif link.endswith(".ipynb") or theirs or prose.has(PLAIN) or (file and is_lesson(file)):
        # Another of theirs, or one of ours as it lay in their copy.
        tail = posixpath.normpath(link).lstrip("./")
        ours = [p for p in site.pages if f"/{p}".endswith(f"/{tail}") and p not in site.sources]
        target, why = next(iter(theirs + ours), None), "that notebook is not being published"
    elif file:
        # Voila fails a page whose picture is reached through "..", and garbles the other signs.
        name = re.sub(r"[#%?]", "_", posixpath.normpath(link).replace("../", "_up/"))
        target = site.spelt(target_of(page, name))
        site.linked[target] = file.read_bytes()
        site.taken.append(file)
    else:
        target, why = None, "no such file is with the notebook"
    if not target:
        site.note(page, f"the link to {link} is now plain text: {why}.")
    return target and way_to(target, page)
