"""The word list, a teacher's changes to it, and saved games that outlive those changes."""

import json
import re
from pathlib import Path

import pytest

import cardlab as cl
from cardlab.games._wordlist import FILE, LAST_RESORT, consonants
from tests.games.support import playout

WORDS, CROSSWORD = cl.game("words"), cl.game("crossword-solitaire")
NO_WORD, HAVE = "Q X Z J ...", "H A V Z ..."


@pytest.fixture(autouse=True)
def as_shipped():
    yield
    cl.WORDS.reset()


def test_the_file_is_in_the_order_that_lookups_need():
    lines = FILE.read_text(encoding="ascii").splitlines()
    assert all(re.fullmatch(r"(a|i|[a-z]{2,}) (10|20|35|40|50|99)", line) for line in lines)
    keys = list(map(consonants, lines))
    assert keys == sorted(keys)
    assert len(cl.WORDS) == len(lines) > 60_000


def test_the_notices_ship_beside_it():
    assert "Kevin Atkinson" in FILE.with_name("NOTICE").read_text(encoding="utf-8")


@pytest.mark.parametrize("word", ["a", "I", "aqua", "colour", "color", "grey", "gray", "café"])
def test_ordinary_words_are_in(word):
    assert word in cl.WORDS


@pytest.mark.parametrize("word", ["london", "etc", "b", "o", "ts", "es", "don't", "", "have 10"])
def test_names_abbreviations_and_letters_are_out(word):
    assert word not in cl.WORDS


def test_profanity_and_slurs_are_out_with_their_inflections():
    rude = re.compile(r".*fuck.*|(bull)?shit.*|(bitch|crapp|piss|slut|whore|nigg[ae]|fag).*|farted")
    assert not list(filter(rude.fullmatch, cl.WORDS))


def test_words_that_only_resemble_them_are_in():
    assert {"class", "assess", "cocktail", "title", "scrap", "hoed", "grape"} <= set(cl.WORDS)


def test_a_delicate_word_is_allowed_but_avoided():
    assert cl.WORDS["sex"] == LAST_RESORT
    state = WORDS.deal(shuffles=["S E X A ..."])
    assert state.play("sex a").player == 1
    assert "sex" not in state.moves()[0].words


def test_adding_banning_and_resetting():
    state = WORDS.deal(shuffles=["Q X Z J ..."])
    assert state.view(0).moves() == ("give up",)
    assert cl.WORDS.add("QuiXoZaj", ["have"]) == ["quixozaj"]
    assert state.view(0).moves() == ("quixozaj", "give up")
    assert cl.WORDS.ban("quixozaj have", "xyzzy") == ["have", "quixozaj"]
    assert state.view(0).moves() == ("give up",)
    assert cl.WORDS.add("have") == ["have"]
    assert cl.WORDS["have"] == 10
    cl.WORDS.ban("zoo")
    cl.WORDS.reset()
    assert ("zoo" in cl.WORDS, "quixozaj" in cl.WORDS) == (True, False)


def test_a_star_bans_every_ending():
    assert cl.WORDS.ban("zoom*") == ["zoom", "zoomed", "zooming", "zooms"]


def test_stars_that_only_decorate_a_list_ban_nothing_more():
    assert cl.WORDS.ban("* zoo\n* **have**\n***\n*") == ["have", "zoo"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("zoo a**", "stars in place of letters"),
        ("a** and b**", "stars in place of letters"),
        (b"", "no words in the file"),
        (b"# nothing yet\n", "no words in the file"),
    ],
)
def test_a_doubtful_ban_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        cl.WORDS.ban(given)
    assert "a" in cl.WORDS
    assert "zoo" in cl.WORDS


def test_a_ban_reaches_the_crossword():
    view = CROSSWORD.deal(shuffles=[HAVE]).view(0)
    move = "H@0,0 A@0,1 V@0,2"
    assert move in view.moves()
    cl.WORDS.ban("have heave")
    assert move not in CROSSWORD.moves(view.position)
    assert "H-A-V" in CROSSWORD.refusal(view.position, move)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [
        "cafe\nhave\nzoo",
        "Café\r\n\r\nHAVE \r\nZoo\r\n",
        "cafe\rhave\rzoo\r",
        'sep=;\n"cafe";"have";;\nzoo,\t',
        "# Year 8's words\n1. cafe\n2) have # too easy\n• “zoo”.",
    ],
)
def test_a_file_is_read_however_it_was_saved(text, encoding, tmp_path):
    file = tmp_path / "My words.TXT"
    file.write_bytes(text.encode(encoding))
    for given in (file, str(file), file.read_bytes()):
        assert cl.WORDS.ban(given) == ["cafe", "have", "zoo"]
        cl.WORDS.reset()


def test_a_mistake_is_named_and_changes_nothing(tmp_path):
    (tmp_path / "ban.txt").write_text("have\nice-cream")
    with pytest.raises(ValueError, match=r'"ice-cream" on line 2 of ban\.txt'):
        cl.WORDS.ban(tmp_path / "ban.txt")
    assert "have" in cl.WORDS


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ("missing.txt", FileNotFoundError, "missing.txt"),
        (Path("missing"), FileNotFoundError, "missing"),
        ("list.docx", ValueError, "not a word"),
        (b"PK\x03\x04", ValueError, "plain text"),
        ("*", ValueError, "not a word"),
        ("zo*", ValueError, "not a word"),
        (7, TypeError, "Give words"),
    ],
)
def test_what_cannot_be_added(given, error, message):
    with pytest.raises(error, match=message):
        cl.WORDS.add(given)


def assert_loads_whole(state, text):
    loaded = cl.loads(text)
    assert cl.dumps(loaded) == text
    while state is not None:
        assert loaded == state
        loaded, state = loaded.previous, state.previous


@pytest.mark.parametrize("game", [WORDS, CROSSWORD], ids=lambda game: game.name)
def test_games_load_with_every_word_banned(game):
    ends = [playout(game, seed)[-1] for seed in range(6)]
    texts = list(map(cl.dumps, ends))
    cl.WORDS.ban("*")
    for end, text in zip(ends, texts, strict=True):
        assert_loads_whole(end, text)


@pytest.mark.parametrize("name", ["words", "crossword-solitaire"])
def test_the_kept_games_load_with_every_word_banned(name):
    text = (Path(__file__).parent / name.replace("-", "_") / "saved-format-1.json").read_bytes()
    before = cl.loads(text)
    assert len(json.loads(text)["shuffles"]) > 1
    cl.WORDS.ban("*")
    assert_loads_whole(before, cl.dumps(before))


def test_a_game_with_an_added_word_loads_without_it_and_undo_follows_the_list_of_today():
    cl.WORDS.add("zhav")
    state = WORDS.deal(shuffles=[HAVE]).play("zhav")
    cl.WORDS.reset()
    assert_loads_whole(state, cl.dumps(state))
    undone = cl.loads(cl.dumps(state)).previous
    assert "not in the word list" in undone.view(0).why_not("zhav")
    assert undone.play("have zoo").player == 1


def test_a_hand_that_was_dealt_again_stays_so_once_it_has_a_word():
    state = CROSSWORD.deal(shuffles=[NO_WORD, HAVE])
    cl.WORDS.add("quixoz")
    assert CROSSWORD.deal(shuffles=[NO_WORD, HAVE]).view(0).hand != state.view(0).hand
    assert_loads_whole(state, cl.dumps(state))


def test_a_shuffle_that_was_never_needed_is_not_taken_for_a_second_deal():
    state = CROSSWORD.deal(shuffles=[HAVE, list(cl.CUBE)])
    assert_loads_whole(state, cl.dumps(state))


def test_dealing_ends_with_every_word_banned():
    cl.WORDS.ban("*")
    assert CROSSWORD.deal(seed=1).moves() == ("give up",)


@pytest.mark.parametrize(
    ("game", "fields", "reason"),
    [
        (WORDS, {"moves": ["have"]}, "not used Z"),
        (WORDS, {"moves": ["give up"] * 3}, "Move 3.*game is over"),
        (CROSSWORD, {"moves": ["H@0,0 A@1,1 V@2,2"]}, "one row"),
        (CROSSWORD, {"unused_shuffles": "1"}, '"unused_shuffles" should be'),
    ],
)
def test_loading_still_checks_the_cards(game, fields, reason):
    saved = json.loads(cl.dumps(game.deal(shuffles=[HAVE])))
    with pytest.raises(cl.BadSave, match=reason):
        cl.loads(json.dumps(saved | fields))
