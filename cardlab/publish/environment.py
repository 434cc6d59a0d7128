"""The files that install and run a site: on Binder, with conda or pip, and in Docker."""

import re
from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path

from cardlab.publish.wheel import wheel

_TEMPLATES = Path(__file__).parent / "templates"


def environment(title: str, packages: Iterable[str]) -> dict[str, bytes]:
    """`packages` are what the teacher's notebooks need. Those that cardlab brings are left out."""
    ours = [each for each in requires("cardlab") or [] if "extra ==" not in each]
    brought = {"cardlab", "ipython", *(re.split(r"[^\w.-]", each)[0] for each in ours)}
    extra = sorted({each.lower() for each in packages} - brought)
    name, content = wheel()

    def conda(top: str) -> str:
        return _filled(
            "environment.yml",
            conda="\n".join(f"  - {each}" for each in ours),
            pip="\n".join(f"      - {each}" for each in (f"{top}/{name}", *extra)),
        )

    texts = {
        "README.md": _filled("README.md", title=title),
        "Dockerfile": _filled("Dockerfile", wheel=name),
        "requirements.txt": "".join(f"{each}\n" for each in (f"./{name}", *extra)),
        "environment.yml": conda("."),
        "binder/environment.yml": conda(".."),
        "binder/start": _filled("start"),
    }
    return {path: text.encode() for path, text in texts.items()} | {name: content}


def _filled(template: str, **values: str) -> str:
    text = (_TEMPLATES / f"{template}.in").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], text)
