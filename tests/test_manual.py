"""The manual's links lead somewhere, its examples work, and its reference is up to date.

Python in a code block is a doctest. This file checks the examples that are not.
"""

import re
import shlex
from pathlib import Path
from pkgutil import resolve_name

import pytest

import cardlab as cl
from cardlab.cli._arguments import _parser
from scripts.make_reference import PAGE as REFERENCE
from scripts.make_reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES += sorted(ROOT.glob("cardlab/course/*/notes.md"))
WRITTEN = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page != REFERENCE)


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each link within the project, as a file and the heading in it, if any."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))  # an example of a link is not one
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text)
    return {((page.parent / file).resolve() if file else page, place) for file, place in found}


def headings(page):
    titles = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_its_heading(page):
    for file, place in links(page):
        assert file.exists()
        assert not place or place in headings(file)


def test_no_page_is_left_out():
    indexes = (ROOT / "README.md", *ROOT.glob("docs/teaching/*.md"))
    assert set(PAGES[1:]) <= {file for index in indexes for file, _ in links(index)}


def test_every_block_of_python_is_a_doctest():
    assert set(re.findall(r"```python\n(.{3})", WRITTEN)) == {">>>"}


def test_every_name_that_is_mentioned_exists():
    assert set(re.findall(r"\bcl\.(\w+)", WRITTEN)) <= set(cl.__all__)


@pytest.mark.parametrize("call", sorted(set(re.findall(r'`(cl\.\w+\((?:"[^`]*)?\))`', WRITTEN))))
def test_a_call_in_a_sentence_runs(call):
    assert eval(call)._repr_mimebundle_()


COMMANDS = re.findall(r"`cardlab( [^`]+)`", WRITTEN) + re.findall(
    r"(?m)^cardlab( .+)", "".join(re.findall(r"(?s)```sh\n(.*?)```", WRITTEN))
)


@pytest.mark.parametrize("arguments", sorted(set(COMMANDS)))
def test_a_command_is_understood(arguments):
    command = _parser().parse_args(shlex.split(arguments)).run
    assert callable(resolve_name(f"cardlab.cli.{command}"))


def test_the_reference_is_up_to_date():
    assert REFERENCE.read_text(encoding="utf-8") == reference(), "Run scripts/make_reference.py."
