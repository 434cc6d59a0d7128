from cardlab.screens import Ask, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, trick_winner, who

VOTE = "Take the three orders one at a time. The card that wins more of them takes the pair."
WhoWins = who(2, trick_winner, nobody="Nobody")


def wins(before: AnyState, after: AnyState) -> bool:
    return bool(trick_winner(before, after) == 0)


def who_wins(at: Moment) -> Ask | None:
    if at.now.player != 1 or not at.now.led:
        return None
    text = "Computer is about to answer your lead with this card. Who will take the pair?"
    return WhoWins(text=text, plays=[at.move], hint=VOTE)


def which_win(at: Moment) -> Ask | None:
    hand = at.now.hands[0]
    if at.now.player != 0 or not at.now.led or not 3 <= len(hand) <= 4:
        return None
    if not (winning := {card for card in hand if wins(at.before, at.before.play(card))}):
        return None

    def hint(state: AnyState, card: object) -> str:
        why = state.game.options["order"].explain(card, state.position.led[0])
        return "Another card wins too." if card in winning else f"{why}."

    text = "Pick every card of yours that would beat Computer’s lead."
    return Ask(
        title="Which cards win?", text=text, choices=hand, answer=lambda *_: winning, hint=hint
    )


WALKTHROUGH = Walkthrough(
    "cubic-battle",
    opening=Opening(
        deck="27 cards: one for each mix of three faces, three numbers and three suits.",
        deal="Seven cards each. The rest lie face down as the stock, and are not used.",
        aim="Win more of the seven one-card duels.",
    ),
    steps=[
        Do(
            title="Lead a card",
            text="A game is seven duels. In each, one player leads, by laying a card, and the "
            "other answers it. The better card takes the pair. Every card has a face, a number "
            "and a suit. Tap the Queen 3 of Rock.",
            deal=Stacked("Q3R J1P K2R Q2P J3S K1S J2R  Q1R Q2R K2S J1R J2P K3P Q1S ..."),
            look_at=["Q3R"],
            moves=["Q3R"],
            hint="Tap the marked card: it has a Q, a 3 and a rock.",
            then=["Q1R"],
            praise="Both were Queens of Rock, so the number decided it: higher wins.",
        ),
        Do(
            title="Suits go round",
            text="You take turns to lead, and may answer with any card. Paper beats Rock, Rock "
            "beats Scissors, and Scissors beats Paper. Answer with the other Queen 2.",
            setup=["Q2R"],
            look_at=["Q2R"],
            moves=["Q2P"],
            hint="Find your card with a Q and a 2.",
            mistakes=["J2R"],
            praise="The suit decided that one.",
        ),
        WhoWins(
            title="Faces go round too",
            text="King beats Queen and Queen beats Jack, but Jack beats King! This order is "
            "called the Republic. Computer will answer with this card. Who wins?",
            deal=Stacked("J2S Q3P K1R K3S Q1R J1P Q2R  K2S K1S J3P Q1P J1R K3R J2P ..."),
            setup=["J2S"],
            look_at=["J2S"],
            plays=["K2S"],
            expect=0,
            hint="The numbers and suits are the same, so only the faces matter. Jack beats King.",
            praise="No face is the best: each beats one and loses to one.",
        ),
        Do(
            title="Three orders vote",
            text="Number, suit and Republic each get a vote, and the card with more votes wins. "
            "Find a card that beats this King 1 of Scissors.",
            setup=["K1S"],
            look_at=["K1S", ".cl-votes"],
            moves=["Q2R"],
            accept=wins,
            hint="Try a higher number, a Rock or a Jack.",
            mistakes=["Q1R"],
            praise="The arrows show how each order voted.",
        ),
        WhoWins(
            title="A tie is no vote",
            text="An order that ties does not vote, so one vote can be enough. With one vote "
            "each, the pair goes to nobody. Computer will answer with this card. Who wins?",
            deal=Stacked("Q3R J1R K1R K3S Q1R J1P Q2R  Q1P K2S J3P K1S J1S K3R J2P ..."),
            setup=["Q3R"],
            look_at=["Q3R"],
            plays=["Q1P"],
            expect=None,
            hint="Your 3 beats their 1, but their Paper beats your Rock. The Queens tie.",
            praise="One vote each, so nobody scores.",
        ),
        Do(
            title="Most pairs wins",
            text="After seven duels, whoever has more pairs wins. Keep your 3s for when you need "
            "them: beat this card with a 1.",
            setup=["K2S"],
            look_at=["K2S"],
            moves=["J1R"],
            hint="You can lose on number and still win, with the better suit and the better face.",
            praise="That leaves your strong cards for later duels.",
        ),
    ],
    checks=from_play("cubic-battle", who_wins, which_win, who_wins),
)
