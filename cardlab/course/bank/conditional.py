"""Exam-style exercises on working back through a tree."""

from random import Random

from cardlab.course.bank._parts import different, question
from cardlab.course.bank._stages import either, forks
from cardlab.engine import pick
from cardlab.questions.problem import Problem


def two_machines(rng: Random) -> Problem:
    share, (a, b) = pick((20, 30, 40, 60, 70, 80), rng), different(rng, 2, 2, 6)
    faults = either("faulty", "good", a), either("faulty", "good", b)
    stages = forks(("machine", "bulb"), either("A", "B", share), *faults)
    return question(
        f"In a factory, machine A makes {share}% of the light bulbs and machine B makes the rest. "
        f"{a}% of the bulbs from A are faulty, and so are {b}% of those from B. A bulb is picked "
        "at random.",
        stages.to_fill(),
        stages.chance("the bulb is faulty", "A then faulty", "B then faulty"),
        stages.backwards("It is faulty. Find the probability that A made it.", "A then faulty"),
    )


def clinic_test(rng: Random) -> Problem:
    ill, caught, cleared = pick((2, 4, 5, 8), rng), pick((80, 90), rng), pick((85, 90, 95), rng)
    tests = either("positive", "negative", caught), either("positive", "negative", 100 - cleared)
    stages, path = (
        forks(("patient", "test"), either("flu", "no flu", ill), *tests),
        "flu then positive",
    )
    return question(
        f"{ill}% of the patients at a clinic have flu. A quick test is positive for {caught}% of "
        f"those with flu, and **negative** for {cleared}% of those without it. A patient is picked "
        "at random and tested.",
        stages.to_fill(),
        stages.chance("the test is positive", path, "no flu then positive"),
        stages.backwards("It is positive. Find the probability that the patient has flu.", path),
    )


EXERCISES = {two_machines: ("Which machine made it?", 3), clinic_test: ("A test for flu", 3)}
