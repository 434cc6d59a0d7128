"""Gather a site, check it, write it, and say what happened."""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from cardlab.lessons.contents import TEACHERS_PAGES
from cardlab.lessons.folders import HOME_PAGE
from cardlab.publish import choosing, folder
from cardlab.publish.checking import Findings, check
from cardlab.publish.environment import environment
from cardlab.publish.needs import file_at
from cardlab.publish.packages import packages_for
from cardlab.publish.site import Choices, Site, gather
from cardlab.text.refusal import Refusal
from cardlab.text.wording import counted, listed

Check = Callable[[Mapping[str, bytes], Sequence[str]], Mapping[str, Findings]]
_MOST_ROUNDS = 4  # a page stops at the first file that it misses, so each round may find just one


def publish(args: argparse.Namespace) -> None:
    if args.list:
        print(choosing.listing())
        return
    if args.folder is None:
        raise Refusal("Name the folder to write, first: cardlab publish my-site --games 1 2")
    try:
        _publish(args.folder.expanduser(), args)
    except OSError as error:
        raise Refusal(f"Cannot use {error.filename or args.folder}: {error.strerror}.") from None


def _publish(target: Path, args: argparse.Namespace) -> None:
    choices = _choices(args)
    static = args.static or args.scorm
    folder.check_kind(target, static)
    if static:
        _publish_static(target, choices, args)
        return
    site = checked_site(choices)
    files = environment(site.title, [*site.packages, *args.packages])
    files |= {f"notebooks/{name}": content for name, content in site.files().items()}
    kept = folder.write(target, files)
    if packages := files["requirements.txt"].decode().split()[1:]:
        site.notes.insert(0, f"It installs {listed(packages)} as well as cardlab.")
    _report(site, target, kept)


def _publish_static(target: Path, choices: Choices, args: argparse.Namespace) -> None:
    from cardlab.publish.static.command import SCORM_ZIP, check_packages, write_static
    from cardlab.publish.static.settling import settle

    packages = check_packages(args.packages)
    site = checked_site(choices, settle)
    kept = write_static(site, target, packages, args.scorm)
    if site.packages:
        site.notes.insert(0, f"It carries {listed(sorted(site.packages))} as well as cardlab.")
    if theirs := [path for path in choices.pages if path in TEACHERS_PAGES]:
        titles = listed([f"“{TEACHERS_PAGES[path]}”" for path in theirs])
        site.notes.append(f"Every visitor can open {titles}, which you chose to publish.")
    _report(site, target, kept)
    if args.scorm:
        print(f"For your school’s system, upload {target / SCORM_ZIP} as a SCORM package.")


def _choices(args: argparse.Namespace) -> Choices:
    typed = {"game": args.games, "lesson": args.lessons, "page": args.pages}
    chosen = [path for kind, names in typed.items() for path in choosing.choose(kind, names)]
    if not any(typed.values()) and not args.notebooks:
        chosen = choosing.for_students()
    elif not chosen and not args.notebooks:
        raise Refusal("Nothing was chosen. To see what there is: cardlab publish --list")
    if args.show_code and not args.notebooks:
        raise Refusal("--show-code is for notebooks of your own. Name them with --notebooks.")
    title = " ".join(args.title.split()) or "cardlab"
    return Choices(title, chosen, args.notebooks, args.files, args.show_code)


def checked_site(choices: Choices, run: Check | None = None) -> Site:
    """Gather a site in which every page works. One that misses a file gets it, and another try."""
    asked_for: dict[Path, set[str]] = {}
    findings: dict[
        Path | str, Findings
    ] = {}  # by source, because a page can move as it gains files
    for _ in range(_MOST_ROUNDS):
        site = gather(choices, asked_for)
        pages = {p: name for p in site.pages if (name := site.sources.get(p, p)) not in findings}
        latest = (run or check)(site.files(), list(pages))
        findings |= {pages[page]: found for page, found in latest.items()}
        again = []
        for source in site.sources.values():
            known = asked_for.setdefault(source, set())
            if new := {n for n in findings[source].missing - known if file_at(source.parent, n)}:
                known |= new
                again.append(source)
        outcome = dict(findings)
        if not again:
            break
        for source in again:
            del findings[source]
        if run:  # it keeps what each page showed, and the home page's links may be about to move
            del findings[HOME_PAGE]
    _refuse_faults(outcome)
    site.findings = {page: outcome[site.sources.get(page, page)] for page in site.pages}
    for name, found in outcome.items():
        site.notes += [f"In {Path(name).name}, {each}" for each in found.dead_links]
    for source in site.sources.values():
        site.packages |= packages_for(outcome[source].modules)
        if built := sorted(name for name in asked_for[source] if not name.endswith(".py")):
            site.notes.append(
                f"{source.name} asked for {listed(built)} as it ran. "
                "If a slider or a button can make it ask for others, add them with --files."
            )
    return site


def _refuse_faults(findings: dict[Path | str, Findings]) -> None:
    if failed := {name: found.faults for name, found in findings.items() if found.faults}:
        lines = [f"  {name}, {fault}" for name, faults in failed.items() for fault in faults]
        count = counted(len(failed), "notebook")
        raise Refusal("\n".join([f"Nothing was written, because {count} failed:", *lines]))


def _report(site: Site, target: Path, kept: list[str]) -> None:
    print(f"Wrote {site.title} to {target}, with:")
    for title in site.listed.values():
        print(f"  {title}")
    if site.data:
        print("Anyone who gets the folder can read these files of yours, which are in it too:")
        for path in dict.fromkeys(site.data.values()):
            print(f"  {path}")
    for note in dict.fromkeys(site.notes):
        print(note)
    for name in kept:
        print(f"Kept your own {name}. To let cardlab decide, delete it and publish again.")
    # Double quotes mean the same to every shell, cmd.exe included.
    word = target.as_posix()
    print("See it: cardlab serve", word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"')
    print(f"Share it: the steps are in {target / 'README.md'}")
