"""A real class on loopback, and pages that talk to it over real websockets."""

import json
import re
import secrets
import socket
import sys
import time
from urllib.parse import urlsplit

import websocket
from websocket import ABNF

from tests.cli.servers import CARDLAB, PATIENCE, Server
from tests.screens.support import Visitor, attribute, text_of


def cardlab_after(code):
    """The command, in a process that first runs some code, such as to set a limit."""
    return [
        sys.executable,
        "-c",
        f"{code}\nimport runpy; runpy.run_module('cardlab', None, '__main__')",
    ]


class Class(Server):
    def __init__(self, home, name="Year 9", port=0, cardlab=CARDLAB):
        command = [
            *cardlab,
            "class",
            name,
            "--host",
            "127.0.0.1",
            "--no-browser",
            "--port",
            str(port),
        ]
        super().__init__(command, home, {"CARDLAB_DATA": str(home / "kept")})
        self.secret = urlsplit(self.address).fragment
        self.code = re.search(r"type the code (\w+)", self.output)[1]

    def teacher(self):
        return Teacher(Line(self, role="teacher", secret=self.secret))

    def gradebook(self):
        page = Teacher(Line(self, role="gradebook", secret=self.secret))
        page.until("Teach again")
        return page

    def projector(self):
        return Page(Line(self, role="projector", secret=self.secret))

    def visitor(self, token=None, **hello):
        return Page(Line(self, role="student", token=token or secrets.token_hex(16), **hello))

    def student(self, name):
        page = self.visitor()
        page.submit("join", code=self.code, name=name)
        assert page.text("cl-problem") == ""
        return page


class Line:
    """Stands in for a screen at the far end of a websocket."""

    def __init__(self, server, **hello):
        self.hello = {"page": secrets.token_hex(8), **hello}
        # A plain socket: the library's own asks for keep-alive options that Wine lacks.
        plain = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{server.port}/socket", timeout=PATIENCE, socket=plain
        )
        self.received, self.count, self.description = [], 0, None
        self.socket.send(json.dumps(self.hello))
        self.read()

    def read(self):
        deadline = time.monotonic() + PATIENCE  # the server's pings would keep `recv` waiting
        while (frame := self.socket.recv_data(control_frame=True))[0] == ABNF.OPCODE_PING:
            assert time.monotonic() < deadline, "Nothing more came from the class."
        self.received.append(reply := json.loads(frame[1] if frame[0] == ABNF.OPCODE_TEXT else ""))
        self.description = reply.get("description", self.description)
        return reply

    def describe(self):
        return self.description

    def post(self, message):
        self.count += 1
        self.socket.send(json.dumps({"number": self.count, **message}))

    def handle(self, message):
        self.post(message)
        number = message.get("number", self.count)
        while number not in ((reply := self.read()).get("heard"), reply.get("failed")):
            pass
        return reply

    def everything(self):
        return json.dumps(self.received, ensure_ascii=False)


class Page(Visitor):
    @property
    def token(self):
        return self.screen.hello["token"]

    def words(self):
        return " ".join(text_of(self.description["root"]).split())

    def until(self, words):
        while words not in self.words():
            self.screen.read()
            self.look()

    def keyed(self, key):
        (node,) = [each for each in self.nodes() if each.get("key") == key and "on" in each]
        return node

    def submit(self, key, **fields):
        return self.send(self.keyed(key), "submit", fields)


class Teacher(Page):
    def choose(self, **choices):
        for name, value in choices.items():
            menu = self.keyed(name)
            options = [each for each in menu.get("children", ()) if isinstance(each, dict)]
            options = [each["children"][0] if name == "kind" else each for each in options]
            offered = [attribute(option, "value") for option in options]
            assert value in offered or menu["tag"] == "input"
            self.send(menu, menu["on"][0], value)
            self.ready()

    def ready(self):
        while "Getting it ready" in self.words():
            self.screen.read()
            self.look()

    def start(self, **choices):
        self.ready()
        self.choose(**choices)
        self.click("Start")
        self.ready()
        assert self.text("cl-problem") == ""

    def remove(self, name):
        self.until(name)
        for label in (f"Rename or remove {name}", "Remove…", "Yes, remove"):
            self.click(label)

    def download(self, label):
        self.click(label)
        return self.file()

    def file(self):
        while "download" not in self.screen.received[-1]:
            self.screen.read()
        self.look()
        return self.screen.received[-1]["download"]

    def csv(self):
        return self.download("Download everything")["text"]
