from collections.abc import Iterator
from functools import partial
from itertools import islice

from cardlab.engine import View, pick
from cardlab.games._spelling import GIVE_UP, capital, cards_used, letters_of, matched, spellings
from cardlab.games.words.rules import Spelling
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial import checks
from cardlab.screens.tutorial.checks import AnyState, Moment, from_opening, pick_legal, who, winner

EVERYDAY = 10  # the size of the commonest words


def spelled(before: AnyState, after: AnyState) -> bool:
    return GIVE_UP not in after.position.answers


def everyday(hand: str, most: int = 1) -> list[str]:
    return [" ".join(words) for words in islice(spellings(hand, EVERYDAY), most)]


def near_misses(view: View[Spelling]) -> Iterator[Choice]:
    """Words for this hand, for the hand less a card, and for it with one card too many."""
    hand, extra = letters_of(view.hand), letters_of(view.position.hands[1])
    tries = everyday(hand, 2) + everyday(hand[1:]) + everyday(hand[:-1]) + everyday(hand + extra[0])
    return (Choice(words, words) for words in sorted(set(tries) - {GIVE_UP}))


def which_is_unused(at: Moment) -> Ask | None:
    cards = at.before.view(0).hand
    hand = letters_of(cards)
    for words in everyday(hand.replace(pick(hand, at.rng), "")):
        if len(unused := set(hand) - cards_used(matched(words, hand))) == 1:
            break
    else:
        return None
    return Ask(
        title="One card short",
        text=f"You cannot play “{words}”, because it leaves a card unused. Which one?",
        choices=[Choice(capital(letter), letter) for letter in hand],
        answer=lambda *_: min(unused),
        hint="Go through the words one letter at a time, ticking off your cards. θ spells TH.",
    )


def how_many_free(at: Moment) -> Ask | None:
    hand = letters_of(at.before.view(0).hand)
    if not (found := everyday(hand, 5)):
        return None
    words = pick(found, at.rng)
    letters = [each for each in matched(words, hand) if each.text != " "]
    return Ask(
        title="Free vowels",
        text=f"Suppose that you play “{words}”. How many of its letters need no card?",
        answer=lambda *_: sum(each.source == "free" for each in letters),
        hint="Count every A, E, I, O and U. Then take off one for each vowel card you hold.",
    )


Spell = partial(Do, accept=spelled)
WhoWins = who(2, winner, nobody="Nobody")

may_play = checks.which_are_legal("Pick every answer that your four cards allow.", near_misses)

WALKTHROUGH = Walkthrough(
    "words",
    opening=Opening(
        deck="27 cards, each with a letter: A to Z, and then θ (theta).",
        deal="Four cards each, face up. The rest lie face down as the stock.",
        aim="Keep spelling your four cards until the other player cannot. Words must be on "
        "cardlab’s list: British or American spelling, but no names or abbreviations.",
    ),
    steps=[
        Spell(
            title="Spell your hand",
            text="You each get four cards, and only their letters matter. Spell a word that uses "
            "all four of yours, in any order. Type it in the box, then press Play. Stuck for a "
            "word? While you are learning, Give up shows you a clue.",
            deal=Stacked("M A L P  H N D S ..."),
            look_at=[".cl-words-form"],
            moves=["lamp"],
            hint="Try something that lights a room. In a real game, giving up can lose.",
            mistakes=["map", "mlap"],
            praise="In a real game too, a refused word costs nothing: just try again.",
        ),
        Spell(
            title="Vowels are free",
            text="You need no card for A, E, I, O or U. Add as many as you like, anywhere: H and "
            "V make “have” or “heave”. Spell a word with B, S, K and T.",
            deal=Stacked("B S K T  H N D R ..."),
            moves=["basket"],
            hint="Keep the cards in this order, and try an A after the B.",
            mistakes=["best", "baskets"],
            praise="Your cards gave the consonants, and the vowels came free.",
        ),
        pick_legal(
            title="Consonants are not free",
            text="Every consonant needs its own card, so a double T would need two. Y counts as a "
            "consonant. You must still use all four cards. Pick every word that you could play.",
            deal=Stacked("R S L T  H N D B ..."),
            choices=["letters", "result", "stole", "sultry", "rustle"],
            expect={"result", "rustle"},
            praise="Cover up the vowels, and what is left must be just your consonants.",
        ),
        Spell(
            title="A vowel in your hand",
            text="A vowel card must be used, like any other, so “meter” will not do here. Using "
            "the same vowel again is free. Spell a word with these cards.",
            deal=Stacked("M O T R  H N D S ..."),
            look_at=["Q3P"],
            moves=["motor"],
            hint="Try using O twice: once from your card, and once for free.",
            mistakes=["meter"],
            praise="A vowel card gives you nothing new. It is one more letter to fit in.",
        ),
        Spell(
            title="Two words",
            text="You may share your cards between two words, but no more. They need not make "
            "sense together. Type both, with a space between. Could Z have a word to itself?",
            deal=Stacked("J M P Z  H N D S ..."),
            look_at=["K2S"],
            moves=["jump zoo"],
            hint="Where do lions and penguins live side by side? Then use J, M and P.",
            mistakes=["jump", "jam zoo up", "jump zip"],
            praise="Short words such as “zoo” and “axe” get rid of awkward letters.",
        ),
        Spell(
            title="θ spells TH",
            text="The 27th card is θ (theta). It spells TH, once. Just type “th”, and the card "
            "lights up. Spell one or two words with these cards.",
            deal=Stacked("θ N K S  H L D R ..."),
            look_at=["K3S"],
            moves=["thanks"],
            hint="What do you say when you get a present?",
            mistakes=["sink", "tanks"],
            praise="Once you have both played, you each get four new cards.",
        ),
        Spell(
            title="How to win",
            text="There are no points, so long words earn nothing extra. You win if you spell "
            "your hand and the other player gives up. Computer’s cards look hard. Spell yours!",
            deal=Stacked("G R D N  Q X Z J ..."),
            moves=["garden"],
            hint="Keep the cards in this order, and think of where flowers grow.",
            then=["give up"],
            praise="One hand that cannot be spelled ends the game.",
        ),
        Do(
            title="Giving up",
            text="If you cannot find any words, you must give up. The other player then has to "
            "spell their own hand to win. These cards are dreadful, so press Give up.",
            deal=Stacked("Q X Z J  H N D S ..."),
            moves=["give up"],
            mistakes=["quiz", "quiz jinx"],
            then=["hands"],
            praise="Try two words and plenty of vowels before you give up for real.",
        ),
        WhoWins(
            title="When both are stuck",
            text="Giving up loses only if the other player spells their hand. Suppose that you "
            "give up here, and then Computer gives up too. Who wins?",
            deal=Stacked("Q X W V  J Z K F ..."),
            then=["give up", "give up"],
            expect=None,
            hint="To win, a player has to spell their own hand.",
            praise="It is also a draw if you both get through all nine hands.",
        ),
    ],
    checks=from_opening("words", may_play, how_many_free, which_is_unused),
)
