"""Find a browser, keep it off the network, and drive JupyterLab and axe with it."""

import json
import os
import re
import shutil
import urllib.request
import uuid
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import BrowserContext, Locator, Page, Route, WebSocket, expect

from tests.cli.servers import Server, fetch

OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/)")
BROWSER_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    # Stops whatever a page's routes cannot see, such as a WebSocket.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
OWN_DEVICE = "try { localStorage.setItem('cardlab own device', 'yes') } catch {}"

_COMMANDS = ["chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge"]
_PLACES = [
    *(
        f"/Applications/{name}.app/Contents/MacOS/{name}"
        for name in ("Chromium", "Google Chrome", "Microsoft Edge")
    ),
    *(
        rf"{os.environ[root]}\{program}"
        for root in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if root in os.environ
        for program in (
            r"Google\Chrome\Application\chrome.exe",
            r"Microsoft\Edge\Application\msedge.exe",
        )
    ),
    "/opt/google/chrome/chrome",
    "/snap/bin/chromium",
]
_WCAG_21_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def find_browser() -> str | None:
    """The path of Chromium, Chrome or Edge. If $CARDLAB_BROWSER is set, only that will do."""
    chosen = os.environ.get("CARDLAB_BROWSER")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _COMMANDS + _PLACES)), None)


def watch(context: BrowserContext) -> list[str]:
    """Block outside requests. The list returned collects them, and uncaught errors too."""
    problems: list[str] = []

    def block(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def check(socket: WebSocket) -> None:
        if OUTSIDE.match(socket.url):
            problems.append(f"outside request: {socket.url}")

    context.route(OUTSIDE, block)
    context.on("page", lambda page: page.on("websocket", check))
    context.on("weberror", lambda e: problems.append(f"uncaught: {e.error.stack or e.error}"))
    return problems


def assert_accessible(page: Page, within: str | None = None) -> None:
    """Assert that axe finds no WCAG 2.1 AA violation in the page, or `within` a CSS selector."""
    # Text that is fading in has too little contrast, for a moment.
    page.wait_for_function(
        """() => document.getAnimations().every(
            a => a.playState !== "running" || a.effect.getTiming().iterations === Infinity)"""
    )
    options = {"runOnly": {"type": "tag", "values": _WCAG_21_AA}, "resultTypes": ["violations"]}
    results = Axe().run(page, context=within and [within], options=options)
    assert results.violations_count == 0, results.generate_report()


def turn_to(part: Locator) -> Locator:
    """Open the step or tab that holds `part`, as a reader would, if its page has any."""
    slug = part.evaluate("part => part.closest('[data-step]')?.dataset.step")
    if slug:
        part.page.locator(f'.cl-step-bar [data-to="{slug}"]').click()
        expect(part.page.locator(f'[data-step="{slug}"]')).to_be_visible()
    return part


def lab_folder(lab: Server) -> Path:
    return lab.home / "cardlab-notebooks"


def run_all_in_lab(page: Page, lab: Server, notebook: str) -> None:
    """Open a notebook in a workspace of its own, and return when all its cells have run."""
    page.goto(f"{lab.url}/lab/workspaces/{uuid.uuid4().hex}/tree/{notebook}?token={lab.token}")
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    expect(prompts.filter(has_text=re.compile(r"\[\d+\]")).first).to_be_attached()
    expect(prompts.filter(has_text="[*]")).to_have_count(0)


def stop_lab_kernels(lab: Server) -> None:
    for session in json.loads(fetch(f"{lab.url}/api/sessions?token={lab.token}")):
        url = f"{lab.url}/api/sessions/{session['id']}?token={lab.token}"
        fetch(urllib.request.Request(url, method="DELETE"))


def end_lab_sessions(lab: Server) -> None:
    """Kernels and answers outlast a tab, and would leak into the next test."""
    stop_lab_kernels(lab)
    for answers in lab_folder(lab).rglob("*-answers.json"):
        answers.unlink()
