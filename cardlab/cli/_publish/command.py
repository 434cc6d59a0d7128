"""Gather a site, try it, write it, and say what happened."""

import argparse
import shlex
from pathlib import Path

from cardlab.cli._errors import CommandError
from cardlab.cli._publish import choosing, folder
from cardlab.cli._publish.environment import environment
from cardlab.cli._publish.site import Site, gather
from cardlab.cli._publish.trial import failures
from cardlab.ui.wording import counted, listed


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
    typed = {"game": args.games, "lesson": args.lessons, "page": args.pages}
    chosen = [path for kind, names in typed.items() for path in choosing.choose(kind, names)]
    if not any(typed.values()) and not args.notebooks:
        chosen = choosing.for_students()
    elif not chosen and not args.notebooks:
        raise CommandError("Nothing was chosen. To see what there is: cardlab publish --list")
    folder.written_before(target)
    site = gather(" ".join(args.title.split()) or "cardlab", chosen, args.notebooks, args.files)
    notebooks = site.files()

    print(f"Running {counted(len(site.pages), 'notebook')}, to check them.", flush=True)
    if failed := failures(notebooks, list(site.pages)):
        lines = [f"  {site.sources.get(page, page)}, {why}" for page, why in failed.items()]
        count = counted(len(failed), "notebook")
        raise CommandError("\n".join([f"Nothing was written, because {count} failed:", *lines]))

    files = environment(site.title, [*site.packages, *args.packages])
    files |= {f"notebooks/{name}": content for name, content in notebooks.items()}
    kept = folder.write(target, files)
    _report(site, target, kept, files["requirements.txt"].decode().split()[1:])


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
    print(f"See it: cardlab serve {shlex.quote(target.as_posix())}")
    print(f"Share it: the steps are in {target / 'README.md'}")
