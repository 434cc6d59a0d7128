"""Rewrites a style sheet so that Safari 15 can follow it, and newer browsers see no difference.

Where there are no containers, the window stands in for one in `@container`, and screen.js sets
`--cqw` to a hundredth of the screen's width.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import tinycss2  # type: ignore[import-untyped]

_Parts = list[Any]  # tinycss2's rules, declarations or tokens

_GROUPS = ("media", "supports", "container", "layer")  # the at-rules that hold other rules
_NO_CONTAINERS = "@supports not (container-type: inline-size)"
_NO_MIXING = "@supports not (color: color-mix(in srgb, red, red))"
_NEWER_SELECTORS = (":has(", ":focus-visible")
_BRACKETS = {"() block": "()", "[] block": "[]", "{} block": "{}"}


def portable(css: str) -> str:
    """`css` with no nesting, and a fallback for containers, `color-mix` and `user-select`."""
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    return "".join(_flattened(rules, []))


def _flattened(parts: _Parts, selectors: list[str]) -> Iterator[str]:
    """The rules in `parts`, which stand inside a rule for `selectors`, if there are any."""
    for kind, run in groupby(parts, lambda part: part.type):
        if kind == "declaration" and selectors:
            yield from _declared(list(run), selectors)
        elif kind == "qualified-rule":
            for rule in run:
                inner = [_selector(each, selectors) for each in _split(rule.prelude)]
                yield from _flattened(_contents(rule), inner)
        elif kind == "at-rule":
            for rule in run:
                yield from _at_rule(rule, selectors)


def _at_rule(rule: Any, selectors: list[str]) -> Iterator[str]:
    if rule.lower_at_keyword not in _GROUPS or rule.content is None:
        yield f"{rule.serialize()}\n"
        return
    condition = tinycss2.serialize(rule.prelude).strip()
    inside = "".join(_flattened(_contents(rule), selectors))
    yield _block(f"@{rule.at_keyword} {condition}", inside)
    if rule.lower_at_keyword == "container":
        unnamed = condition if condition.startswith("not") else condition[condition.find("(") :]
        yield _block(_NO_CONTAINERS, _block(f"@media {unnamed}", inside))


def _declared(declarations: _Parts, selectors: list[str]) -> Iterator[str]:
    lines = "".join(_line(each) for each in declarations)
    unmixed = "".join(_line(each, mixing=False) for each in declarations if _needs_mixing(each))
    # One selector that a browser does not know would cost it the whole list.
    for _, alike in groupby(selectors, lambda each: [new in each for new in _NEWER_SELECTORS]):
        head = ", ".join(alike)
        yield _block(head, lines)
        if unmixed:
            yield _block(_NO_MIXING, _block(head, unmixed))


def _needs_mixing(declaration: Any) -> bool:
    """A browser skips a colour that it cannot mix, unless a variable hides that until too late."""
    text = declaration.serialize()
    return "color-mix(" in text and (text.startswith("--") or "var(" in text)


def _line(declaration: Any, mixing: bool = True) -> str:
    value = _text(declaration.value, mixing=mixing).strip()
    line = f"{declaration.name}: {value}{' !important' * declaration.important};"
    return f"-webkit-{line} {line}" if declaration.lower_name == "user-select" else line


def _selector(tokens: _Parts, parents: list[str]) -> str:
    own: str = tinycss2.serialize(tokens).strip()
    if not parents:
        return own
    parent = f":is({', '.join(parents)})"
    joined = _text(tokens, parent=parent).strip()
    return joined if joined != own and own[0] not in ">+~" else f"{parent} {joined}"


def _text(tokens: _Parts, parent: str = "&", mixing: bool = True) -> str:
    def written(token: Any) -> str:
        if token == "&":
            return parent
        if token.type == "dimension" and token.lower_unit in ("cqw", "cqi"):
            return f"calc({token.representation} * var(--cqw, 1cqw))"
        if token.type == "function":
            if token.lower_name == "color-mix" and not mixing:
                return _text(_main_colour(token.arguments), parent, mixing)
            return f"{token.name}({_text(token.arguments, parent, mixing)})"
        if ends := _BRACKETS.get(token.type):
            return ends[0] + _text(token.content, parent, mixing) + ends[1]
        return str(token.serialize())

    return "".join(map(written, tokens))


def _main_colour(arguments: _Parts) -> _Parts:
    """Of the colours in a mix, the one that there is most of."""

    def share(colour: _Parts) -> float:
        return next((token.value for token in colour if token.type == "percentage"), 50)

    main = max(_split(arguments)[-2:], key=share)
    return [token for token in main if token.type not in ("percentage", "whitespace")]


def _split(tokens: _Parts) -> list[_Parts]:
    parts: list[_Parts] = [[]]
    for token in tokens:
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _contents(rule: Any) -> _Parts:
    return list(
        tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
    )


def _block(head: str, inside: str) -> str:
    return f"{head} {{ {inside.strip()} }}\n"
