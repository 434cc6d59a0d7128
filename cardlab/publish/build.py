"""Publish a site, in stages: gather its pages, check them, make its files, and write them."""

from collections.abc import Mapping
from pathlib import Path

from cardlab.lessons.contents import SITE_RECORD, TEACHERS_PAGES
from cardlab.publish import folder, progress
from cardlab.publish.check import Checked, check_links, run_here
from cardlab.publish.needs import file_at
from cardlab.publish.packages import packages_for
from cardlab.publish.site import Choices, Site, gather
from cardlab.publish.static.compare import compare
from cardlab.publish.static.files import check_packages, static_files
from cardlab.publish.voila import voila_files
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed

_MOST_ROUNDS = 4  # a page stops at the first file that it misses, so each round may find just one


def publish(target: Path, choices: Choices) -> Site:
    record = folder.read(target)
    if (target / SITE_RECORD).is_file() and choices.static != bool(record.static):
        kind, change = ("static site", "add") if record.static else ("site for Voila", "leave out")
        raise Refusal(
            f"{target} holds a {kind}. To publish it again, {change} --static or --scorm. "
            "For the other kind, name a new folder."
        )
    named = check_packages(choices.packages) if choices.static else set(choices.packages)
    site, checked = _gather_and_run(choices, record)
    _refuse_faults(site, checked)
    if choices.static:
        if theirs := {page: checked[page] for page in site.sources}:
            progress.report("Trying your own lessons in a browser’s Python.", 0.62)
            compare(site, theirs, named)
            _refuse_faults(site, checked)
        progress.report("Putting the site together.", 0.75)
        record.static = record.static or {"id": choices.id}
        files, record.static = static_files(site, checked, named, choices.scorm, target, record)
    else:
        modules = {module for each in checked.values() for module in each.run.modules}
        files = voila_files(site, named.union(packages_for(modules), *site.packages.values()))
    if public := [f"“{TEACHERS_PAGES[path]}”" for path in choices.pages if path in TEACHERS_PAGES]:
        site.notes.append(f"Every visitor can open {listed(public)}, which you chose to publish.")
    progress.report("Packing it up.", 0.95)
    if "desk" in choices.pages:
        site.notes.append("No student’s page links to the desk, but it leads to the answer keys.")
    record.pages |= site.clues
    for name in folder.write(target, files, record):
        site.notes += [f"Kept your own {name}. To let cardlab decide, delete it and publish again."]
    return site


def _gather_and_run(choices: Choices, record: folder.Record) -> tuple[Site, dict[str, Checked]]:
    """A page that misses a file which is beside its notebook gets the file, and another try."""
    asked_for: dict[Path, set[str]] = {}
    checked: dict[str, Checked] = {}
    for round_ in range(1, _MOST_ROUNDS + 1):
        site = gather(choices, record.pages, asked_for)
        # cardlab's own pages are known to work, so they are run only to be drawn.
        pages = site.pages if choices.static else site.sources
        runs = {page: c.run for page, c in checked.items() if c.lesson == site.pages.get(page)}
        runs |= run_here(site, [page for page in pages if page not in runs])
        checked = {page: Checked(site.pages[page], runs[page]) for page in pages}
        for page, source in site.sources.items():
            check_links(site, page, runs[page])
            there = {name for name in runs[page].missing if file_at(source.parent, name)}
            if there - asked_for.setdefault(source, set()) and round_ < _MOST_ROUNDS:
                asked_for[source] |= there
                del checked[page]
        if len(checked) == len(pages):
            break
    for source, names in asked_for.items():
        if built := sorted(name for name in names if not name.endswith(".py")):
            site.notes.append(
                f"{source.name} asked for {listed(built)} as it ran. "
                "If a slider or a button can make it ask for others, add them with --files."
            )
    return site, checked


def _refuse_faults(site: Site, checked: Mapping[str, Checked]) -> None:
    if failed := {page: each.run.faults for page, each in checked.items() if each.run.faults}:
        lines = [
            f"  {site.sources.get(page, page)}, {fault}"
            for page, faults in failed.items()
            for fault in dict.fromkeys(faults)
        ]
        count = counted(len(failed), "notebook")
        raise Refusal("\n".join([f"Nothing was written, because {count} failed:", *lines]))
