from cardlab.cards import CUBE
from cardlab.games.top_that.rules import DRAW
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import Moment, from_play, pick_legal, predict, which_are_legal
from cardlab.screens.tutorial.walkthrough import anything

VOTE = "Take Number, Suit and Republic one at a time. Your card needs more wins than losses."
PLAYABLE = which_are_legal("Pick each of these that you may play now, then press Check.")


def play_or_draw(at: Moment) -> Ask | None:
    if at.now.player != 0 or not 1 <= len(at.now.hands[0]) <= 4:
        return None
    if at.move != DRAW and at.rng.random() < 0.6:  # or drawing would seldom be the answer
        return None
    return Ask(
        title="Play or draw?",
        text="Compare each card in your hand with the card to beat. What must you do?",
        choices=[Choice("Play a card", False), Choice("Draw", True)],
        answer=lambda now, _: DRAW in now.moves(),
        hint=f"You draw only if nothing in your hand beats it. {VOTE}",
    )


WALKTHROUGH = Walkthrough(
    "top-that",
    opening=Opening(
        deck="27 cards: one for each mix of three faces, three numbers and three suits.",
        deal="Seven cards each. The rest lie face down as the stock, and its top card is "
        "turned up.",
        aim="Keep beating the last card. Whoever gets stuck loses.",
    ),
    steps=[
        Do(
            title="Beat the last card",
            text="Take turns to lay a card that beats the one before. Whoever gets stuck loses. "
            "Every card has a face, such as Queen, a number, and a suit, such as Rock. When the "
            "face and suit match, the higher number wins: tap your Queen 2 of Rock.",
            deal=Stacked(
                "Q2R Q2S J2S Q1P K3S J3R J1P  Q2P K2S J2R K3P K3R J3P Q3S  "
                "Q1R  K1R J3S K2P K1P Q3P K2R K1S J1R Q3R J1S J2P Q1S"
            ),
            look_at=["Q1R", "Q2R"],
            moves=["Q2R"],
            hint="Tap the marked card in your hand: it has a Q, a 2 and a rock.",
            mistakes=["Q2S", "draw"],
            then=["Q2P"],
            praise="Computer topped yours at once. Now its card is the one to beat.",
        ),
        Do(
            title="Suits go round",
            text="Paper beats Rock, Rock beats Scissors, and Scissors beats Paper. Beat this card "
            "with one that has the same face and number.",
            look_at=["Q2P"],
            moves=["Q2S"],
            hint="Find your card with a Q and a 2.",
            mistakes=["Q1P"],
            then=["K2S"],
            praise="Scissors beat Paper, but Computer had a King for your Queen.",
        ),
        Do(
            title="Faces go round too",
            text="King beats Queen and Queen beats Jack, but Jack beats King! This order is "
            "called the Republic. Beat this King with a card of the same number and suit.",
            look_at=["K2S"],
            moves=["J2S"],
            hint="Find your card with a 2 and scissors.",
            mistakes=["Q1P"],
            then=["J2R"],
            praise="With orders that go round, no card is safe.",
        ),
        pick_legal(
            title="Three orders vote",
            text="Number, Suit and Republic each get a vote. A card wins if it gets more votes "
            "than the other. Pick each of these that beats the Jack 2 of Rock, then press Check.",
            look_at=["J2R"],
            choices=CUBE.cards("Q1P K3S J3R"),
            expect={CUBE.card("Q1P"), CUBE.card("J3R")},
            missed=f"Another card beats it too. {VOTE}",
            praise="The Queen wins two votes to one. The Jack wins on number alone: an order "
            "that ties does not vote.",
        ),
        Ask(
            title="A tie is not enough",
            text="With one vote each, two cards tie, and you may not play yours. Count the votes "
            "for this card against the Jack 2 of Rock. How does it do?",
            look_at=["J2R"],
            shows=["J1P"],
            choices=[Choice("It wins", 1), Choice("It ties", 0), Choice("It loses", -1)],
            answer=lambda now, _: now.game.options["order"].compare("J1P", now.position.pile[-1]),
            expect=0,
            hint="Which card wins on number? Which wins on suit? Two Jacks do not vote.",
            praise="2 beats 1, but Paper beats Rock. So that card stays in your hand.",
        ),
        Do(
            title="If you can, you must",
            text="You may not pass or draw while you hold a card that wins. On your turn, the "
            "table dims the cards that do not. Play any card that beats this one.",
            look_at=["J2R"],
            moves=["Q1P"],
            accept=anything,
            mistakes=["draw", "J1P", "K3S"],
            praise="With only one winner, you must play it, even if you would rather keep it.",
        ),
        Do(
            title="Draw until you can",
            text="A few turns later, your last card cannot win. So you draw from the stock, the "
            "face-down pile. Press “Draw a card” until you get one that can win, and then play "
            "it.",
            setup=["K3P", "K3S", "K3R", "J3R", "J3P"],
            look_at=["J3P"],
            moves=["draw", "draw", "J3S"],
            mistakes=["J1P"],
            praise="You keep the other cards that you drew. More cards give you more choices.",
        ),
        predict(
            title="The last card",
            text="You win only when the other player is stuck: they cannot beat the card, and the "
            "stock has no cards left to draw. Computer is about to lay this, its last card. What "
            "happens?",
            plays=["Q3S"],
            choices=[Choice("Computer wins", True), Choice("The game goes on", False)],
            answer=lambda _, after: after.over,
            expect=False,
            hint="Look at the stock. Nobody is stuck while there are cards to draw.",
            praise="An empty hand is no win. Computer will just have to draw next time.",
        ),
        Do(
            title="Leave them stuck",
            text="Now the stock is empty, so the first player who cannot beat a card loses. "
            "Numbers do not go round, which makes a high one hard to beat. Play your best card.",
            setup=["K1R", "draw", "K2P", *["draw"] * 7, "J1S", "draw", "draw", "Q1S"],
            moves=["Q3R"],
            accept=lambda _, after: after.over,
            hint="Computer could beat that one. Which of your winners has the highest number?",
            mistakes=["K2R", "Q3P", "draw"],
            praise="Computer could not beat it, and had nothing to draw.",
        ),
    ],
    checks=from_play("top-that", PLAYABLE, play_or_draw, PLAYABLE),
)
