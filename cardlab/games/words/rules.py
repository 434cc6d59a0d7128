"""Words: spell one or two words that use all four of your cards."""

from collections.abc import Iterator

from cardlab.engine import Game, House, IllegalMove, Move, Shuffle
from cardlab.engine.limits import short_enough
from cardlab.engine.piles import deal_hands
from cardlab.engine.position import FaceDown, FaceUp, FaceUpBySeat, Pile, Position, Public
from cardlab.games import CUBE_CARDS, _spelling, register_folder
from cardlab.games._spelling import GIVE_UP, THETA, capital, cards_used, letters_of, matched
from cardlab.games._wordlist import LAST_RESORT, RAREST, WORDS
from cardlab.games._wordlist.reading import split_words
from cardlab.text.wording import listed, quoted

HAND_SIZE = 4
DEALS_FROM_A_SHUFFLE = 3
DEALS = 9


class Spelling(Position):
    hands: FaceUpBySeat
    stock: FaceDown
    used: FaceUp = ()
    deal: Public[int] = 1
    answers: Public[tuple[str, ...]] = ()  # the moves made on this deal, by seat


@register_folder
class Words(Game[Spelling]):
    summary = "Spell one or two words with your four letters. The vowels are free."
    teaches = "Why some hands are much harder than others"
    minutes = 8
    credit = CUBE_CARDS
    rules = (
        "Two players get four cards each.",
        House("The cards lie face up."),
        "In turn, each player spells one word, or two words, using all four of their cards.",
        *_spelling.SPELLING_RULES,
        House("If you hold a vowel you must use it. Using it again is free."),
        "With A, Z, H and V you could play “have zoo”. “Haze zoo” would need two Z cards.",
        House("If your words are refused, you may try again as often as you like."),
        "When you have both played, you each get four new cards.",
        "If you give up, you lose.",
        House("But if you both give up on the same deal, the game is a draw."),
        House("All the cards are shuffled after every third deal. After nine deals it is a draw."),
    )

    def start(self, shuffle: Shuffle) -> Spelling:
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=HAND_SIZE)
        return Spelling(hands=hands, stock=stock, scores=(0, 0))

    def moves(self, now: Spelling) -> tuple[Move, ...]:
        """All spellings lead to the same place, so only one is listed. `read` takes the rest."""
        answer = easiest(now.hands[now.seat])
        return (answer, GIVE_UP) if answer else (GIVE_UP,)

    def play(self, now: Spelling, move: Move, shuffle: Shuffle) -> Spelling:
        now = now.but(answers=(*now.answers, str(move)))
        if now.seat == 0:
            return now.but(player=1)
        if GIVE_UP in now.answers:
            scores = tuple(int(answer != GIVE_UP) for answer in now.answers)
            return now.but(player=None, scores=scores)
        if now.deal == DEALS:
            return now.but(player=None)
        if now.deal % DEALS_FROM_A_SHUFFLE == 0:
            return self.start(shuffle).but(deal=now.deal + 1)
        used = now.used + now.hands[0] + now.hands[1]
        hands, stock = deal_hands(now.stock, players=2, each=HAND_SIZE)
        return now.but(hands=hands, stock=stock, used=used, deal=now.deal + 1, answers=(), player=0)

    def parse(self, text: str) -> Move:
        """Even "a" and "i" are words here, never cards."""
        return Move(*split_words(short_enough(text)))

    def read(self, now: Spelling, text: str) -> Move:
        move = self.parse(text)
        if move != GIVE_UP and (rule := self.refusal(now, move)):
            raise IllegalMove(rule)
        return move

    def replay_read(self, now: Spelling, text: str) -> Move:
        """The words were in the list when they were played, so only the cards are checked."""
        move = self.parse(text)
        if move != GIVE_UP and (rule := _shape_fault(move) or " ".join(_card_faults(now, move))):
            raise IllegalMove(rule)
        return move

    def refusal(self, now: Spelling, move: Move) -> str:
        """Everything that is wrong with some words, or "" if they may be played."""
        strangers = [word for word in dict.fromkeys(move.words) if word not in WORDS]
        not_listed = [f"{quoted(word)} is not in the word list." for word in strangers]
        return _shape_fault(move) or " ".join([*not_listed, *_card_faults(now, move)])


def easiest(hand: Pile) -> Move | None:
    """A way to spell a hand with the commonest words that can do it."""
    for size in (10, 20, 35, RAREST, LAST_RESORT):
        for words in _spelling.spellings(letters_of(hand), size):
            return as_words(Move(*words))
    return None


def as_words(move: Move) -> Move:
    """Turn "give up" round when it is meant as two words, which G, V, P and a vowel can spell."""
    return Move("up", "give") if move == GIVE_UP else move


def _shape_fault(move: Move) -> str:
    for word in move.words:
        if not (word.isascii() and word.isalpha()):
            return f"Spell your words with letters only: {quoted(word)} has something else in it."
    if not move.words:
        return "Type one or two words that use all four of your cards."
    if len(move.words) > 2:
        return f"You may spell one word or two, but that is {len(move.words)}."
    return ""


def _card_faults(now: Spelling, move: Move) -> Iterator[str]:
    hand = letters_of(now.hands[now.seat])
    letters = matched(move, hand)
    missing = dict.fromkeys(letter.text for letter in letters if letter.source == "missing")
    if lacking := [capital(letter) for letter in missing if letter not in hand]:
        once = f" Your {THETA} spells TH once." if THETA in hand and move.count("th") > 1 else ""
        yield f"Each consonant needs a card, and you have no {listed(lacking, 'or')}.{once}"
    for letter in missing:
        if letter in hand:
            yield f"You have only one {capital(letter)} card, so you can use it only once."
    if unused := [capital(letter) for letter in hand if letter not in cards_used(letters)]:
        yield f"You must use all four cards, and you have not used {listed(unused)}."
