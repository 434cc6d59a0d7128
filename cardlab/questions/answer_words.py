"""The words in a typed answer: numbers that are spelt out, and the label and units round it.

Only words that are known to leave a number alone are dropped, so "not 3" is never read as 3.
"""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {"nought": 0}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: n for n, word in enumerate(_PLACES.split(), 1)}
_PARTS = {word: n for word, n in _ORDINALS.items() if n > 2}
_PARTS |= {"half": 2, "halve": 2, "quarter": 4, "sixteenth": 16, "twentieth": 20, "hundredth": 100}
_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_ALONE = {"impossible": "0", "none": "0", "never": "0", "no": "0", "certain": "1", "always": "1"}
_ALONE |= {"even": "1/2", "evens": "1/2"}

_ABOUT = "about|around|roughly|approximately|approx|exactly|maybe|probably"
_OPENING = re.compile(
    rf"(?:(?:{_ABOUT}|i|think|got|get|guess|so|um+|it['s]*|that['s]*|there['s]*|is|are|would|be|"
    r"the|my|an|answer|ans|chance|probability|prob|of)\b[.,:]? ?|[~≈=:] ?)*"
)
# P(X = 2) is a label, and P(5, 2) is working.
_LABEL = re.compile(
    r"(?!sqrt|root)(?:[^\W\d]+ ?[(\[](?=[^)\]]*[^\W\d])[^()\[\]]*[)\]]|[^\W\d](?:[^\W\d]|[ '.])*?)"
    r" ?(?:[=≈:]|\b(?:is|are)\b) ?"
)
_UNIT = re.compile(
    rf"{_ABOUT}|ish|i|think|a|an|the|of|in|on|per|each|all|total|altogether|average|different|"
    r"possible|chance|probability|likely|time|way|card|hand|point|pts?|dollar|pound|euro|game|"
    r"deal|draw|roll|trick|ticket|people|person|place|set|line|tie|duel|circle|order|min|"
    r"(?!.*(?:ths|nus|plus|ss|cents|dreds|sands|lions|dozens|thirds|halves|halfs|rters)$)[a-z]{3,}s"
)
_ASIDE = re.compile(r" ?\(?(?:to )?\b\d ?(?:s\.? ?f|d\.? ?p|sig figs?|decimal places?)\.?\)?$")
# These change what a number says, so they stay even if the question uses them.
_CHANGING = re.compile(
    r"not?|never|neither|nor|none|\w+n't|cannot|than|least|most|or|and|but|except|unless|between|"
    r"over|under|up|within|beyond|from|off|out|after|before|minus|negative|plus|twice|double|"
    r"triple|dozens?|squared?|cubed|root|factorial|percent|cents?|odds|against|[b-hj-z]|"
    rf"(?:{'|'.join([*_VALUES, *_PARTS, *_SCALES])})s?"
)
# These may turn it round, unless they are what was asked: "How much do you lose?"
_TURNING = re.compile(r"los[est]+|miss\w*|fail\w*|more|less|fewer|worse|above|below|\w+(?:ll|w)er")


def without_words(text: str, own: str, asked: str) -> str:
    """What lies between words that a question uses. `asked` is its sentence that asks."""

    def stems(words: str) -> set[str]:
        return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", words)}

    def idle(word: str) -> bool:
        word = word.rstrip(",:")
        known = stems(asked if _TURNING.fullmatch(word) else own)
        usual = not _TURNING.fullmatch(word) and (_UNIT.fullmatch(word) or _OPENING.fullmatch(word))
        return not _CHANGING.fullmatch(word) and (word.removesuffix("s") in known or bool(usual))

    words = text.split()
    while words and idle(words[0]):
        del words[0]
    while words and idle(words[-1]):
        del words[-1]
    return text if "or" in (*words[:1], *words[-1:]) else " ".join(words).rstrip(",")


def without_label(text: str) -> str:
    """What follows "P(A) =", "the answer is" and the like."""
    while (label := _LABEL.match(text)) and not re.search(r"\d", _spelt(label[0].split("(")[0])):
        text = text[label.end() :]
    return _OPENING.sub("", text, count=1)


def without_units(text: str) -> str:
    """What comes before "ways", "of the time", "(2 d.p.)" and the like."""
    text = re.sub(r"^(-?) ?[$£€] ?|(?<=\d) ?[$£€]", r"\1", _ASIDE.sub("", text))
    while (last := re.search(r"(?<=[\d %)!])-?([a-z]+)$", text)) and _UNIT.fullmatch(last[1]):
        text = text[: last.start()].rstrip(" ,")
    return text


def in_digits(text: str, *, counting: bool) -> str:
    """The same with "two thirds" as 2/3. When `counting`, "third" is 3."""
    if counting and (place := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", text)):
        return place[1]
    if counting and text in _ORDINALS:
        return str(_ORDINALS[text])
    text = _spelt(_ALONE.get(text, text))
    text = re.sub(r"(\d) point (\d(?: \d)*)\b", lambda m: f"{m[1]}.{m[2].replace(' ', '')}", text)
    text = re.sub(
        rf"(?:\b(\d+|an?)[ -])?\b({'|'.join(_PARTS)})s?\b",
        lambda m: f"{m[1] if m[1] and m[1].isdecimal() else 1}/{_PARTS[m[2]]}",
        text,
    )
    text = re.sub(r"\ba (?=\d|hundred|thousand|million|billion)(?!\d)", "1 ", text)
    text = re.sub(r"\b(\d) hundred(?: and)? (\d\d?)\b", lambda m: f"{m[1]}{m[2]:0>2}", text)
    text = re.sub(rf"(\d) ?({'|'.join(_SCALES)})\b", lambda m: f"{m[1]}e{_SCALES[m[2]]}", text)
    text = re.sub(r"(?<=\d) (?:chances?|times?) (?=in |out of )", " ", text)
    return re.sub(r"^(?:minus|negative) ", "-", text.removeprefix("a "))


def _spelt(text: str) -> str:
    tens, units = "|".join(_TENS.split()), "|".join(_SMALL.split()[1:10])
    text = re.sub(
        rf"\b({tens})[ -]?({units})\b", lambda m: str(_VALUES[m[1]] + _VALUES[m[2]]), text
    )
    return re.sub(r"[a-z]+", lambda m: str(_VALUES.get(m[0], m[0])), text)
