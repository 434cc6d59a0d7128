"""Gather a site, check it, write it, and say what happened."""

import argparse
import re
from pathlib import Path

from cardlab.cli._errors import CommandError
from cardlab.cli._publish import choosing, folder
from cardlab.cli._publish.checking import Findings, check
from cardlab.cli._publish.environment import environment
from cardlab.cli._publish.needs import file_at
from cardlab.cli._publish.packages import packages_for
from cardlab.cli._publish.site import Choices, Site, gather
from cardlab.ui.wording import counted, listed

_MOST_ROUNDS = 4  # a page stops at the first file that it misses, so each round may find just one


def publish(args: argparse.Namespace) -> None:
    if args.list:
        print(choosing.listing())
        return
    if args.folder is None:
        raise CommandError("Name the folder to write, first: cardlab publish my-site --games 1 2")
    try:
        _publish(args.folder.expanduser(), args)
    except OSError as error:
        raise CommandError(
            f"Cannot use {error.filename or args.folder}: {error.strerror}."
        ) from None


def _publish(target: Path, args: argparse.Namespace) -> None:
    choices = _choices(args)
    folder.written_before(target)
    site = checked_site(choices)
    files = environment(site.title, [*site.packages, *args.packages])
    files |= {f"notebooks/{name}": content for name, content in site.files().items()}
    kept = folder.write(target, files)
    _report(site, target, kept, files["requirements.txt"].decode().split()[1:])


def _choices(args: argparse.Namespace) -> Choices:
    typed = {"game": args.games, "lesson": args.lessons, "page": args.pages}
    chosen = [path for kind, names in typed.items() for path in choosing.choose(kind, names)]
    if not any(typed.values()) and not args.notebooks:
        chosen = choosing.for_students()
    elif not chosen and not args.notebooks:
        raise CommandError("Nothing was chosen. To see what there is: cardlab publish --list")
    if args.show_code and not args.notebooks:
        raise CommandError("--show-code is for notebooks of your own. Name them with --notebooks.")
    title = " ".join(args.title.split()) or "cardlab"
    return Choices(title, chosen, args.notebooks, args.files, args.show_code)


def checked_site(choices: Choices) -> Site:
    """Gather a site in which every page works. One that misses a file gets it, and another try."""
    asked_for: dict[Path, set[str]] = {}
    findings: dict[
        Path | str, Findings
    ] = {}  # by source, because a page can move as it gains files
    for _ in range(_MOST_ROUNDS):
        site = gather(choices, asked_for)
        pages = {p: name for p in site.pages if (name := site.sources.get(p, p)) not in findings}
        latest = {pages[page]: found for page, found in check(site.files(), list(pages)).items()}
        findings |= latest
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
    _refuse_faults(outcome)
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
        raise CommandError("\n".join([f"Nothing was written, because {count} failed:", *lines]))


def _report(site: Site, target: Path, kept: list[str], packages: list[str]) -> None:
    print(f"Wrote {site.title} to {target}, with:")
    for title in site.listed.values():
        print(f"  {title}")
    if site.data:
        print("Anyone who gets the folder can read these files of yours, which are in it too:")
        for path in dict.fromkeys(site.data.values()):
            print(f"  {path}")
    if packages:
        print(f"It installs {listed(packages)} as well as cardlab.")
    for note in dict.fromkeys(site.notes):
        print(note)
    for name in kept:
        print(f"Kept your own {name}. To let cardlab decide, delete it and publish again.")
    # Double quotes mean the same to every shell, cmd.exe included.
    word = target.as_posix()
    print("See it: cardlab serve", word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"')
    print(f"Share it: the steps are in {target / 'README.md'}")
