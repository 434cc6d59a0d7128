from functools import partial

from cardlab.games.pass_pass.rules import points, ranked
from cardlab.screens import Ask, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, seat_names, who

NAMES = seat_names(4)
FIRST = (
    "Add the new card to its colour’s sum. The highest card of the biggest sum comes first. "
    "Equal sums are settled by the higher card, and then by the earlier one."
)
SECOND = (
    "Add the new card to its colour’s sum. Second is the next card of the top colour, or if it "
    "has no other, the highest card of the colour with the next biggest sum."
)
POINTS = "Count 1 for each card, and 1 more for each ◆ on it. The big numbers do not score."


def first(before: AnyState, after: AnyState) -> int | None:
    return after.player


def second(before: AnyState, after: AnyState) -> int:
    return int(after.position.leader)


def gained(before: AnyState, after: AnyState) -> int:
    return points(after.history[-1].move.cards)


def who_takes(cards: int, at: Moment) -> Ask | None:
    """Asked only when the last card moves the table's badge, which would give it away."""
    now, trick = at.now, at.after.position.trick
    if now.seat == 0 or at.after.position.to_take != 1:
        return None
    if ranked(now.trick)[cards - 1] is ranked(trick)[cards - 1]:
        return None
    share = "take any one card" if cards == 1 else "take the two lowest cards left"
    return who(4, first if cards == 1 else second)(
        title="Who takes?",
        text=f"{NAMES[now.seat]} is about to finish the trick with this card. Who will {share}?",
        plays=[at.move],
        hint=FIRST if cards == 1 else SECOND,
    )


def what_points(at: Moment) -> Ask | None:
    if at.now.player != 0 or at.now.to_take != 2 or at.after.over:
        return None
    return Ask(
        title="How many points?",
        text="You came second. Find the cards that you must take. How many points are they worth?",
        then=[at.move],
        answer=gained,
        hint=f"You take the two lowest cards that are left. {POINTS}",
    )


WhoComesFirst = partial(who(4, first), look_at=[".cl-pass-sums"], hint=FIRST)
WhoComesSecond = partial(who(4, second), look_at=[".cl-pass-sums"], hint=SECOND)

WALKTHROUGH = Walkthrough(
    "pass-pass",
    opening=Opening(
        deck="1 to 12 in four colours. Cards 1 to 3 have three diamonds, 4 to 6 two, 7 to 9 "
        "one, and 10 to 12 none.",
        deal="Eight cards each. The rest, the stock, are not used. Playing out one deal is a "
        "round.",
        aim="Collect all four colours three times, or else the most cards and diamonds.",
    ),
    steps=[
        Do(
            title="Colours add up",
            text="You win by collecting cards from tricks. In a trick, everyone plays one card, "
            "and any card will do. Add up the numbers in each colour: the one with the biggest "
            "sum is top. You lead, which means going first. Tap your Green 9.",
            deal=Stacked(
                "G9 P6 B4 P4 G3 Y11 P10 B7  P11 P8 G7 Y3 G12 Y4 B6 G2 "
                "G5 B12 B5 P7 Y7 B11 G11 P2  Y2 G1 Y12 Y8 P5 P1 B1 B3 ..."
            ),
            look_at=["G9"],
            moves=["G9"],
            hint="Tap the marked card.",
            then=["P11", "G5", "Y2"],
            praise="Green’s 9 + 5 beats pink’s 11. The highest card of the top colour comes "
            "first, and its next highest comes second.",
        ),
        Do(
            title="First takes any one",
            text="You came first, so you collect any one card from the trick. Each card is worth "
            "a point, plus one for each ◆ on it. Tap the one that is worth the most.",
            look_at=[".cl-pass-trick"],
            moves=["take Y2"],
            hint="Count the diamonds. Low cards have the most.",
            mistakes=["take P11", "P6"],
            then=["take G5 G9"],
            praise="Whoever came second then takes the two lowest cards left. Nobody gets the "
            "Pink 11.",
        ),
        WhoComesFirst(
            title="The highest card can lose",
            text="The 1st and 2nd badges show how the trick stands so far, but one card can "
            f"change it all. {NAMES[1]} is about to play this one. Who will come first?",
            setup=["B12", "G1", "P6"],
            plays=["P8"],
            expect=1,
            praise="Two middling pinks beat the Blue 12. Card backs show their colour, so you can "
            "see who might join in with yours.",
        ),
        Do(
            title="Second takes the two lowest",
            text="You came second, so you must collect the two lowest cards that are left, "
            "whatever their colours. Between equal numbers, you choose. Tap one, then the other.",
            setup=["take G1"],
            look_at=[".cl-pass-trick"],
            moves=["take P6 P8"],
            mistakes=["take P6 B12", "take P6"],
            praise="Second also leads the next trick. With two cards, it often does better than "
            "first!",
        ),
        WhoComesSecond(
            title="A colour on its own",
            text="If the top colour has only one card, second place goes to the highest card of "
            f"the colour with the next biggest sum. {NAMES[3]} is about to play this. Who will "
            "come second?",
            setup=["B4", "G7", "B5"],
            plays=["Y12"],
            expect=2,
            praise="Blue’s sum of 9 beats green’s 7, and the 5 is the highest blue.",
        ),
        WhoComesFirst(
            title="Equal sums",
            text="If two sums are equal, the colour with the higher card is top. If those are "
            f"equal too, the one played earlier is. {NAMES[1]} is about to play this. Who will "
            "come first?",
            setup=["take G7", "take B4 B5", "P7", "Y8", "P4"],
            plays=["Y3"],
            expect=3,
            praise="Both sums are 11, and yellow’s 8 is higher than pink’s 7.",
        ),
        Ask(
            title="Points",
            text="After eight tricks the round ends, and you score 1 for each card you collected "
            "and 1 for each ◆. You came second here. Find the cards that you must take. How "
            "many points are they worth?",
            setup=["take Y3", "take P4 P7", "G12", "Y7", "P5", "G3", "take P5"],
            look_at=[".cl-pass-trick"],
            then=["take G3 Y7"],
            answer=gained,
            expect=6,
            hint=f"You take the two lowest cards that are left. {POINTS}",
            praise="Two cards and four diamonds. After three rounds, the most points wins.",
        ),
        Do(
            title="Pass pass!",
            text="Collecting one card of every colour makes a pass pass. Each one fills a wheel: "
            "one of the three small circles under your hand. Beside them, a hollow shape shows the "
            "colour that you still need. Tap the card in the trick that completes your set.",
            setup=["Y11", "Y4", "B11", "P1"],
            look_at=[".cl-near"],
            moves=["take B11"],
            hint="Find the shape with a 0 beside it, then the card in the trick with that shape.",
            mistakes=["take P1"],
            praise="Your third pass pass wins the game at once. Collections are emptied after "
            "each round, but your pass passes still count.",
        ),
        Do(
            title="Join a colour",
            text="Now put it together. You are the last to play in this trick. Choose the card "
            "that makes you come first.",
            setup=["take P1 Y4", "B6", "G11", "B1"],
            look_at=[".cl-pass-sums"],
            moves=["B7"],
            hint="Your card adds to its colour’s sum. Which colour can you lift above green?",
            praise="Your lower card won, with help from the other blues.",
        ),
    ],
    checks=from_play(
        "pass-pass", partial(who_takes, 1), partial(who_takes, 2), what_points, rounds=1
    ),
)
