"""Put a static site's files together, write them, and say what happened."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from cardlab.files.zips import unzipped, zipped
from cardlab.hosts.pyodide import static_files
from cardlab.lessons.folders import shipped_notebooks, visible_files
from cardlab.publish import folder, notebooks, runtime, scorm
from cardlab.publish.links import PICTURES
from cardlab.publish.offline import add_offline
from cardlab.publish.site import Site
from cardlab.publish.static import looks, portable
from cardlab.publish.static.markup import hosts_asked, public
from cardlab.publish.static.page import Pages, for_browser
from cardlab.publish.static.settling import Settled
from cardlab.text.ids import digest
from cardlab.text.maths import UNREAD
from cardlab.text.refusal import Refusal
from cardlab.text.wording import listed

SCORM_ZIP = "scorm.zip"
_HEAVY_MB = 8
_READERS = {"marks.ipynb", "pool.ipynb"}  # these pages run other notebooks


def check_packages(packages: Iterable[str]) -> set[str]:
    """The names that were given with --packages, if a browser can have them."""
    names = {re.split(r"[^\w.-]", each)[0] for each in packages} - {"numpy"}
    if unfit := sorted(name for name in names if not portable.is_pure(name)):
        raise Refusal(
            f"A static site cannot carry {listed(unfit)}: only packages that are installed here "
            "and are pure Python. Install what is missing, or publish without --static, for Voila."
        )
    return names


def write_static(site: Site, target: Path, packages: set[str], with_scorm: bool) -> list[str]:
    """Returns the files that were kept as they are, because someone has changed them."""
    settled = cast(dict[str, Settled], site.findings)
    modules = {module for each in settled.values() for module in each.modules}
    site.packages = packages | portable.packages_of(modules)
    before = folder.static_record(target) or {}
    site_id = before.get("id") or digest(site.title)
    plain = _files(site, settled, site_id)
    files = add_offline(plain, site.title)
    folders = sorted({_versioned(name) for name in files} - {""})
    if with_scorm:
        files[SCORM_ZIP] = scorm.package(plain, site.title)
    readme = looks.templates().get_template("README.md.j2").render(title=site.title)
    files |= {"README.md": readme.encode(), ".nojekyll": b""}

    # A browser may still hold the last version's pages, which need the last version's files.
    same = before.get("folders") == folders
    earlier = [f for f in before.get("earlier" if same else "folders", []) if f not in folders]
    for name in folder.written_before(target):
        if _versioned(name) in earlier and (target / name).is_file():
            files[name] = (target / name).read_bytes()
    if earlier:
        site.notes.append(
            f"The last version's {listed(earlier)} stayed, for visitors who still have its pages. "
            "If it had a file of yours that must go now, delete that too."
        )
    record: dict[str, Any] = {"id": site_id, "folders": folders, "earlier": earlier}
    return folder.write(target, files, static=record)


def _files(site: Site, settled: Mapping[str, Settled], site_id: str) -> dict[str, bytes]:
    sources = site.files()
    carried = {path: sources[path] for path in site.data}
    if _READERS & site.pages.keys():
        ours = shipped_notebooks()
        carried |= {name.as_posix(): (ours / name).read_bytes() for name in visible_files(ours)}
        carried |= {path: notebooks.as_bytes(for_browser(each)) for path, each in settled.items()}
    app = looks.page_files() | static_files()
    app |= {"cardlab.zip": _library(site.packages), "site.zip": runtime.python_zip(carried)}
    if (size := (len(app["site.zip"]) + len(app["cardlab.zip"])) / 1e6) > _HEAVY_MB:
        site.notes.append(
            f"Every visitor must wait for {size:.0f} MB, with your files and packages."
        )
    python = runtime.runtime_files()
    app_at, python_at = f"app/{_hash(app)}/", f"runtime/{_hash(python)}/"
    files = {app_at + name: content for name, content in app.items()}
    files |= {python_at + name: content for name, content in python.items()}

    pages = Pages(site.title, site_id, app_at, python_at, sources, list(site.pages))
    for path, each in settled.items():
        html = pages.html(path, each)
        files[public(path)] = html.encode()
        if source := site.sources.get(path):
            site.notes += [f"In {source.name}, {note}" for note in _warnings(each, html)]
    # A click may show a picture that the first look does not.
    pictures = {path for path in site.data if path.lower().endswith(PICTURES)}
    for path in sorted((pages.linked | pictures) - site.pages.keys()):
        if files.setdefault(public(path), sources[path]) != sources[path]:
            raise Refusal(f"{site.data[path]} would take the place of a page. Rename it.")
    return files | {"404.html": pages.not_found().encode()}


def _library(packages: set[str]) -> bytes:
    """What the worker unpacks into site-packages."""
    if not packages:
        return runtime.cardlab_zip()
    theirs = runtime.python_zip(portable.package_files(packages))
    return zipped(unzipped(theirs) | unzipped(runtime.cardlab_zip()))


def _warnings(settled: Settled, html: str) -> Iterator[str]:
    for number, reason in settled.plan.reasons.items():
        if settled.html[number].strip():
            yield (
                f"cell {number + 1} cannot run in a browser, as {reason}. It is shown as it is "
                "now, and will not respond. To keep it live, publish for Voila."
            )
    if hosts := hosts_asked(html):
        yield (
            f"each visitor's browser will fetch something from {listed(hosts)}, which will not "
            "work offline. To avoid that, put the file beside the notebook and use its name."
        )
    for formula in re.findall(f'(?s)<code class="{UNREAD}">(.*?)</code>', html):
        yield f"the formula {formula} could not be drawn, and is shown as you typed it."


def _versioned(name: str) -> str:
    """The folder of one version's files that it is in, or ""."""
    found = re.match(r"(app|runtime)/\w+", name)
    return found[0] if found else ""


def _hash(files: Mapping[str, bytes]) -> str:
    parts = [(name, hashlib.sha256(content).digest()) for name, content in sorted(files.items())]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
