"""The card art is well-formed, safe to inline, and different for every card."""

from itertools import product
from xml.etree import ElementTree

import pytest

from cardlab.cards import art

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZθ"
CUBE = {
    (face, number, suit, letter): art.cube_face(face, number, suit, letter)
    for (face, suit, number), letter in zip(product("JQK", "RPS", (1, 2, 3)), LETTERS, strict=True)
}
STANDARD = [art.standard_face(rank, suit) for rank, suit in product(range(1, 14), "CDHS")]
ICONS = [*map(art.cube_suit_icon, "RPS")]
EVERYTHING = [*CUBE.values(), *STANDARD, *ICONS, art.back(), art.plain_face("Sun", ["hot: yes"])]


def parse(markup: str) -> ElementTree.Element:
    return ElementTree.fromstring(f"<svg>{markup}</svg>".encode())


def texts(markup: str) -> list[str]:
    return list(parse(markup).itertext())


def assert_only_drawing(markup: str) -> None:
    for element in parse(markup).iterfind(".//*"):
        assert element.tag in {"g", "path", "rect", "text"}
        for name, value in element.attrib.items():
            assert name not in {"id", "class", "style", "href"}
            assert not name.startswith("on")
            assert "url(" not in value


def contrast_with_white(colour: str) -> float:
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (
        c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return float(1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05))


def test_every_picture_is_small_and_safe_to_inline() -> None:
    for markup in EVERYTHING:
        assert_only_drawing(markup)
        assert len(markup.encode()) <= 2560


def test_every_picture_is_different() -> None:
    assert len(set(EVERYTHING)) == len(EVERYTHING)


def test_cube_cards_differ_in_shape_without_colour_or_text() -> None:
    shapes = {tuple(path.get("d") for path in parse(m).iter("path")) for m in CUBE.values()}
    assert len(shapes) == 27


def test_a_cube_card_shows_its_face_number_and_letter() -> None:
    for (face, number, _, letter), markup in CUBE.items():
        assert texts(markup) == [face, str(number), letter]


@pytest.mark.parametrize("rank", range(1, 11))
def test_an_ordinary_card_has_its_pips_and_one_in_each_index(rank: int) -> None:
    assert len(parse(art.standard_face(rank, "H")).findall(".//path")) == rank + 2


def test_suit_colours_are_dark_enough_for_text() -> None:
    for icon in ICONS:
        assert contrast_with_white(parse(icon).findall(".//path")[0].attrib["fill"]) >= 4.5


@pytest.mark.parametrize("words", ["<script>", "</text>", '" onload="x', "&amp;", "]]>", "<!--"])
def test_hostile_text_stays_text(words: str) -> None:
    for markup in (art.plain_face(words, []), art.plain_face("a", [words])):
        assert_only_drawing(markup)
        assert words in texts(markup)


@pytest.mark.parametrize("words", ["", " \n", "a\x00\x1b", "\ud800\uffff", "猫" * 99, "W" * 999])
def test_any_text_makes_a_small_well_formed_card(words: str) -> None:
    markup = art.plain_face(words, [words] * 3)
    assert_only_drawing(markup)
    assert len(markup.encode()) <= 2560


def test_a_name_wraps_between_words() -> None:
    _spine, *lines = texts(art.plain_face("Get out of the maze free", []))
    assert len(lines) > 1
    assert " ".join(lines) == "Get out of the maze free"


def test_a_name_too_long_for_the_card_ends_in_an_ellipsis() -> None:
    assert texts(art.plain_face("word " * 100, []))[-1].endswith("…")


def test_only_three_details_are_shown() -> None:
    assert texts(art.plain_face("Sun", ["a", "b", "c", "d"]))[-3:] == ["a", "b", "c"]
