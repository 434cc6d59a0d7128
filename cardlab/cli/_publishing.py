"""`cardlab publish`: read its options, and say what was written."""

import argparse
import re
from pathlib import Path

from cardlab.lessons.contents import TITLES
from cardlab.publish import build, choosing
from cardlab.publish.site import Choices, Site
from cardlab.publish.static.files import OLDEST_BROWSERS, SCORM_ZIP
from cardlab.text.refusal import Refusal


def publish(args: argparse.Namespace) -> None:
    if args.list:
        for kind, paths in choosing.NUMBERED.items():
            print(f"--{kind}s")
            for number, path in enumerate(paths, 1):
                print(f"{number:>4}  {Path(path).name:<35}{TITLES[path]}")
        return
    if args.folder is None:
        raise Refusal("Name the folder to write, first: cardlab publish my-site --games 1 2")
    target, choices = args.folder.expanduser(), _choices(args)
    print("Checking the pages.", flush=True)
    try:
        site = build.publish(target, choices)
    except OSError as error:
        raise Refusal(f"Cannot use {error.filename or args.folder}: {error.strerror}.") from None
    _report(site, target, choices)


def _choices(args: argparse.Namespace) -> Choices:
    typed = {"game": args.games, "lesson": args.lessons, "page": args.pages}
    chosen = [path for kind, names in typed.items() for path in choosing.choose(kind, names)]
    if not any(typed.values()) and not args.notebooks:
        chosen = choosing.for_students()
    elif chosen == ["desk"]:  # it would have nothing to set
        chosen = [*choosing.for_students(), "desk"]
    elif not chosen and not args.notebooks:
        raise Refusal("Nothing was chosen. To see what there is: cardlab publish --list")
    if args.show_code and not args.notebooks:
        raise Refusal("--show-code is for notebooks of your own. Name them with --notebooks.")
    return Choices(
        title=" ".join(args.title.split()) or "cardlab",
        pages=chosen,
        notebooks=args.notebooks,
        files=args.files,
        packages=args.packages,
        show_code=args.show_code,
        static=args.static or args.scorm,
        scorm=args.scorm,
    )


def _report(site: Site, target: Path, choices: Choices) -> None:
    print(f"Wrote {site.title} to {target}, with:")
    for title in site.listed.values():
        print(f"  {title}")
    if site.taken:
        print("Anyone who gets the folder can read these files of yours, which are in it too:")
        for path in dict.fromkeys(site.taken):
            print(f"  {path}")
    for note in dict.fromkeys(site.notes):
        print(note)
    if choices.static:
        print(f"Visitors need at least {OLDEST_BROWSERS}.")
    # Double quotes mean the same to every shell, cmd.exe included.
    word = target.as_posix()
    print("See it: cardlab serve", word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"')
    print(f"Share it: the steps are in {target / 'README.md'}")
    if choices.scorm:
        size = (target / SCORM_ZIP).stat().st_size / 1e6
        print(
            f"For your school’s system, upload {target / SCORM_ZIP} as a SCORM package. It is "
            f"{size:.0f} MB. If that is refused, ask for the limit on uploads to be raised: "
            "Moodle's may be as low as 2 MB."
        )
