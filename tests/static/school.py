"""A stand-in for a school's system, with the habits that a real Moodle was seen to have.

- A commit sends only the values that changed since the last one, even if that one failed.
- It reports success when offline, when its request is dropped, and on a 503 in a hidden tab.
- The last value written wins, and a player sees no other's until it is reloaded.
- A student who is logged out is redirected, and their player is of no more use. Logging in
  leads to the last address that was refused.
- What is written in `browse` and `review` mode is stored. A completed attempt opens in `review`.
- Nothing gives an attempt's number, and only the first to open one is told `ab-initio`.
- The package has a new address after each upload.
"""

import base64
import json
import secrets
import zlib
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

PLAYER = """<!doctype html><html lang="en"><meta charset="utf-8"><title>School</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<script>const launch = {launch};\n{script}</script><body style="margin: 0">
<iframe title="Course" src="/content/{upload}/school.html"
 style="display: block; width: 100%; height: 100vh; border: 0"></iframe>"""
SCRIPT = Path(__file__).with_name("school_player.js").read_text("utf-8")


def unpacked(suspended):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(suspended.split(".")[2] + "==")))


class School:
    def __init__(self, package):
        self.package, self.url, self.upload = package, "", 1
        self.attempts = defaultdict(lambda: [{}])  # by student
        self.logins, self.players, self.refused = {}, {}, "/"
        self.commits_meet = None  # "503" or "drop", while pages are still served

    def held(self, name, student="s1", attempt=-1):
        return self.attempts[student][attempt].get(f"cmi.{name}")

    def result(self, attempt=-1):
        names = "core.score.raw", "core.lesson_status"
        return tuple(self.held(name, attempt=attempt) for name in names)

    def hold(self, values, student="s1"):
        self.attempts[student][-1] |= {f"cmi.{name}": value for name, value in values.items()}

    def player(self, login, mode):
        student = self.logins[login]
        attempt = self.attempts[student][-1]
        done = attempt.get("cmi.core.lesson_status") == "completed"
        values = {
            "cmi.core.student_id": student,
            "cmi.core.student_name": "O'Student, Zoë",
            "cmi.core.lesson_mode": mode or ("review" if done else "normal"),
            "cmi.core.entry": "resume" if attempt else "ab-initio",
            "cmi.core.lesson_status": "not attempted",
        }
        key = secrets.token_hex(8)
        self.players[key] = login, attempt
        launch = json.dumps({"values": values | attempt, "commit": f"/commit/{key}"})
        return PLAYER.format(launch=launch, script=SCRIPT, upload=self.upload)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, school, *args):
        self.school = school
        super().__init__(*args, directory=school.package)

    def log_message(self, *args):
        pass

    def translate_path(self, path):
        return super().translate_path(path.split("/", 3)[-1])  # after /content/UPLOAD/

    def _say(self, status, text="", **headers):
        self.send_response(status)
        for name, value in {"Content_Type": "text/html", **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(text.encode())

    @property
    def _login(self):
        login = self.headers.get("Cookie", "").removeprefix("login=")
        return login if login in self.school.logins else None

    def _get(self, serve_file):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        if address.path == "/login":
            self._say(200, '<link rel="icon" href="data:,">Log in')
        elif address.path == "/enter":
            if self.school.logins.get(login := self._login) != query["student"]:
                self.school.logins[login := secrets.token_hex(8)] = query["student"]
            player = f"/player?mode={query.get('mode', '')}"
            self._say(303, Location=player, Set_Cookie=f"login={login}")
        elif address.path == "/log-in":
            self.school.logins[login := secrets.token_hex(8)] = "s1"
            self._say(303, Location=self.school.refused, Set_Cookie=f"login={login}")
        elif address.path == "/":
            self._say(200, '<link rel="icon" href="data:,">My courses')
        elif not self._login:
            self.school.refused = self.path
            self._say(303, Location="/login")
        elif address.path == "/player":
            self._say(200, self.school.player(self._login, query.get("mode")))
        else:
            serve_file()

    def do_GET(self):
        self._get(super().do_GET)

    def do_HEAD(self):
        self._get(super().do_HEAD)

    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        login, attempt = self.school.players[self.path.removeprefix("/commit/")]
        if self.school.commits_meet == "503":
            self._say(503)
        elif self.school.commits_meet == "drop":
            self.close_connection = True
        elif not self._login:
            self._say(303, Location="/login")
        elif login != self._login:
            self._say(404)
        else:
            attempt.update(parse_qsl(sent, keep_blank_values=True))
            self._say(200, "true")


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *args):
        pass  # a browser hangs up whenever it leaves a page


@contextmanager
def school_with(package):
    """`package` is a folder, into which a zip was unpacked."""
    school = School(package)
    with _Server(("127.0.0.1", 0), partial(_Handler, school)) as server:
        school.url = f"http://127.0.0.1:{server.server_port}/"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield school
        finally:
            server.shutdown()


class Visit:
    """A student opens the activity."""

    def __init__(self, page, school, student="s1", mode=""):
        page.goto(f"{school.url}enter?student={student}&mode={mode}")
        self.page, self.bar = page, page.frame_locator("iframe")
        self.site = self.bar.frame_locator("iframe")
        self.state = self.bar.get_by_role("status")

    def has_score(self, score):
        expect(self.bar.locator("#score")).to_have_text(f"Score: {score} of 100")

    def is_saved(self):
        expect(self.state).to_have_attribute("data-state", "saved")

    def leave(self):
        self.page.goto("about:blank")
