"""Students who do whatever a lesson's step asks, so that its results have their full size."""

from tests.classroom.at_tables import fresh
from tests.screens.support import attribute, name_of

_STEP = "cl-lesson-step"
_MOST_MOVES = 6


def take_part(page, number):
    """`number` varies their answers."""
    for form in fresh(page).offering("submit", "cl-lab") + page.offering("submit", "cl-exercise"):
        guess = f"1/{2 + number}"
        page.send(form, "submit", {"answer": guess, "prediction": guess, "pick": "0"})
    if choices := [each for each in page.enabled(_STEP) if "/choice" in each["key"]]:
        page.click(choices[number % len(choices)])
    for _ in range(2):
        for each in page.enabled("cl-lab"):
            if name_of(each).endswith(" 10"):
                page.click(each)
    for _ in range(_MOST_MOVES):
        if moves := page.enabled("cl-felt"):
            main = [each for each in moves if "cl-main" in attribute(each, "class")]
            page.click((main or moves)[0])
        elif not page.wait():
            break


def uncover(teacher):
    """Show each answer that the teacher can."""
    labels = ("Show the exact answer", "Uncover it for everyone", "Show the votes")
    while found := [e for e in fresh(teacher).enabled("cl-pacing") if name_of(e) in labels]:
        teacher.click(found[0])
