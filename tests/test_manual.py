"""Every link in the manual leads to a file, and the README leads to every page."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]


def targets(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    return {(page.parent / link).resolve() for link in links}


def test_every_link_leads_to_a_file():
    assert [(page, each) for page in PAGES for each in targets(page) if not each.exists()] == []


def test_no_page_is_left_out():
    indexes = (ROOT / "README.md", ROOT / "docs/teaching/README.md")
    assert set(PAGES[1:]) <= set().union(*map(targets, indexes))
