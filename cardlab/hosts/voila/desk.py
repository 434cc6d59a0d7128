"""Lets the desk, and nothing else, use the actions that the command has given the app.

The token goes only to the desk's kernel, and never to a browser. The app's other pages share the
desk's origin, so they must not get at that kernel either: a desk that they fetch or frame has no
token, and one that they open is cut off from them.
"""

import json
import secrets

from tornado.web import HTTPError, RequestHandler

TOKEN_HEADER = "Cardlab-Token"  # Voila passes it to the kernel: see api/_class_and_site.py


def hand_over_token(page: RequestHandler, is_desk: bool) -> None:
    headers, settings = page.request.headers, page.settings
    headers[TOKEN_HEADER] = ""  # whatever the visitor sent
    if not (is_desk and settings["cardlab_actions"]):
        return
    page.set_header("Content-Security-Policy", "frame-ancestors 'none'")
    page.set_header("Cross-Origin-Opener-Policy", "same-origin")
    # A browser sets these itself, and no script can.
    is_a_tab = headers.get("Sec-Fetch-Dest") == "document"
    if is_a_tab and headers.get("Sec-Fetch-Site") in ("none", "same-origin"):
        headers[TOKEN_HEADER] = f"{settings['cardlab_port']} {settings['cardlab_token']}"


class ActionsHandler(RequestHandler):
    def post(self) -> None:
        headers, actions = self.request.headers, self.settings["cardlab_actions"]
        given, token = headers.get(TOKEN_HEADER, ""), self.settings["cardlab_token"]
        is_a_kernel = "Origin" not in headers  # which a browser sends with every POST
        if not (actions and is_a_kernel and secrets.compare_digest(given.encode(), token.encode())):
            raise HTTPError(403)
        self.write(actions(json.loads(self.request.body)))
