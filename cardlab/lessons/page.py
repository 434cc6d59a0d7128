"""What a notebook holds, once it has been run: sections of prose, outputs and screens."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cardlab.lessons.hosting import Recipe
from cardlab.text.ids import numbered

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?\s*")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")


class Printed(NamedTuple):
    text: str
    stream: str = "stdout"


class Displayed(NamedTuple):
    data: dict[str, Any]  # by MIME type, as a notebook stores it


Output = Printed | Displayed | Recipe


class Prose(NamedTuple):
    markdown: str
    tags: tuple[str, ...]
    attachments: Mapping[str, Any]  # pictures that were pasted into the cell


class Code(NamedTuple):
    source: str
    tags: tuple[str, ...]
    outputs: list[Output]


class Section(NamedTuple):
    """A heading and all up to the next. What comes before any heading has level 0."""

    slug: str
    title: str
    level: int
    blocks: list[Prose | Code]

    @property
    def screens(self) -> list[Recipe]:
        outputs = [out for block in self.blocks if isinstance(block, Code) for out in block.outputs]
        return [each for each in outputs if isinstance(each, Recipe)]


class Page(NamedTuple):
    title: str
    sections: list[Section]
    screens: dict[str, Recipe]  # by id, in the order made, whether or not they were shown
    cells: list[Prose | Code]  # whole, where the sections have them cut at each heading
    settings: Mapping[str, Any]  # under "cardlab" in the notebook's metadata


def sections_of(blocks: Iterable[Prose | Code]) -> list[Section]:
    sections = [Section("start", "", 0, [])]
    for block in blocks:
        if isinstance(block, Code):
            sections[-1].blocks.append(block)
            continue
        for heading, text in _by_heading(block.markdown):
            if heading:
                slug = "-".join(re.findall(r"\w+", re.sub("['’]", "", heading[2].casefold())))
                sections.append(Section(slug or "section", heading[2], len(heading[1]), []))
            if text.strip():
                sections[-1].blocks.append(block._replace(markdown=text.strip("\n")))
    sections = [each for each in sections if each.level or each.blocks]
    slugs = numbered(each.slug for each in sections)
    return [each._replace(slug=slug) for each, slug in zip(sections, slugs, strict=True)]


def _by_heading(markdown: str) -> Iterator[tuple[re.Match[str] | None, str]]:
    heading, text, fence = None, "", ""
    for line in markdown.splitlines():
        if not fence and (found := _HEADING.fullmatch(line)):
            yield heading, text
            heading, text = found, ""
            continue
        if (mark := _FENCE.match(line)) and mark[1].startswith(fence):
            fence = "" if fence else mark[1]
        text += f"{line}\n"
    yield heading, text
