from collections.abc import Iterable, Iterator
from functools import partial
from itertools import permutations

from cardlab.engine import View, pick, shuffled
from cardlab.games._spelling import capital, letters_of, word_for
from cardlab.games._wordlist import consonants
from cardlab.games.crossword_solitaire._grid import ACROSS, DOWN, moved, runs
from cardlab.games.crossword_solitaire.rules import Crossword, move_for
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial import checks
from cardlab.screens.tutorial.checks import AnyState, Moment, from_opening, pick_legal

NAME = "crossword-solitaire"
FAMILIAR = 20  # the largest size of word that a question may need
LAMP = "L@0,0 A@0,1 M@0,2 P@0,3"
ALL_BUT_TWO = [
    "F@0,0 U@0,1 M@0,2",
    "J@1,-2 C@1,-1 K@1,0",
    "W@2,-1 B@3,-1 Y@4,-1",
    "P@-1,2 L@-1,3 A@-1,4",
    "H@4,-2 I@5,-2 T@6,-2",
    "S@6,-3 V@7,-3 N@8,-3 θ@9,-3",
    "Q@6,-4 E@6,-1 D@6,0",
    "G@8,-5 O@8,-4 Z@8,-2",
]


def row(letters: Iterable[str]) -> Choice:
    """A first turn, laid across."""
    new = {(0, column): letter for column, letter in enumerate(letters)}
    return Choice("-".join(map(capital, new.values())), move_for(new))


def laid(before: AnyState, after: AnyState) -> bool:
    return after.scores > before.scores


def made_two_words(before: AnyState, after: AnyState) -> bool:
    new = after.position.squares[len(before.position.squares) :]
    return len(runs(after.position.grid, new)) > 1


def kept_one(before: AnyState, after: AnyState) -> bool:
    return len(after.position.under) > len(before.position.under)


def is_fair(run: str) -> bool:
    """Whether a run spells either a familiar word or none at all."""
    word = word_for(run)
    return not word or word.size <= FAMILIAR


def fair_rows(view: View[Crossword]) -> Iterator[Choice]:
    """Consonants only, so that every vowel is free and no row looks rude by chance."""
    orders = map("".join, permutations(consonants(letters_of(view.hand)), 3))
    return (row(run) for run in orders if is_fair(run))


which_rows = checks.which_are_legal(
    "Pick every row that spells a word, once you add free vowels.", fair_rows
)


def which_word(at: Moment) -> Ask | None:
    orders = map("".join, permutations(letters_of(at.before.view(0).hand), 3))
    words = {run: word.text for run in orders if (word := word_for(run)) and is_fair(run)}
    # With its consonants in a different order, no other word can fit the same run.
    unlike = {consonants(word): run for run, word in words.items()}
    if len(offered := shuffled(list(unlike.values()), at.rng)[:4]) < 3:
        return None
    run = pick(offered, at.rng)
    return Ask(
        title="Read the cards",
        text=f"Suppose that you lay {row(run).label}, in that order. Which word can it spell?",
        choices=[words[each] for each in offered],
        answer=lambda *_: words[run],
        hint="The word must use each card in order, and add nothing but vowels.",
    )


def which_may_touch(at: Moment) -> Ask | None:
    grid, hand = at.now.grid, letters_of(at.before.view(0).hand)
    beside = pick(list(grid), at.rng)
    where, way = pick([("just to the right of", ACROSS), ("just below", DOWN)], at.rng)
    if (square := moved(beside, way)) in grid:
        return None
    made = {letter: runs(grid | {square: letter}, [square])[0] for letter in hand}
    fitting = {letter for letter in hand if word_for(made[letter])}
    if not 0 < len(fitting) < len(hand) or not all(map(is_fair, made.values())):
        return None

    def hint(state: AnyState, letter: str) -> str:
        if letter in fitting:
            return "Another card works too. Read the whole run, and try vowels in every gap."
        return f"With {capital(letter)} there, the run spells no word, even with free vowels."

    return Ask(
        title="Cards that touch",
        text=f"One of your cards is to go {where} the {capital(grid[beside])}. Pick every card "
        "that would make a word there, with free vowels.",
        choices=[Choice(capital(letter), letter) for letter in hand],
        answer=lambda *_: fitting,
        hint=hint,
    )


Lay = partial(Do, accept=laid)

WALKTHROUGH = Walkthrough(
    NAME,
    opening=Opening(
        deck="27 cards, each with a letter: A to Z, and then θ (theta).",
        deal="You take four cards at a time from the stock, the face-down pile.",
        aim="Build every card into one crossword. Words must be on cardlab’s list: British or"
        " American spelling, but no names or abbreviations.",
    ),
    steps=[
        Lay(
            title="Lay a word",
            text="Your aim is to build all 27 cards into one crossword. Spell a word, across or "
            "down, with three or four cards. Tap a card, then a square. When your word is ready, "
            "press Lay cards. Stuck for a word? While you are learning, Give up shows you a clue.",
            deal=Stacked("M A L P ..."),
            moves=[LAMP],
            hint="Any word will do, such as the one for something that lights a room.",
            mistakes=["A@0,0 M@0,1", "M@0,0 L@0,1 P@0,2 A@0,3", "M@0,0 A@0,1 P@1,1"],
            praise="Words read from left to right, or from top to bottom. Until you press Lay "
            "cards, Take back lets you change your mind.",
        ),
        Lay(
            title="Vowels are free",
            text="A, E, I, O and U need no card and no square: H next to V spells “have”. Every "
            "other letter, even Y, needs its card. Lay a word, leaving no gaps for its vowels.",
            deal=Stacked("K B T S ..."),
            moves=["B@0,0 S@0,1 K@0,2 T@0,3"],
            hint="Lay only the consonants of a word. What do you carry a picnic in?",
            mistakes=["B@0,0 S@0,2 K@0,3 T@0,5"],
            praise="You never type the vowels. The table finds a word that fits.",
        ),
        pick_legal(
            title="Order matters",
            text="Free vowels can go before, between or after your cards. But every card, even a "
            "vowel, must be read in the order it lies. Pick both rows that spell a word.",
            deal=Stacked("D O L C ..."),
            look_at=["Q3P"],
            choices=[row(letters) for letters in ("ocld", "cold", "cldo", "clod")],
            expect={row("cold").value, row("clod").value},
            missed="Another row works too. Try vowels in every gap.",
            praise="C-O-L-D needs no help, and C-L-O-D can be “cloud”, with a free U.",
        ),
        Lay(
            title="Join on",
            text="From now on, your cards must join the crossword. Lay them in one line, with "
            "nothing but older cards between them. θ (theta) spells TH. Try a word that runs "
            "down from the M.",
            deal=Stacked("L A M P  θ R S N ..."),
            setup=[LAMP],
            look_at=["K3S"],
            moves=["θ@1,2 R@2,2 S@3,2"],
            hint="The M is already there, and the vowels are free. Think of parents.",
            mistakes=["θ@2,0 R@2,1 N@2,2 S@2,3", "θ@1,2 R@2,2 S@2,3"],
            praise="Older cards count in your word, but you must still lay three or four new ones.",
        ),
        Do(
            title="Every run is a word",
            text="Wherever cards touch, across or down, the whole run must spell a word. Make "
            "two words in one turn: put S on the end of LAMP, and run a new word down from it.",
            deal=Stacked("L A M P  S T N D ..."),
            setup=[LAMP],
            look_at=["K1R"],
            moves=["S@0,4 T@1,4 N@2,4 D@3,4"],
            accept=made_two_words,
            hint="Put the S just right of the P, and the other cards in a line below it.",
            mistakes=["D@0,4 N@1,4 T@2,4 S@3,4"],
            praise="Each run gets a tick or a cross as you go, so you can check before you lay.",
        ),
        Do(
            title="Keep a card back",
            text="If you lay only three cards, the fourth goes under the stock, and you take four "
            "new ones. This Q is awkward. Lay just three cards, joining the crossword.",
            deal=Stacked("L A M P  Q N T R ..."),
            setup=[LAMP],
            look_at=["Q2S"],
            moves=["N@1,3 T@2,3 R@3,3"],
            accept=kept_one,
            hint="Lay exactly three. Start from the P: who works with a brush?",
            praise="That card will come back at the end, so do not put off too many hard ones.",
        ),
        Do(
            title="Getting stuck",
            text="You cannot pass, swap cards or move older ones. If you cannot lay at least "
            "three cards, the game ends. These fit nowhere, so press Give up.",
            deal=Stacked(seed=11),
            setup=["V@0,0 X@0,1 N@0,2 G@0,3", "J@-1,2 C@-1,3 S@-1,4"],
            moves=["give up"],
            mistakes=["F@1,0"],
            praise="You score one point for each card on the grid.",
        ),
        Lay(
            title="The last cards",
            text="Once three cards or fewer are left, you must lay them all in one turn. Lay all "
            "27 and you win. Finish this crossword: what could the B on the grid begin?",
            deal=Stacked(seed=2),
            setup=ALL_BUT_TWO,
            moves=["X@3,0 R@3,1"],
            hint="Go across from the B, with free vowels. Who fights in gloves?",
            mistakes=["X@3,0"],
            praise="A whole crossword! That is hard to do, so any high score is a good game.",
        ),
    ],
    checks=[
        *from_opening(NAME, which_word, which_rows),
        *from_opening(NAME, which_may_touch, moves=1),
    ],
)
