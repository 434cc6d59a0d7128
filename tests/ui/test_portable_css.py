"""Style sheets, rewritten for the oldest browsers that cardlab supports."""

import re

import pytest

from cardlab.engine.registry import built_in
from cardlab.screens.assets import styles
from cardlab.screens.table.layout import Layout, layout_for
from cardlab.ui.portable_css import portable


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        (
            "a, b { top: 0; & c { top: 1px } > d { top: 2px } &:hover { top: 3px } }",
            (
                "a, b { top: 0; } :is(a, b) c { top: 1px; } :is(a, b) > d { top: 2px; } "
                ":is(a, b):hover { top: 3px; }"
            ),
        ),
        ("a { @media print { top: 0 } }", "@media print { a { top: 0; } }"),
        ("a { top: min(-2.5cqw, 1px) }", "a { top: min(calc(-2.5 * var(--cqw, 1cqw)), 1px); }"),
        (
            "@container side (min-width: 9px) { a { top: 0 } }",
            (
                "@container side (min-width: 9px) { a { top: 0; } } "
                "@supports not (container-type: inline-size) "
                "{ @media (min-width: 9px) { a { top: 0; } } }"
            ),
        ),
        (
            "a { --x: color-mix(in srgb, var(--y) 70%, red) }",
            (
                "a { --x: color-mix(in srgb, var(--y) 70%, red); } "
                "@supports not (color: color-mix(in srgb, red, red)) { a { --x: var(--y); } }"
            ),
        ),
        ("a, b:has(c, d) { top: 0 }", "a { top: 0; } b:has(c, d) { top: 0; }"),
        (
            "a { user-select: none !important }",
            "a { -webkit-user-select: none !important; user-select: none !important; }",
        ),
        ('a[b="&"] { content: "1cqw; } &" } /* c { */', 'a[b="&"] { content: "1cqw; } &"; }'),
        ("@keyframes k { to { top: 0 } }", "@keyframes k { to { top: 0 } }"),
        ("a { nonsense; top: 0 } b { top: 1px", "a { top: 0; } b { top: 1px; }"),
    ],
)
def test_what_is_rewritten_and_what_is_left(css, expected):
    assert " ".join(portable(css).split()) == expected


def test_a_users_own_layout_is_rewritten_too():
    class Mine(Layout):
        style = ".mine { & b { width: 5cqw } }"

    assert Mine.style_sheet() == ":is(.mine) b { width: calc(5 * var(--cqw, 1cqw)); }\n"


def test_no_sheet_keeps_what_safari_15_cannot_read():
    css = styles() + "".join(layout_for(game).style_sheet() for game in built_in().values())
    assert not re.findall(r"&|\dcq\w+|@media[^{]*[<>]", css.replace("var(--cqw, 1cqw)", ""))
