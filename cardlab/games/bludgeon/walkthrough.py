from cardlab.games.bludgeon.rules import BUST, FOLD, HIT, value
from cardlab.screens import Ask, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, who, winner

BEST = "Add up the numbers in each hand. The highest wins, but 13 or more is bust and cannot win."
SCORE = "Your score is what you take from the pot, minus what you put in. It can be below 0."
WhoWins = who(2, winner, nobody="You share it")


def score(before: AnyState, after: AnyState) -> int:
    return after.scores[0]


def which_bust(at: Moment) -> Ask | None:
    hand, stock = at.now.hands[0], at.now.stock
    cards = list({card.number: card for card in stock}.values())
    busting = {card for card in cards if value((*hand, card)) >= BUST}
    if at.now.player != 0 or HIT not in at.before.moves() or not 0 < len(busting) < len(cards):
        return None
    return Ask(
        title="Dare you hit?",
        text="Pick every one of these cards that would make you bust. Then check.",
        choices=cards,
        answer=lambda *_: busting,
        hint="Add each card’s number to your hand’s value. Exactly 13 is bust too.",
    )


def who_wins(at: Moment) -> Ask | None:
    if at.now.player != 0 or HIT not in at.before.moves():
        return None
    return WhoWins(
        text="Suppose that you lay down now, and Computer turns up these cards. Who gets the pot?",
        shows=at.now.hands[1],
        then=["lay down"],
        hint=f"{BEST} Equal hands share.",
    )


def what_score(at: Moment) -> Ask | None:
    if not at.after.over or at.move == FOLD or sum(at.now.put_in) == 2:
        return None
    ending = {0: "you win", 1: "Computer wins", None: "you tie"}[winner(at.before, at.after)]
    text = f"The showdown is coming, and {ending}. What will your score be?"
    return Ask(title="Your score", text=text, then=[at.move], answer=score, hint=SCORE)


WALKTHROUGH = Walkthrough(
    "bludgeon",
    opening=Opening(
        deck="27 cards: nine each of 1, 2 and 3.",
        deal="Four secret cards each. The rest lie face down as the stock.",
        aim="Have the highest total under 13. Play goes in rounds: in each, everyone gets a turn.",
    ),
    steps=[
        Do(
            title="Close to 13",
            text="Add up the numbers on your secret cards. The highest hand under 13 wins the "
            "pot: a pile of points, starting with 1 from each player. First comes a betting "
            "round. To check is to bet nothing. Your hand is only 9, so press Check.",
            deal=Stacked("K3R Q3P J1S K2P  J3R Q2S J2P K1R  Q3S J3P ..."),
            look_at=[".cl-bludgeon-gauge"],
            moves=["check"],
            then=["check"],
            hint="Save your bet until your hand is better.",
            mistakes=["hit", "fold"],
            praise="Computer checked too. Faces and suits never matter in this game.",
        ),
        Do(
            title="Take a card",
            text="Next comes a card round, where you may hit: take one more secret card. No card "
            "is worth more than 3, so at 9 you are safe. Hit!",
            look_at=[".cl-bludgeon-gauge"],
            moves=["hit"],
            then=["hit"],
            hint="One more card can only help you here.",
            mistakes=["bet"],
            praise="12 is the best hand there is. Computer took a card too.",
        ),
        Do(
            title="Bet",
            text="Betting rounds and card rounds take turns. A bet puts 1 more point in the pot, "
            "and the others must match it or give up. Nothing beats your 12, so bet.",
            look_at=[".cl-bludgeon-pot"],
            moves=["bet"],
            then=["raise"],
            hint="With the best hand, you want a bigger pot.",
            mistakes=["call"],
            praise="Computer raised: it matched your point, and added 1 more.",
        ),
        Do(
            title="Answer a bet",
            text="After a bet you may call to match it, raise to add 1 more, or fold to give up. "
            "A round allows only one raise, and Computer has made it. Stay in the game.",
            look_at=[".cl-bludgeon-pot"],
            moves=["call"],
            hint="Folding would give up the pot, even with the best hand.",
            mistakes=["raise", "check"],
            praise="You have each put in 3 points.",
        ),
        Do(
            title="Lay down",
            text="In a card round you may lay down. That brings the showdown at once: the hands "
            "are turned up, and the best takes the pot. Do it before Computer gets another card.",
            moves=["lay down"],
            hint="Press Lay down to end the game right now.",
            praise="Your score is the 6 that you won, minus the 3 that you put in.",
        ),
        WhoWins(
            title="Going bust",
            text="At 13 or more you are bust: the showdown comes at once, and you cannot win. In "
            "this new game, Computer has only 5. You hit, and get this card. Who gets the pot?",
            deal=Stacked("K3R Q3P J3S K2P  J1R Q1S J2P K1R  Q2S ..."),
            setup=["check", "check"],
            look_at=[".cl-bludgeon-gauge"],
            shows=["Q2S"],
            then=["hit"],
            expect=1,
            hint=BEST,
            praise="Exactly 13 is bust, so even a 5 beats it.",
        ),
        Do(
            title="Stand",
            text="To take no card and play on, stand. You may still hit in a later round. But if "
            "everyone stands in the same round, the showdown comes. In this new game you "
            "have 11, so stand.",
            deal=Stacked("K3S Q3R J3P Q2P  J3R Q3S J2S K3P ..."),
            setup=["check", "check"],
            look_at=[".cl-bludgeon-gauge"],
            moves=["stand"],
            then=["stand"],
            hint="This time, press Stand and see what Computer does.",
            praise="Computer stood too, with the same value. Equal winners share the pot.",
        ),
        Do(
            title="Fold",
            text="If you fold, you pay no more, but lose what you have put in. The last player "
            "left wins without showing a card. This new hand is poor, and Computer has bet. Fold.",
            deal=Stacked("K1S Q1R J1P Q2P  J3R Q3S J2S K3P ..."),
            setup=["check", "bet"],
            moves=["fold"],
            hint="That would cost you more points. Press Fold.",
            mistakes=["check"],
            praise="You lost just 1 point. Was it a bluff? You will never know.",
        ),
        Ask(
            title="Your score",
            text="Up to four can play. Your score is what you take from the pot, minus what you "
            "put in. You are about to lay down, and your 12 will win the whole pot. What will "
            "your score be?",
            deal=Stacked("K3S Q3R J3P Q3P  J3R Q2S J2S K3P  K1R Q1S J1P K2R ...", players=3),
            setup=["bet", "call", "fold"],
            look_at=[".cl-bludgeon-pot"],
            then=["lay down"],
            answer=score,
            expect=3,
            hint=f"{SCORE} What you put in is beside your name.",
            praise="5 − 2 = 3. What you gain is exactly what the others lose.",
        ),
    ],
    checks=from_play("bludgeon", which_bust, who_wins, what_score),
)
