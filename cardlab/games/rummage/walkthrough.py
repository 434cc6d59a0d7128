from typing import Any

from cardlab.cards import CUBE
from cardlab.engine import View, pick, shuffled
from cardlab.games.rummage._questions import MATCHES, NEIGHBOURS, spoken
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, which_are_legal

PAIR = "A pair matches in exactly two of face, number and suit. Check the three one at a time."
GIVE = "You hand over a card only if it fits both parts of the question."
RUMMAGE = Choice("Say “Rummage!”", None)
NEARLY_A_WHOLE_GAME = (
    "pair K3P K3S, pair J3P Q3P, pair K2R K2P, ask 1 Q2?, ask 0 Q?S, pair Q1S Q2S, draw, "
    "pair J3S Q3S, draw, ask 1 ?1P, pair K1S K2S, ask 0 J?P, ask 1 ?1P, pair J2R Q2R, ask 0 J1?, "
    "ask 1 ?1P, ask 0 J1?, pair J1R J1S, ask 1 ?1P, pair Q1P Q2P, ask 0 J?P, pair Q1R Q3R, "
    "ask 1 ?3R, pair K1R K3R, draw, pair J2P J2S, draw, draw, ask 1 ?1P"
)
PARTNERS = CUBE.cards("J1R J2R K1S Q3S Q2P")


def handed_over(before: AnyState, after: AnyState) -> Any:
    return after.position.answers[len(before.position.answers)].card


def which_pair(at: Moment) -> Ask | None:
    if at.now.player != 0 or at.move.verb != "ask":
        return None
    card = pick(at.now.hands[0], at.rng)
    others = shuffled(at.before.view(0).unseen, at.rng)[:4]
    if not (partners := {each for each in others if each in NEIGHBOURS[card]}):
        return None
    return Ask(
        title="Find the partners",
        text=f"Pick every card here that would pair with your {card.label}. Then check.",
        look_at=[card.name],
        choices=others,
        answer=lambda *_: partners,
        hint=PAIR,
    )


def what_to_give(at: Moment) -> Ask | None:
    hand = at.now.hands[0]
    if at.now.player != 1 or at.move.verb != "ask" or len(hand) < 2:
        return None
    return Ask(
        title="Your answer",
        text=f"Computer is about to ask you for a {spoken(at.move.words[2])}. "
        "Pick the card that you must give, if there is one.",
        choices=[*hand, RUMMAGE],
        then=[at.move],
        answer=handed_over,
        hint=GIVE,
    )


def every_question(view: View[Any]) -> list[Choice]:
    if view.position.pairing:
        return []
    return [Choice(spoken(question), f"ask 1 {question}") for question in MATCHES]


may_ask = which_are_legal("Pick everything here that you may ask for. Then check.", every_question)

WALKTHROUGH = Walkthrough(
    "rummage",
    opening=Opening(
        deck="27 cards: one for each mix of three faces, three numbers and three suits. Those "
        "are a card’s three dimensions.",
        deal="Five cards each. The rest lie face down as the stock, to draw from.",
        aim="Make the most pairs. You ask for a partner by naming two dimensions of a card "
        "that you hold.",
    ),
    steps=[
        Do(
            title="Make a pair",
            text="The player with the most pairs wins. Each card has a face (such as King), a "
            "number and a suit (such as Rock). A pair is two cards that match in two of those. "
            "You must set pairs aside at once. Tap both of your Kings of Rock.",
            deal=Stacked("K1R K2R Q3P J1S J2P  Q1P K3R Q2S K2P J2R  Q3R K1P ..."),
            look_at=["K1R", "K2R"],
            moves=["pair K1R K2R"],
            mistakes=["pair J1S J2P", "ask 1 K1?"],
            praise="Same face, same suit, different number. That is your first pair.",
        ),
        Ask(
            title="Any two will do",
            text="A pair can match in face and number, face and suit, or number and suit. Pick "
            "every card here that would pair with your Jack 1 of Scissors. Then check.",
            look_at=["J1S"],
            choices=PARTNERS,
            answer=lambda *_: set(PARTNERS) & NEIGHBOURS[CUBE.card("J1S")],
            expect=set(CUBE.cards("J1R K1S")),
            hint=PAIR,
            praise="One is a Jack 1, and the other is a 1 of Scissors. One match is not enough.",
        ),
        Do(
            title="Ask for a partner",
            text="On your turn, pick a card that you hold, and ask for its partner. Name the two "
            "parts, or “dimensions”, that must match. Tap your Queen 3 of Paper, then the Queen "
            "of Paper button, then Ask Computer.",
            look_at=["Q3P"],
            moves=["ask 1 Q?P"],
            hint="This time, pick the marked card and ask for a Queen of Paper.",
            mistakes=["ask 1 K?S", "draw"],
            praise="Computer had a Queen of Paper, so it had to give it to you.",
        ),
        Do(
            title="Set it aside",
            text="You may never keep a pair in your hand. Tap the new card and its partner.",
            look_at=["Q1P"],
            moves=["pair Q1P Q3P"],
            mistakes=["pair Q1P J1S", "ask 1 J1?"],
            praise="Your turn is over. You get one question a turn, even when it works.",
        ),
        Ask(
            title="You must answer too",
            text="If you hold what someone asks for, you must hand it over. If not, you say "
            "“Rummage!” Computer is about to ask you for a 2 of Paper. Pick your answer.",
            choices=[*CUBE.cards("J1S J2P"), RUMMAGE],
            then=["ask 0 ?2P", "pair J2P K2P"],
            answer=handed_over,
            expect=CUBE.card("J2P"),
            hint=GIVE,
            praise="In a real game, the table answers for you.",
        ),
        Do(
            title="Rummage!",
            text="If a player does not have what you ask for, you draw a card from the stock. "
            "Tap your card, and ask Computer for a Jack 1.",
            look_at=["J1S"],
            moves=["ask 1 J1?"],
            hint="Tap your card, then the Jack 1 button, then Ask Computer.",
            praise="If the card you draw makes a pair, you set that aside. This one does not.",
        ),
        Do(
            title="Listen for clues",
            text="You can only ask for what you hold, so every question is a clue. Computer just "
            "asked for a King of Rock, and two of the three are already paired. Work out its "
            "card, and ask a question that wins it.",
            setup=["ask 0 K?R"],
            look_at=[".cl-rummage-wanted"],
            moves=["ask 1 ?3R"],
            then=["pair Q3R K3R"],
            hint="Which King of Rock is not among your pairs? Find a card of yours that matches "
            "it in two ways, and ask for those two.",
            mistakes=["ask 1 K?R"],
            praise="It had to be the King 3 of Rock. Computer listens to your questions too!",
        ),
        Do(
            title="Choose your pairs",
            text="When a card could pair in more than one way, you choose. This new hand holds "
            "two pairs, but a careless choice leaves only one. Set both aside.",
            deal=Stacked("Q1R K1R K2R K2P J3S  J3P Q2S K1S J1R Q1P  K3R ..."),
            moves=["pair Q1R K1R", "pair K2R K2P"],
            hint="Those two are the only partners for two of your other cards. Split them up.",
            mistakes=["pair K1R K2R", "pair Q1R K2P"],
            praise="Two 1s of Rock, and two King 2s.",
        ),
        Do(
            title="An empty hand",
            text="Running out of cards does not end the game. If you have no cards, or nobody "
            "else has any, you draw instead of asking. Press Draw a card.",
            setup=["ask 1 J3?", "pair J3P J3S", "draw"],
            moves=["draw"],
            mistakes=["ask 1 Q2?"],
            praise="You are back in. With the stock empty too, you would miss your turn.",
        ),
        Do(
            title="The last pair",
            text="Once the stock is empty, you keep asking until no two cards left could pair, or "
            "everyone has asked 20 times in a row with no luck. Here you have six pairs each, and "
            "you just drew the last card. Set your pair aside to finish the game.",
            deal=Stacked(seed=27),
            setup=NEARLY_A_WHOLE_GAME.split(", "),
            moves=["pair J1P K1P"],
            praise="Seven pairs beat six. Leftover cards cost nothing, and equal scores share "
            "the win.",
        ),
    ],
    checks=from_play("rummage", which_pair, may_ask, what_to_give),
)
