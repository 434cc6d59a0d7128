"""How cube cards spell words. Here a card is its small letter, so a hand is text like "knθc"."""

import codecs
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import Literal, NamedTuple

from cardlab.cards import Card
from cardlab.engine import House, Move
from cardlab.games._wordlist import LAST_RESORT, VOWELS, WORDS, consonants

GIVE_UP = Move.of("give", "up")
THETA = "θ"
SPELLING_RULES = (
    "Only the letter on each card matters. The 27th letter, θ (theta), spells TH.",
    "Every consonant in a word needs its own card. The vowels A, E, I, O and U are free.",
    House("Y counts as a consonant. A T card and an H card together can spell TH too."),
    House("Words come from a list with British and American spellings, and no names."),
)

# Without its free vowels, an innocent word can look rude on the grid. These are written in ROT13.
_RUDE_RUNS = codecs.decode(
    "nahf nefr ovgpu pyvg penc phz phag qnza qvpx qlxr snt sneg shpx shx zvys anmv "
    "avt cravf cbea encr frk fuvg fyhg fcvp gheq int jnax juber",
    "rot13",
).split()


class Letter(NamedTuple):
    """One letter of a word, or θ, and where it comes from."""

    text: str
    source: Literal["card", "free", "missing"]


class Word(NamedTuple):
    text: str
    size: int
    letters: tuple[Letter, ...]


def letters_of(cards: Iterable[Card]) -> str:
    return "".join(card.letter for card in cards).lower()


def capital(letters: str) -> str:
    """As the cards show them."""
    return letters.upper().replace(THETA.upper(), THETA)


def matched(text: str, hand: str) -> list[Letter]:
    """Match each letter of some words to a card, in any order. Spaces are free."""
    left, letters = set(hand), []
    for letter in text.replace("th", THETA, 1) if THETA in hand else text:
        free = letter in VOWELS or letter == " "
        letters.append(Letter(letter, "card" if letter in left else "free" if free else "missing"))
        left.discard(letter)
    return letters


def cards_used(letters: Iterable[Letter]) -> set[str]:
    return {letter.text for letter in letters if letter.source == "card"}


def spellings(hand: str, size: int) -> Iterator[tuple[str, ...]]:
    """Single words, then pairs of words, that use just this hand and are of this size or less."""

    def words(cards: Iterable[str]) -> list[str]:
        orders = ("".join(order).replace(THETA, "th") for order in permutations(cards))
        families = (WORDS.with_consonants(order) for order in orders)
        return [word for family in families for word in family if family[word] <= size]

    def candidates() -> Iterator[tuple[str, ...]]:
        cards = sorted(consonants(hand))
        yield from product(words(cards))
        for count in reversed(range(len(cards) // 2 + 1)):
            for some in combinations(cards, count):
                yield from product(words(card for card in cards if card not in some), words(some))

    return (each for each in candidates() if cards_used(matched(" ".join(each), hand)) == set(hand))


def word_for(run: str) -> Word | None:
    """The commonest word that these cards spell in this order, with any vowels added."""
    return _word_for(run, WORDS.edition)


@lru_cache(maxsize=20_000)
def _word_for(run: str, edition: int) -> Word | None:
    for word, size in WORDS.with_consonants(consonants(run).replace(THETA, "th")).items():
        if letters := _in_order(word, run):
            looks_rude = any(rude in run for rude in _RUDE_RUNS)
            return Word(word, LAST_RESORT if looks_rude else size, letters)
    return None


def _in_order(word: str, run: str) -> tuple[Letter, ...]:
    """How a word uses a run of cards, or () if it does not."""
    letters = []
    while word:
        spelt = run[:1].replace(THETA, "th")
        if run and word.startswith(spelt):
            letters.append(Letter(run[0], "card"))
            word, run = word.removeprefix(spelt), run[1:]
        elif word[0] in VOWELS:
            letters.append(Letter(word[0], "free"))
            word = word[1:]
        else:
            return ()
    return () if run else tuple(letters)
