"""A teacher's own notebook, with one of everything, and a class that is given it."""

import json

from tests.classroom.support import Class, cardlab_after

SECRET = "Exactly five cards in nine"  # it follows the first prediction
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="60">'
    '<circle cx="30" cy="30" r="28" fill="teal"/><circle cx="75" cy="30" r="28" fill="gold"/></svg>'
)
GAME = """
from cardlab.engine import FaceDown, FaceUp, Hands, Position, Public, card_moves, deal_hands, taken

class Piles(Position):
    hands: Hands
    stock: FaceDown
    played: FaceUp = ()
    total: Public[int] = 0

class Eleven(cl.Game):
    rules = ("Take turns to add a card. Whoever takes the total past 11 loses.",)
    def start(self, shuffle):
        hands, stock = deal_hands(shuffle(self.deck), players=2, each=6)
        return Piles(hands=hands, stock=stock, scores=(0, 0))
    def moves(self, now):
        return card_moves(now.hands[now.seat])
    def play(self, now, move, shuffle):
        me, total = now.seat, now.total + move.card.number
        hands = taken(now.hands, me, move.cards)
        now = now.but(hands=hands, played=now.played + move.cards, total=total)
        return now.but(player=None, scores=(me, 1 - me)) if total > 11 else now.but(player=1 - me)

class ElevenLayout(cl.Layout):
    style = "eleven.css"
    def middle(self):
        return cl.el(".eleven-total", self.now.total)

cl.register(Eleven, layout=ElevenLayout);
"""


def prose(text, *tags):
    return {"cell_type": "markdown", "metadata": {"tags": tags}, "source": text}


def code(text, *tags):
    return {"cell_type": "code", "metadata": {"tags": tags}, "source": text, "outputs": []}


CELLS = (
    prose("# Kings and threes\n\nToday we add chances."),
    code("import cardlab as cl\n[card] = cl.random_cards(cl.CUBE, 1)"),
    prose(
        "## Warm up\n\n$$P(A \\cup B) = P(A) + P(B) - P(A \\cap B)$$\n\n![Two circles](venn.svg)"
        "<!-- they will say two thirds -->"
    ),
    code('cl.ask("Can a card be both?", ["Yes", "No"])'),
    prose("## Predict\n\nOne card is drawn."),
    code('cl.experiment((card.face == "K") | (card.number == 3), title="King or 3?")', "predict"),
    prose(f"## It is $5/9$\n\n{SECRET}.", "reveal"),
    prose("## Practise"),
    code('cl.exercises([cl.Problem("Six times seven?", 42), cl.Problem("Two cubed?", 8)])'),
    code('cl.exercises(cl.Problem("Guess my number.", 617), predict=True)', "predict"),
    prose("My number is prime.", "reveal"),
    prose("For my eyes only.", "remove-cell"),
    prose("## Play"),
    code(GAME),
    code('cl.play("eleven", pace=0)'),
    code('cl.ask("What did you notice?")'),
    prose("## Hand in"),
    code("cl.hand_in()"),
)


def write(file, cells=CELLS, **settings):
    file.parent.mkdir(parents=True, exist_ok=True)
    (file.parent / "venn.svg").write_text(PICTURE)
    (file.parent / "eleven.css").write_text(".eleven-total { font-size: 48px }")
    book = {"cells": cells, "metadata": {"cardlab": settings}, "nbformat": 4, "nbformat_minor": 5}
    file.write_text(json.dumps(book))
    return file


def class_with(home, notebooks, port=0):
    given = f"import sys; sys.argv += ['--notebooks', {str(notebooks)!r}]"
    return Class(home, port=port, cardlab=cardlab_after(given))
