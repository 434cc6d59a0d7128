"""A problem's own units and wording, which a student may repeat in an answer."""

import re
from collections.abc import Callable, Iterator

from cardlab.questions.answer_words import without_words
from cardlab.questions.parse_number import Wanted, tidied

_POINTS = r"(?:(?:percentage|per ?cent|%)[ -]?(?:points?|pts?)|p\.?p\.?)(?![a-z])"
_PERCENT = rf" ?(?:{_POINTS}|%|per ?cent\b)"
_ASKS_FOR_POINTS = re.compile(r"\b(?:how many|in) percentage points")
_ASKS_FOR_PERCENT = re.compile(r"\b(?:what|as a|in|how many) (?:is the )?(?:per ?cent|%)")
_EITHER_WAY = re.compile(r"^\D*?(?:±|\+ ?/? ?-|plus or minus) ?")
_NUMBER = r"-?\$?\d+(?:[.,]\d+)*(?:(?:/| (?:out )?of (?:[a-z]+ )?)\d+(?:,\d+)*)?%?"
_SENTENCE_END = re.compile(r"(?<=[.?]) ")


class OwnWords:
    """`is_answer` says whether some text, read as it stands, is the problem's answer."""

    def __init__(
        self, text: str, solution: str, wanted: Wanted, is_answer: Callable[[str], bool]
    ) -> None:
        self._wanted, self._is_answer = wanted, is_answer
        self._lines = [line for each in solution.splitlines() if (line := _tidied(each))]
        self._solution, self._all = _tidied(solution), tidied(f"{text} {solution}")
        sentences = _SENTENCE_END.split(tidied(text))
        self._asked = " ".join(each for each in sentences if each.endswith("?")) or sentences[-1]

    @property
    def in_percent(self) -> bool:
        """Whether an answer of 44 stands for 44%."""
        if self._wanted == "chance":
            return False
        if _ASKS_FOR_POINTS.search(self._asked) or _ASKS_FOR_PERCENT.search(self._asked):
            return True
        result = re.search(rf"({_NUMBER}?){_PERCENT}\D*$", "".join(self._lines[-1:]))
        return bool(result and "how many" not in self._asked and self._is_answer(result[1]))

    def in_own_units(self, given: str) -> str:
        """With "±2.5 points" as 2.5% for a margin, and "44%" as 44 where that is what is asked."""
        text = tidied(given)
        if re.search(r"margin|error|deviation|±|plus or minus", self._asked):
            text = _EITHER_WAY.sub("", text)
        if self.in_percent:
            return re.sub(_PERCENT, "", text)
        if self._wanted == "chance" or "margin" in self._asked:
            sign = "%" * (self._wanted == "chance")
            text = re.sub(rf" ?{_POINTS}", sign, text)
            if re.search("margin|percentage point", self._all):
                text = re.sub(r" ?(?<![a-z])(?:points?|pts?)\b(?! [a-z\d])", sign, text)
        return text

    def bare(self, text: str) -> str:
        """With "it takes 6 more rolls" as 6."""
        return without_words(_tidied(text), self._all, self._asked)

    def is_from_solution(self, given: str) -> bool:
        """Whether it is a part of the worked solution that states the answer."""
        text = _tidied(given)
        if text in (*self._lines[-1:], self._solution):
            working = re.split("[a-z]:? ", text)[-1]
            return any(map(self._states, [*re.findall(_NUMBER, text), working]))
        result = re.search(rf"({_NUMBER})(?: [a-z]+){{0,3}}$", text)
        return bool(result and text in self._statements() and self._states(result[1]))

    def _statements(self) -> Iterator[str]:
        for line in self._lines:
            yield line
            yield from map(_tidied, _SENTENCE_END.split(line))

    def _states(self, number: str) -> bool:
        share = re.sub(" (?:out )?of (?:[a-z]+ )?", "/", number)
        spellings = (share, self.in_own_units(share), number.partition(" ")[0])
        return any(map(self._is_answer, spellings))


def has_percent(given: str) -> bool:
    return bool(re.search(_PERCENT, tidied(given)))


def _tidied(text: str) -> str:
    return tidied(text).rstrip(". ")
