from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import Moment, from_play, which_are_legal, who, winner

CHALLENGE = (
    "Only the card just claimed is turned up. If it is a Jack, the player who claimed it wins. "
    "If not, the challenger wins."
)
USES = [
    Choice("Discard it", "discard"),
    Choice("Claim it", "claim"),
    Choice("Show it", "show"),
]
FOUR_CLAIMS = ["claim", "accept", "discard"] * 4
WhoWins = who(2, winner, nobody="Nobody")


def who_wins(at: Moment) -> Ask | None:
    if at.now.player != 1 or not at.now.answering:
        return None
    text = "Computer is about to challenge your claim. Who will win the game?"
    return WhoWins(text=text, then=["challenge"], hint=CHALLENGE)


def you_challenge(at: Moment) -> Ask | None:
    if at.now.player != 0 or not at.now.answering:
        return None
    text = "Suppose that you challenge Computer’s claim, and turn up this card. Who wins?"
    return WhoWins(text=text, shows=at.now.claimed[1][-1:], then=["challenge"], hint=CHALLENGE)


may_do = which_are_legal(
    "Pick everything that you may do with your secret card. Then check.", lambda view: USES
)

WALKTHROUGH = Walkthrough(
    "five-jacks",
    opening=Opening(
        deck="27 cards, of which nine are Jacks.",
        deal="They all lie face down as the stock. Each turn, you take the top one in secret.",
        aim="Claim four Jacks, truly or not, and then show a real one. Or catch a bluff.",
    ),
    steps=[
        Do(
            title="Claim a Jack",
            text="You are racing to five Jacks. On each turn you get one secret card from the "
            "stock, the face-down pile. To claim it, you say “It’s a Jack” and keep it hidden. "
            "This one has a J, so that is true. Press Claim a Jack.",
            deal=Stacked("J1R K2P Q3S J2P K1S Q2R J3S ..."),
            look_at=["J1R"],
            moves=["claim"],
            then=["accept"],
            hint="Discarding would throw your Jack away.",
            mistakes=["show"],
            praise="One of five. Computer sees only the back of it.",
        ),
        Do(
            title="Or throw it away",
            text="You may always discard your card instead, face up for both of you to see. "
            "This Queen is no Jack, so discard it.",
            setup=["discard"],
            look_at=["Q3S"],
            moves=["discard"],
            hint="Bluffing comes in a moment. This time, press Discard.",
            praise="Discarding is safe, but gets you no nearer to five.",
        ),
        Do(
            title="Answer a claim",
            text="Computer says that its card is a Jack. You must answer now: accept and play "
            "on, or challenge, which ends the game one way or the other. Accept this one.",
            setup=["claim"],
            look_at=[".cl-jacks-claim"],
            moves=["accept"],
            hint="A challenge is a big risk with so many Jacks still unseen.",
            mistakes=["discard"],
            praise="Once a claim is accepted, it can never be challenged.",
        ),
        Do(
            title="Bluff",
            text="You may claim any card, even if it is not a Jack. But if a bluff is "
            "challenged, you lose the game. Be bold: say that this King is a Jack.",
            look_at=["K1S"],
            moves=["claim"],
            then=["accept"],
            hint="To bluff, press Claim a Jack.",
            praise="Computer believed you, so it counts. Only you can see the word Bluff.",
        ),
        WhoWins(
            title="A challenge ends the game",
            text="A challenge turns up the card just claimed. If it is a Jack, its owner wins at "
            "once. If not, the challenger wins. Computer is about to challenge your third claim. "
            "Who wins?",
            setup=["discard", "claim"],
            look_at=["J3S"],
            then=["challenge"],
            expect=0,
            hint=CHALLENGE,
            praise="Your earlier bluff does not matter, and you did not even need five Jacks.",
        ),
        Do(
            title="Count the Jacks",
            text="The deck has just nine Jacks, and the table counts those you have seen. In "
            "this new game, Computer claims another. Look at the count, then accept or challenge.",
            deal=Stacked("J1R J1P J1S J2R J2P J2S J3R J3P J3S K2R ..."),
            setup=[*["claim", "accept", "discard"] * 3, *["discard"] * 3, "claim"],
            look_at=[".cl-jacks-seen"],
            moves=["challenge"],
            hint="How many Jacks are left for Computer to have?",
            praise="The fewer Jacks are left, the more likely a claim is to be a bluff.",
        ),
        Ask(
            title="Four claims at most",
            text="After four claims, the bluffing stops. Your fifth Jack must be a real one, "
            "shown as soon as you take it. What must you do with this card?",
            deal=Stacked("J1R K2P Q1S Q2R J2P K3S K1R Q3P K3P Q1R J3S ..."),
            setup=FOUR_CLAIMS,
            look_at=["K3P"],
            choices=USES,
            answer=lambda before, _: before.moves()[0],
            expect="discard",
            hint=lambda state, move: state.view(0).why_not(move),
            then=["discard"],
            praise="Keep discarding until a real Jack comes. You can still challenge claims.",
        ),
        Do(
            title="Show the fifth",
            text="Here is a real Jack at last. It does not matter that two of your four claims "
            "were bluffs. Win the game!",
            setup=["discard"],
            look_at=["J3S"],
            moves=["show"],
            hint="Press Show a Jack.",
            mistakes=["claim"],
            praise="Four claims and one real Jack make five.",
        ),
        WhoWins(
            title="The stock runs out",
            text="There are only two ways to win: a challenge, or showing a fifth Jack. Here you "
            "have four claims and Computer has none, but you must discard the very last card. "
            "Who wins?",
            deal=Stacked("J1R J1P J1S J2R J2P J2S J3R J3P Q1R J3S ..."),
            setup=[*FOUR_CLAIMS, *["discard"] * 18],
            then=["discard"],
            expect=None,
            hint="Being ahead is not enough. Did anyone win a challenge, or show a fifth Jack?",
            praise="When the stock runs out, the game is a draw.",
        ),
    ],
    checks=from_play("five-jacks", may_do, who_wins, you_challenge),
)
