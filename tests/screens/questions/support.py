"""Answer any kind of question through its screen."""

import json

from tests.screens.support import Visitor, attribute


class Student(Visitor):
    def control(self, event, part="", name=None):
        start = f"answer {self.screen.place} "
        wanted = [part, name]
        return next(
            node
            for node in self.offering(event)
            if node["key"].startswith(start)
            and " ".join(node["key"].split(" ")[3:]) == " ".join(filter(None, wanted))
        )

    def check(self, part="", answer=None, **boxes):
        """Press a part's button, with this text in its box or boxes."""
        fields = boxes | (answer if isinstance(answer, dict) else {"answer": answer or ""})
        self.send(self.control("submit", part), "submit", fields)

    def write(self, part, text, box="answer"):
        """In a test, where nothing needs pressing."""
        self.send(self.control("input", part, box), "input", text)

    def tap(self, part, *names):
        for name in names:
            self.send(self.control("click", part, name), "click")

    def boxes(self):
        return [attribute(node, "value") for node in self.nodes() if node["tag"] == "input"]

    def on(self, screen):
        """The same work, kept and opened on another screen."""
        screen.restore(json.loads(json.dumps(self.screen.keep())))
        return Student(screen)
