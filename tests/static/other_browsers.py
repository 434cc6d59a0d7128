"""Drive the Firefox and WebKit that Debian ships, which Playwright cannot.

Firefox speaks WebDriver over a websocket, and WebKit's driver over HTTP.
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import websocket

PATIENCE = 180  # seconds


class Browser:
    def run(self, script):
        """The value of a JavaScript expression."""
        return json.loads(self._run(f"JSON.stringify(({script}) ?? null)"))

    def until(self, script):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.run(script)):
            notice = self.run("document.querySelector('.cl-python-notice')?.innerText")
            assert not notice, notice
            assert time.monotonic() < deadline, f"{script}\n{self.run('document.body.innerText')}"
            time.sleep(0.2)
        return found

    def find(self, selector, then="checkVisibility()"):
        return self.until(f"document.querySelector({selector!r})?.{then}")

    def click(self, selector):
        """With the mouse, once nothing is sliding about and the element is uncovered."""
        x, y = self.until(f"""(element => {{
            const moving = document.getAnimations().some(
                a => a.playState === "running" && a.effect.getTiming().iterations < Infinity);
            if (!element || moving) return null;
            element.scrollIntoView({{block: "center", behavior: "instant"}});
            const box = element.getBoundingClientRect();
            const place = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
            return element.contains(document.elementFromPoint(...place)) && place;
        }})(document.querySelector({selector!r}))""")
        # Any sooner after the last, it could count as half of a double click, which is ignored.
        steps = [{"type": "pause", "duration": 600}, {"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act([{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, text):
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self._act([{"type": "key", "id": "keys", "actions": keys}])


class Firefox(Browser):
    def __init__(self, connection):
        self._connection, self._ids = connection, count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        number = next(self._ids)
        self._connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv())).get("id") != number:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def _run(self, script):
        target = {"context": self._tab}
        reply = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert "result" in reply, reply
        return reply["result"]["value"]

    def _act(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)


class WebKit(Browser):
    def __init__(self, url):
        self._url = url
        self._url += f"/{self._ask('', capabilities={})['sessionId']}"

    def _ask(self, path, **body):
        request = Request(self._url + path, json.dumps(body).encode())
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
                return json.load(reply)["value"]
        except HTTPError as error:
            raise AssertionError(error.read()) from None

    def goto(self, url):
        self._ask("/url", url=url)

    def _run(self, script):
        return self._ask("/execute/sync", script=f"return {script}", args=[])

    def _act(self, actions):
        self._ask("/actions", actions=actions)


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]}.")


@contextmanager
def running(command, home, **options):
    """A program and all that it starts."""
    env = os.environ | {"HOME": str(home)}
    with subprocess.Popen(
        command, env=env, start_new_session=True, text=True, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    (home / "user.js").write_text('user_pref("network.dns.disabled", true);')  # stay on loopback
    command = [installed("firefox-esr"), "--headless", "--profile", home]
    with ExitStack() as stack:
        process = stack.enter_context(
            running([*command, "--remote-debugging-port=0"], home, stderr=subprocess.PIPE)
        )
        url = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
        connection = websocket.create_connection(
            f"{url}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"]
        )
        yield Firefox(stack.enter_context(closing(connection)))


@contextmanager
def webkit(home):
    command = [installed("xvfb-run"), "-a", "-s", "-screen 0 1280x1024x24"]
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with running([*command, installed("WebKitWebDriver"), f"--port={port}"], home):
        browser, deadline = None, time.monotonic() + PATIENCE
        while not browser:
            assert time.monotonic() < deadline, "WebKit's driver did not start."
            time.sleep(0.2)
            with suppress(URLError):
                browser = WebKit(f"http://127.0.0.1:{port}/session")
        yield browser
