import cardlab as cl
from cardlab.screens import Ask, Do, Stacked
from cardlab_fifteen.rules import Fifteen

YOURS = "K3R Q3R J2R J1R Q1R K1R Q2R K2R"
THEIRS = "K3P Q3P J3P J1P Q1P K1P Q2P K2P"

WALKTHROUGH = cl.Walkthrough(
    Fifteen,
    [
        Do(
            title="Add a card",
            text="Each card adds its number to the total. Play the King 3 of Rock.",
            deal=Stacked(f"{YOURS} {THEIRS} ..."),
            moves=["K3R"],
            look_at=["K3R"],
            hint="Look for the King with a 3.",
            then=["K3P"],
            praise="Your 3 and theirs make 6.",
        ),
        Ask(
            title="Mind the limit",
            text="Whoever takes the total past 15 loses. How much more can be added safely?",
            setup=["Q3R", "Q3P"],
            answer=lambda before, after: 15 - before.position.total,
            expect=3,
            hint="Take the total away from 15.",
            praise="There is room for 3 more.",
        ),
        Do(
            title="Leave no room",
            text="The total is now 14. Make it exactly 15, and the computer must go past.",
            setup=["J1R", "J1P"],
            moves=["Q1R"],
            accept=lambda before, after: after.position.total == 15,
            hint="Only a 1 fits.",
            then=["Q1P"],
            praise="That is how to win.",
        ),
    ],
)
