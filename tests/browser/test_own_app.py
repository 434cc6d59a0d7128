"""Plain `cardlab` is the teacher's in the browser that it opens, and a visitor's in any other."""

import json
import os
import re
import sys

import pytest
from playwright.sync_api import expect

from cardlab.cli._serve import _own_key
from tests.cli.servers import CARDLAB, Server, wait_for

KERNEL = "JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId"
# Sends each message, and gives the kinds of reply up to the last one's.
TALK = """([kernel, code]) => new Promise(done => {
    const line = new WebSocket(`ws://${location.host}/api/kernels/${kernel}/channels`), heard = [];
    const send = (msg_type, content) => line.send(JSON.stringify({
        header: {msg_id: msg_type, msg_type, session: "s", version: "5.3"},
        parent_header: {}, metadata: {}, channel: "shell", content}));
    line.onerror = () => done("refused");
    line.onopen = () => { send("execute_request", {code}); send("comm_info_request", {}) };
    line.onmessage = ({data}) => {
        const {channel, header} = JSON.parse(data);
        if (channel === "shell") heard.push(header.msg_type);
        if (header.msg_type === "comm_info_reply") done(heard);
    };
})"""


def test_the_key_is_kept_privately_and_is_never_empty(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path))
    first, file = _own_key(), tmp_path / "teacher-key"
    assert _own_key() == first
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    for damaged in (b"", b"ab", b"\xff" * 32):
        file.write_bytes(damaged)
        assert first != _own_key() == file.read_text()
    monkeypatch.setenv("CARDLAB_DATA", str(file))  # where nothing can be written
    assert re.fullmatch(r"\w{32}", _own_key())


@pytest.mark.skipif(sys.platform == "win32", reason="Its stand-in for a browser is a shell script.")
def test_only_the_teachers_browser_has_the_teachers_pages(page, new_page, axe, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), "CARDLAB_DATA": str(tmp_path / "kept")}
    with Server([*CARDLAB, "--port", "0"], tmp_path, env) as app:
        page.goto(wait_for(lambda: opened.exists() and opened.read_text(), "the browser").strip())
        page.get_by_role("link", name="Teach a class").click()
        page.get_by_role("link", name="Keep a gradebook for the term").click()
        expect(page.locator(".cl-screen")).to_be_visible()
        teachers = page.evaluate(KERNEL)
        assert teachers not in json.dumps([each.cmdline() for each in app.kernels()])
        assert all(c["expires"] > 0 for c in page.context.cookies() if "teacher" in c["name"])

        visitor = new_page()
        for name in ("desk", "gradebook"):
            assert visitor.goto(app.page_url(f"{name}.ipynb")).status == 403
        expect(visitor.get_by_text("the window where cardlab is running")).to_be_visible()
        axe(visitor)
        visitor.goto(app.page_url("play.ipynb?game=top-that"))
        expect(visitor.locator(".cl-hand").first).to_be_visible()
        assert visitor.evaluate(TALK, [teachers, "1"]) == "refused"
        assert visitor.evaluate(TALK, [visitor.evaluate(KERNEL), "1"]) == ["comm_info_reply"]
        visitor.goto("about:blank")

    (deep := tmp_path / ("x" * 100)).mkdir()  # too long for socket files, so as on Windows
    env["TMPDIR"] = str(deep)
    with Server([*CARDLAB, "--no-browser", "--port", str(app.port)], tmp_path, env) as again:
        assert again.address == app.address
        page.evaluate("dispatchEvent(new Event('online'))")
        with page.expect_navigation() as reload:
            page.get_by_role("button", name="Resume").click()
        assert reload.value.status == 200
        expect(page.locator(".cl-screen")).to_be_visible()
        lines = json.loads(min(deep.glob("*/kernel-*.json"), key=os.path.getmtime).read_text())
        assert (lines["transport"], bool(lines["curve_publickey"])) == ("tcp", True)
        page.goto("about:blank")
