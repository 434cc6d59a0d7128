"""Lessons to send as links, and a student who opens one."""

import json

from cardlab.results.linked.link import link_to
from cardlab.results.linked.page import OpenLesson
from tests.screens.support import Visitor

LESSON = """# Two counters

## A guess

Read [about bags](https://example.org/bags) first. Is $\\frac{1}{2}$ likely?

```ask
text: Will both be red more often than not?
choices: Yes; No
predict: yes
```

## Without putting back

```question
let: r = 3 to 7
text: A bag holds @r red counters, and as many blue. Find the chance of red.
answer: 1/2
hint: How many are there in all?
```

```ask
text: Why is the second chance smaller?
```

## Play

```game
name: alpha-bet
```
"""
HOMEWORK = "# Week 3\n\n```exercises\nids: not-that; two-sweets\n```"


class Student(Visitor):
    def __init__(self, text=LESSON, **told):
        super().__init__(OpenLesson())
        told = {"fragment": link_to("", text)[1:], **told}
        self.send(self.offering("visit")[0], "visit", json.dumps(told))

    def answer(self, typed="1/2"):
        if "Yes" in self.text("cl-whole-step"):
            self.click("Yes")
            self.click("Next")
        self.send(self.offering("submit", "cl-whole-step")[0], "submit", {"answer": typed})
        return self

    def hand_in(self, name="Ann"):
        form = self.offering("submit", "cl-handing-in")[0]
        return self.send(form, "submit", {"name": name}).text
