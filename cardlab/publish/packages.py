"""Which packages a site must install, given the modules that its pages import."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, requires

providers = cache(packages_distributions)


def packages_for(modules: Iterable[str]) -> set[str]:
    """Those that neither cardlab nor one of the others would bring anyway."""
    found = {_plain(name) for module in modules for name in providers().get(module, [])[:1]}
    found -= {"cardlab", *brought_by("cardlab")}
    for package in sorted(found):
        if package in found:  # of two that bring each other, one stays
            found -= brought_by(package) - {package}
    return found


def brought_by(package: str) -> set[str]:
    brought: set[str] = set()
    waiting = [package]
    while waiting:
        with suppress(PackageNotFoundError):
            always = [each for each in requires(waiting.pop()) or [] if "extra ==" not in each]
            new = set(map(_plain, always)) - brought
            brought |= new
            waiting += new
    return brought


def _plain(requirement: str) -> str:
    return re.sub(r"[._]", "-", re.split(r"[^\w.-]", requirement)[0].lower())
