"""The service worker. Most tests use a site of a few files, so that they need no Python."""

import io
import json
import os
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from cardlab.publish.offline import add_offline
from tests.browser.support import BROWSER_FLAGS

RUNTIME = "runtime/aaaa/python.wasm"


class Host:
    """A web host that lists what it has had to send, and can be stopped."""

    def __init__(self, folder):
        self.folder, self.asked, self._time = folder, [], 1_700_000_000
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code="-", size="-"):
                if code != HTTPStatus.NOT_MODIFIED:
                    asked.append(self.path)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def upload(self, files, under="site"):
        """Old files go, as they do when a folder is replaced."""
        for old in (self.folder / under).rglob("*.*"):
            old.unlink()
        self._time += 60  # a browser compares dates, which go by whole seconds
        for path, content in files.items():
            file = self.folder / under / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            os.utime(file, (self._time, self._time))

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop()


def small_site(edition, python="ready"):
    def page(up):
        return f"""<!doctype html><head><meta charset="utf-8"><meta name="cardlab-site"></head>
        <body data-python="{python}"><main class="cl-site-main"><h1>{edition}</h1><p id="app"></p>
        </main><script src="{up}app/{edition}/page.js"></script></body>""".encode()

    files = {
        "index.html": page(""),
        "games/é #1.html": page("../"),
        f"app/{edition}/page.js": f"app.textContent = '{edition}';\n".encode(),
        f"app/{edition}/later.txt": edition.encode(),
        RUNTIME: b"Python",
        "README.md": b"",
    }
    return add_offline(files, "Year 9")


def visit(page, url):
    page.goto(url)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")


def shows(page, edition):
    expect(page.locator("h1, #app")).to_have_text([edition, edition])


def stored(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(
            async name => (await (await caches.open(name)).keys()).map(key => key.url)))).flat()"""
    )


def try_to_update(page):
    """How the attempt to install what is on the host ends."""
    return page.evaluate(
        """async () => {
          const worker = (await (await navigator.serviceWorker.ready).update()).installing;
          while (worker?.state === "installing") await new Promise(go => worker.onstatechange = go);
          return worker?.state ?? "redundant";
        }"""
    )


def test_one_visit_keeps_every_page(host, page):
    host.upload(small_site("one"))
    visit(page, f"{host.url}site/games/%C3%A9%20%231.html")
    expect(page.get_by_text("This site is ready to use offline")).to_be_visible()
    host.stop()
    for address in ("", "index.html?deal=3#top", "games/%C3%A9%20%231.html?embed", "index"):
        page.goto(f"{host.url}site/{address}")
        shows(page, "one")


def test_nothing_is_fetched_ahead_until_python_has_arrived(host, page):
    host.upload(small_site("one", python="starting"))
    page.goto(f"{host.url}site/", wait_until="networkidle")
    assert "/site/sw.js" not in host.asked
    page.evaluate("document.body.dataset.python = 'ready'")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")


def test_publishing_again_reaches_a_visitor_and_spares_an_open_page(host, page):
    host.upload(small_site("one"))
    host.upload(small_site("other"), under="site-2")
    visit(page, f"{host.url}site-2/")
    visit(page, f"{host.url}site/")
    page.evaluate("localStorage.work = 'mine'")
    host.upload(small_site("two"))
    host.asked.clear()

    second = page.context.new_page()
    second.goto(f"{host.url}site/")
    shows(second, "one")
    second.get_by_role("button", name="Reload").click()
    shows(second, "two")
    expect(second.locator("html")).to_have_attribute("data-offline", "ready")
    assert f"/site/{RUNTIME}" not in host.asked
    assert page.evaluate("async () => (await fetch('app/one/later.txt')).text()") == "one"

    second.close()
    host.stop()
    visit(page, f"{host.url}site/")
    shows(page, "two")
    assert page.evaluate("localStorage.work") == "mine"
    assert not [url for url in stored(page) if "/app/one/" in url]
    page.goto(f"{host.url}site-2/")
    shows(page, "other")


@pytest.mark.parametrize(
    "fault",
    ["old page", *(pytest.param(f, marks=pytest.mark.full) for f in ("missing", "cut short"))],
)
def test_half_an_upload_does_not_replace_a_working_copy(host, page, fault):
    old, new = small_site("one"), small_site("two")
    host.upload(old)
    visit(page, f"{host.url}site/")
    half = {
        "missing": {path: each for path, each in new.items() if "later" not in path},
        "cut short": new | {"app/two/page.js": new["app/two/page.js"][:5]},
        "old page": new | {"games/é #1.html": old["games/é #1.html"]},
    }
    host.upload(half[fault])
    assert try_to_update(page) == "redundant"
    assert "/site/app/two/page.js" in host.asked or "/site/index.html" in host.asked
    visit(page, f"{host.url}site/")
    shows(page, "one")
    assert try_to_update(page) == "redundant"  # or the next attempt would join this visit's

    # Some ways of uploading change line endings, and some hosts add to each page.
    crlf = new["app/two/page.js"].replace(b"\n", b"\r\n")
    host.upload(new | {"app/two/page.js": crlf, "index.html": new["index.html"] + b"<!-- x -->"})
    page.reload()
    page.get_by_role("button", name="Reload").click()
    shows(page, "two")


@pytest.mark.full
def test_plain_http_works_without_it(host, browser, browser_path):
    host.upload(small_site("one"))
    rule = "--host-resolver-rules=MAP school.test 127.0.0.1, MAP * ~NOTFOUND"
    flags = [*(flag for flag in BROWSER_FLAGS if "resolver" not in flag), rule]
    with browser.browser_type.launch(executable_path=browser_path, args=flags) as other:
        page, errors = other.new_page(), []
        page.on("pageerror", errors.append)
        page.goto(f"{host.url.replace('127.0.0.1', 'school.test')}site/")
        shows(page, "one")
        assert not page.evaluate("isSecureContext")
        assert not errors


def test_the_manifest_has_icons_of_the_sizes_that_it_says():
    site = small_site("one")
    manifest = json.loads(site["manifest.webmanifest"])
    assert manifest["name"] == "Year 9"
    assert {each["sizes"] for each in manifest["icons"]} == {"192x192", "512x512"}
    for each in manifest["icons"]:
        assert "{}x{}".format(*imread(io.BytesIO(site[each["src"]])).shape) == each["sizes"]
    assert b'rel="apple-touch-icon" href="../icons/180.png"' in site["games/é #1.html"]
    assert "icons/180.png" in json.loads(site["files.json"])["files"]


def test_a_real_site_is_fetched_once_and_then_needs_no_server(
    static_site, browser, browser_path, tmp_path
):
    host = Host(static_site.folder)
    # A private window, as the other tests use, will not cache a file as large as Python.
    with browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=browser_path, args=BROWSER_FLAGS
    ) as context:
        page = context.new_page()
        try:
            visit(page, f"{host.url}games/top-that.html")
        finally:
            host.stop()
        runtime = [path for path in host.asked if "/runtime/" in path]
        assert len(runtime) > 2
        assert sorted(runtime) == sorted(set(runtime))
        assert context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

        page.goto(f"{host.url}lessons/probability-1-outcomes.html?utm_source=mail")
        expect(page.locator("body")).to_have_attribute("data-python", "ready")
        expect(page.locator(".cl-handing-in .cl-checklist li").first).to_be_attached()
        expect(page.locator(".cl-first-look")).to_have_count(0)
