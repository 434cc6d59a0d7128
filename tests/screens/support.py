"""Use a screen as a browser would, through its descriptions and messages alone."""

import json
from base64 import b64encode


class Visitor:
    def __init__(self, screen):
        self.screen = screen
        self.sent = []
        self.look()

    def look(self):
        self.description = json.loads(json.dumps(self.screen.describe()))

    def nodes(self, within=""):
        """Every node, or those in and under the nodes that have the class `within`."""

        def walk(node, inside):
            inside = inside or within in attribute(node, "class").split()
            if inside:
                yield node
            for child in node.get("children", []):
                if isinstance(child, dict):
                    yield from walk(child, inside)

        return list(walk(self.description["root"], not within))

    def text(self, within):
        """The words in the nodes that have the class `within`."""
        found = [node for node in self.nodes() if within in attribute(node, "class").split()]
        return " ".join(" ".join(map(text_of, found)).split())

    def offering(self, event, within=""):
        return [node for node in self.nodes(within) if event in node.get("on", [])]

    def enabled(self, within="cl-felt"):
        """What a player would take to be worth clicking."""
        buttons = self.offering("click", within)
        return [node for node in buttons if attribute(node, "aria-disabled") != "true"]

    def find(self, label):
        """The first button whose name is `label`, or else starts with it."""
        buttons = self.offering("click")
        found = [node for node in buttons if name_of(node) == label]
        found += [node for node in buttons if name_of(node).startswith(label)]
        assert found, f"No button {label!r} among {[name_of(node) for node in buttons]}"
        return found[0]

    def message(self, node, event, value=None):
        return {
            "turn": self.description["turn"],
            "key": node["key"],
            "event": event,
            "value": value,
        }

    def send(self, node, event, value=None):
        self.sent.append(self.message(node, event, value))
        reply = self.screen.handle(self.sent[-1])
        self.look()
        return reply

    def click(self, target):
        return self.send(self.find(target) if isinstance(target, str) else target, "click")

    def upload(self, content):
        self.send(self.offering("file")[0], "file", b64encode(content).decode())

    def wait(self):
        """Let the next timer ring. Returns whether there was one."""
        timers = self.offering("timer")
        if timers:
            self.send(timers[0], "timer")
        return bool(timers)

    def settle(self):
        """Wait until it is up to a person."""
        while self.wait():
            pass


def attribute(node, name):
    return node.get("attributes", {}).get(name, "")


def text_of(node):
    if isinstance(node, str):
        return node
    gap = "" if node["tag"] in ("p", "b", "li", "button") else " "
    return gap.join(map(text_of, node.get("children", [])))


def name_of(node):
    return attribute(node, "aria-label") or text_of(node)
