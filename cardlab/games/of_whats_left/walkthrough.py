from cardlab.engine import Move, View
from cardlab.games.of_whats_left._melds import WILD, as_held, melds
from cardlab.games.of_whats_left.rules import MUST_PLAY, PASS, Watch, points
from cardlab.screens import Ask, Choice, Do, Opening, Stacked, Walkthrough
from cardlab.screens.tutorial import checks
from cardlab.screens.tutorial.checks import AnyState, Moment, from_play, seat_names, who

NAMES = seat_names(4)
ALL_PASS = ["pass"] * 3
WORTH = "Count the cards that stay in the hand, wilds too, and take that from 6. Empty scores 0."


def worth(before: AnyState, after: AnyState) -> int:
    return points(len(after.position.hands[before.position.seat]))


def top_scorer(before: AnyState, after: AnyState) -> int:
    return after.scores.index(max(after.scores))


def uses_one_wild(before: AnyState, after: AnyState) -> bool:
    return as_held(after.history[-1].move.cards).count(WILD) == 1


def plain_melds(view: View[Watch]) -> list[Choice]:
    """Short melds without wilds, when there is a set or a run to beat."""
    if len(view.position.to_beat) < 2:
        return []
    found = melds(tuple(card for card in view.hand if card is not WILD))
    return [
        Choice(", ".join(card.label for card in meld), Move.of(*meld), meld)
        for meld in found
        if 2 <= len(meld) <= 3
    ]


def may_you_pass(at: Moment) -> Ask | None:
    if at.now.player != 0 or not at.now.to_beat or len(at.now.hands[0]) > MUST_PLAY + 1:
        return None
    if PASS in at.before.moves() and at.rng.random() < 0.8:  # or "yes" would nearly always be right
        return None
    return Ask(
        title="May you pass?",
        text="It is your turn. Look at your hand and at the meld to beat.",
        choices=[Choice("Yes", True), Choice("No", False)],
        answer=lambda state, _: PASS in state.moves(),
        hint="Count your cards. With five or fewer, you may pass only if nothing you hold beats "
        "the meld, even with a wild.",
    )


def what_is_left(at: Moment) -> Ask | None:
    seat = at.now.seat
    if seat == 0 or at.move == PASS or len(at.after.position.hands[seat]) > MUST_PLAY:
        return None
    return Ask(
        title="What is left?",
        text=f"{NAMES[seat]} is about to play this meld. How many points will its hand be "
        "worth after that?",
        shows=at.move.cards,
        then=[at.move],
        answer=worth,
        hint=WORTH,
    )


WhoScoresMost = who(4, top_scorer)
may_play = checks.which_are_legal("Pick every meld that beats the one on the table.", plain_melds)

WALKTHROUGH = Walkthrough(
    "of-whats-left",
    opening=Opening(
        deck="An ordinary deck with no Aces, and some wilds. A wild stands for any card that "
        "you choose.",
        deal="Four players get 12 cards and two wilds each. Playing out one deal is a round.",
        aim="Have very few cards left when someone else runs out.",
    ),
    steps=[
        Do(
            title="Lead a meld",
            text="Get rid of nearly all your cards, but not the last one! You play them in groups "
            "called melds. A meld can be one card, or a set of one rank, such as two 5s or three "
            "Queens. You lead, which means going first. Tap both 5s, then Play.",
            deal=Stacked(
                "5C 5D 7H 7S QC QD 2H 3H 4H 10S JS 3C  6C 6D 8H 9H 10H JH QH KH QS 2D 4C 9D "
                "2C 2S 3D 4D 5H 6H 8C 8S 9C 10D JC KD  7C 7D 4S 5S 6S ..."
            ),
            look_at=["5C", "5D"],
            moves=["5C 5D"],
            hint="Pick just the two 5s. Tap a card again to put it back.",
            mistakes=["5C 7H", "5C", "pass"],
            then=["6C 6D", "pass", "7C 7D"],
            praise="Then each player in turn beats the latest meld, or passes.",
        ),
        Do(
            title="Beat it",
            text="To beat a meld, play the same kind, with the same number of cards, but higher. "
            "2 is lowest and King is highest. Beat these 7s without using a wild.",
            look_at=[".cl-owl-meld"],
            moves=["QC QD"],
            hint="Look for two cards of one rank, higher than 7. Keep your wilds for later.",
            mistakes=["7H 7S", "10S JS", "QC", "pass"],
            then=ALL_PASS,
            praise="When everyone else passes, your meld is cleared away and you lead a new one.",
        ),
        Do(
            title="Runs",
            text="The last kind of meld is a run: two or more cards in a row, all of one suit. "
            "Find a run of three with no wilds, and lead it.",
            moves=["2H 3H 4H"],
            hint="You need three ranks in a row, in the same suit. Look at your low cards.",
            mistakes=["2H 3C 4H", "2H 3H"],
            then=["pass", "pass", "4S 5S 6S"],
            praise="Only a higher run of three can beat a run of three. Any suit will do.",
        ),
        Do(
            title="Passing",
            text="While you hold six cards or more, you may pass even if you could play. Save "
            "your cards for now, and tap Pass.",
            moves=["pass"],
            hint="This time, tap Pass.",
            then=["8H 9H 10H", "pass", "pass"],
            praise=f"A pass is only for one turn. {NAMES[1]} came back in, and so can you.",
        ),
        Do(
            title="Wilds",
            text="Everyone starts with two wilds. A wild can be any card from 2 to King. Tap two "
            "cards and one wild that make a higher run, then choose what the wild stands for.",
            look_at=["wild 0", "wild 1"],
            moves=["10S JS *Q"],
            accept=uses_one_wild,
            hint="Find two high cards in a row in one suit, and add just one wild.",
            mistakes=["7H 7S *7", "10S *J *Q", "pass"],
            praise="Wilds work in sets too, or all by themselves.",
        ),
        Do(
            title="Five or fewer: you must play",
            text="Once you hold five cards or fewer, you must play if you can, even if it takes a "
            "wild. You hold four. Make your move against this Queen.",
            setup=["JH *Q *K", *ALL_PASS, "QS", "pass", "pass"],
            look_at=["QS"],
            moves=["*K"],
            mistakes=["pass", "7H"],
            then=ALL_PASS,
            praise="Near the end, wilds and high cards can force you to play when you would "
            "rather not.",
        ),
        Ask(
            title="Score what is left",
            text="When a round ends, your hand scores 6 minus the number of cards in it. Six or "
            "more cards score 0. You are about to lead both 7s. What will your hand be worth then?",
            look_at=["7H", "7S"],
            then=["7H 7S"],
            answer=worth,
            expect=5,
            hint=WORTH,
            praise="One card left is the best hand there is. But can you keep it?",
        ),
        WhoScoresMost(
            title="Going out is bad",
            text="The round ends when someone plays their last card, and that player scores 0. "
            "Everyone passed on your 7s, and a leader cannot pass. Who will score the most this "
            "round?",
            setup=ALL_PASS,
            look_at=["3C"],
            then=["3C"],
            expect=1,
            hint="You have to lead your last card. Of those who still hold cards, fewest is best.",
            praise="Ouch! Your 5 points turned into 0. You want someone else to go out.",
        ),
        Do(
            title="Let someone else go out",
            text="Here is another try. Once someone else has the lead, only a card that can beat "
            "theirs can be forced out of your hand. Lead one card, and keep the safer one.",
            deal=Stacked(
                "3D 2C 9D 3H 4H 5H 6H 7H 8H 9H 10H JH  KS KD QS 2S 3S 4S 5S 6S 7S 8S 9S 10S ..."
            ),
            setup=[
                *["3D", "KS", *ALL_PASS, "KD", *ALL_PASS],
                *["2S 3S 4S 5S 6S 7S 8S 9S 10S *J *Q", "pass", "pass"],
                *["3H 4H 5H 6H 7H 8H 9H 10H JH *Q *K", *ALL_PASS],
            ],
            moves=["9D"],
            hint="If the card you keep can beat someone’s single card, you will have to play it.",
            mistakes=["pass"],
            then=["QS"],
            praise=f"{NAMES[1]} had to play its last card. A game has one round for each player, "
            "and the highest total wins.",
        ),
    ],
    checks=from_play("of-whats-left", may_play, may_you_pass, what_is_left, rounds=1),
)
