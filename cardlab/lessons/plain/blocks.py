"""The blocks that a plain lesson can have, and their keys. The reader and the editor go by this."""

from typing import NamedTuple


class Key(NamedTuple):
    label: str
    help: str
    example: str


class BlockType(NamedTuple):
    label: str
    help: str
    example: str  # what goes between its fences
    keys: dict[str, Key]


# After `part:`, these are the part's own.
PART_KEYS = {
    "text": Key("Question", "@r shows the value of r.", "@r of @n beads are red. Find P(red)."),
    "answer": Key("Answer", "A number, a formula, a choice, or the word written.", "r/n"),
    "wrong": Key("Wrong answer", "Then an arrow, and what to say.", "b/n -> That is not red."),
    "hint": Key("Hint", "Shown if they ask.", "How many are there in all?"),
    "solution": Key("Solution", "Shown at the end.", "@r of the @n are red."),
    "marks": Key("Marks", "1 unless you say.", "2"),
    "form": Key("Form", "simplest, decimal, percentage, 3 s.f. or 2 d.p.", "simplest"),
    "kind": Key("Kind of number", "chance, count or number.", "number"),
    "choices": Key("Choices", "With semicolons between them.", "red; blue; equally likely"),
    "tick": Key("Tick all", "The choices that apply, in place of an answer.", "red; blue"),
    "letters": Key("Letters", "Makes the answer an expression in these.", "x"),
    "bag": Key("Tree for a bag", "What is in it.", "@r red; @b blue"),
    "take": Key("How many are taken", "From the bag: 2 unless you say.", "2"),
    "put back": Key("Put back", "yes, if each goes back in the bag.", "yes"),
    "tree": Key("Tree", "Its first branches. One may take what is left.", "rain = 0.3; dry"),
    "then": Key("Next branches", "One more stage of the tree.", "late = 0.2; on time"),
    "venn": Key("Venn diagram", "Facts that settle it.", "A = 0.5; B = 0.4; A or B = 0.7"),
    "table": Key("Two-way table", "Facts about two events.", "A = 0.5; B = 0.4; neither = 0.3"),
    "total": Key("Total", "Makes a Venn diagram or table hold counts.", "30"),
    "distribution": Key("Distribution", "Each value and its chance.", "0 = 0.2; 1 = 0.5; 2"),
    "labels": Key("Labels", "A tree’s stages, or what a bag or distribution has.", "weather; bus"),
    "blank": Key("Blanks", "Which places of the diagram are empty.", "all"),
    "shade": Key("Shade", "What to tap in the Venn diagram, in place of an answer.", "A or B"),
}
_ID = {"id": Key("Id", "Keeps students’ work if you reword it.", "two-counters")}
_LOCK = {"predict": Key("Prediction", "yes hides what follows until it is answered.", "yes")}
_SETS = {
    "set": Key("Set", "Those with the same name here are shown together.", "Practice"),
    "test": Key("Test", "The same, but with no hints or verdicts until the end.", "End of unit"),
}
_QUESTION = {
    "let": Key("Numbers", "Each student gets their own.", "r = 3 to 7; b = 2 to 5; n = r + b"),
    "where": Key("Conditions", "What the numbers must satisfy.", "r > b"),
    **PART_KEYS,
    "part": Key("Part", "Starts a part. The keys below it are its own.", "Find the chance of red."),
}
_ASK = {
    "text": Key("Question", "What to ask.", "Why is the second chance smaller?"),
    "marks": Key("Marks", "If you will mark it.", "2"),
    "choices": Key("Choices", "Makes it a poll.", "Yes; No; Not sure"),
}
_BANK = {
    "ids": Key("Exercises", "Their ids in the bank.", "two-dice; kept-out"),
    "skill": Key("Skill", "All of one skill, in place of ids.", "trees"),
    "level": Key("Level", "1, 2 or 3.", "1"),
}
_EXPERIMENT = {
    "link": Key("Link", "From Share this question, in the question builder.", "?deck=dice&size=2"),
    "text": Key("Question", "In your own words.", "Will you roll a six?"),
    "deck": Key("Deck", "In place of a link: cube, ordinary, dice, coins or bag.", "dice"),
    "size": Key("How many", "Cards, dice or coins.", "2"),
    "replace": Key("Put back", "yes or no.", "no"),
    "event": Key("What to look at", "Such as count or sum number.", "sum number"),
    "event of": Key("What to count", "If the event is a count.", "number 6"),
    "event test": Key("Comparison", ">=, ==, <=, >, < or !=.", ">="),
    "event target": Key("Value", "What it is compared with.", "10"),
}
_SIMPLE = {"simple": Key("Simple", "yes draws only a count, a share and bars.", "yes")}
_RECAP = {
    "text": Key("Notes", "In each gap, the right choice comes first.", "Certain is [1|0|100].")
}
_SEND_DOWN = {
    "text": Key("Task", "In your own words.", "Take two counters, again and again."),
    **{name: PART_KEYS[name] for name in ("take", "put back", "tree", "then", "labels")},
    "bag": PART_KEYS["bag"]._replace(example="5 red; 3 blue"),
}
_SORT = {
    "text": Key("Task", "In your own words.", "Sort the numbers."),
    "outcomes": Key("Things to sort", "Numbers or words.", "1 to 12"),
    "first": Key("First set", "Its name, and what is in it.", "even = 2, 4, 6, 8, 10, 12"),
    "second": Key("Second set", "The same.", "over 7 = 8 to 12"),
    "third": Key("Third set", "If there is one.", "square = 1, 4, 9"),
    "into": Key("Diagram", "venn or table.", "table"),
}
_GAME = {"name": Key("Game", "Its name.", "alpha-bet")}


def _block(label: str, help: str, shown: str, keys: dict[str, Key]) -> BlockType:
    example = "\n".join(f"{name}: {keys[name].example}" for name in shown.split(", "))
    return BlockType(label, help, example, keys)


BLOCKS = {
    "question": _block(
        "Question", "It marks itself.", "let, text, answer, hint", _QUESTION | _SETS | _LOCK | _ID
    ),
    "ask": _block("Written answer or poll", "You read or mark it.", "text", _ASK | _LOCK | _ID),
    "exercises": _block("Exercises", "From the bank.", "skill, level", _BANK | _SETS),
    "experiment": _block(
        "Experiment",
        "Students predict, deal, and see the exact count.",
        "deck, size, event, event test, event target",
        _EXPERIMENT | _SIMPLE | _LOCK | _ID,
    ),
    "tap": _block(
        "Outcomes to tap",
        "Students tap those that count, and the fraction builds.",
        "deck, size, event, event test, event target",
        _EXPERIMENT | _LOCK | _ID,
    ),
    "recap": _block("Recap", "Students fill its gaps. No marks.", "text", _RECAP | _LOCK | _ID),
    "send-down": _block(
        "Deals down a tree", "They pile up at its ends.", "bag, take", _SEND_DOWN | _LOCK | _ID
    ),
    "sort": _block(
        "Things to sort",
        "Students put them in a Venn diagram or a table.",
        "outcomes, first, second",
        _SORT | _LOCK | _ID,
    ),
    "game": _block("Game", "A table to play at.", "name", _GAME),
    "walk-through": _block("Walk-through", "Teaches a game’s rules.", "name", _GAME),
}
REPEATS = ("let", "where", "wrong", "choices", "then", "part")  # keys that may be given again
# What else people call a block or a key.
OTHER_NAMES = {
    "poll": "ask",
    "bank": "exercises",
    "tutorial": "walk-through",
    "walkthrough": "walk-through",
    "question": "text",
    "title": "text",
    "if": "where",
    "condition": "where",
    "choice": "choices",
    "options": "choices",
    "mark": "marks",
    "wrong answer": "wrong",
    "prediction": "predict",
}
