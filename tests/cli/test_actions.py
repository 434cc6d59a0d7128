"""The desk's class and build, as the app's server runs them, and who may ask for them."""

import io
import os
import re
import socket
import sys
import tempfile
import zipfile
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from tornado.web import Application, HTTPError, RequestHandler

import cardlab as cl
from cardlab.cli import _class, _jobs
from cardlab.cli._actions import Actions
from cardlab.hosts.voila.desk import TOKEN_HEADER, ActionsHandler, hand_over_token
from cardlab.results.class_file import check_unused, class_names, path_of
from tests.cli.desk import LESSON
from tests.cli.servers import Server, fetch, wait_for

CLASS = {"do": "start", "job": "class", "name": "Year 9", "trial": True, "lessons": []}
SITE = {"do": "start", "job": "site", "title": "Chance", "scorm": False, "desk": False}
SITE |= {"pages": ["games/top-that"], "lessons": []}
TAB = {"Sec-Fetch-Dest": "document", "Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def actions(tmp_path, monkeypatch):
    """It must leave no temporary file."""
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setenv("CARDLAB_DATA", str(tmp_path / "kept"))
    with closing(Actions()) as made:
        yield made
    assert [*scratch.iterdir()] == []


def once(actions, job, key):
    """The job's status, once it has that key or has ended."""
    return wait_for(lambda: {key, "size"} & {*(now := actions({})[job])} and now, key)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0


def handler(kind, headers, actions=dict):
    settings = {"cardlab_actions": actions, "cardlab_token": "secret", "cardlab_port": 1}
    line = SimpleNamespace(set_close_callback=lambda _: None)
    request = SimpleNamespace(headers=dict(headers), body=b'{"a": 1}', connection=line)
    return kind(Application(**settings), request)


@pytest.mark.parametrize(
    ("headers", "is_desk", "actions", "given"),
    [
        (TAB, True, dict, "1 secret"),
        (TAB | {"Sec-Fetch-Site": "none"}, True, dict, "1 secret"),
        (TAB, False, dict, ""),
        (TAB, True, None, ""),
        (TAB | {"Sec-Fetch-Dest": "empty"}, True, dict, ""),
        (TAB | {"Sec-Fetch-Dest": "iframe"}, True, dict, ""),
        (TAB | {"Sec-Fetch-Site": "same-site"}, True, dict, ""),
        (TAB | {"Sec-Fetch-Site": "cross-site"}, True, dict, ""),
        ({TOKEN_HEADER: "80 forged"}, False, None, ""),
    ],
)
def test_only_the_desk_in_a_tab_of_its_own_has_the_token(headers, is_desk, actions, given):
    hand_over_token(page := handler(RequestHandler, headers, actions), is_desk)
    assert page.request.headers[TOKEN_HEADER] == given


def test_only_a_kernel_with_the_token_is_answered():
    asked, right = [], {TOKEN_HEADER: "secret"}

    def note(what):
        return asked.append(what) or {}

    wrong = [{}, {TOKEN_HEADER: "sécret"}, right | {"Origin": "http://127.0.0.1:1"}]
    for headers, actions in [*((each, note) for each in wrong), (right, None)]:
        with pytest.raises(HTTPError, match="403"):
            handler(ActionsHandler, headers, actions).post()
    handler(ActionsHandler, right, note).post()
    assert asked == [{"a": 1}]


def test_elsewhere_it_says_how_to_get_there():
    from cardlab.api._class_and_site import ClassAndSite

    assert "class_and_site" in cl.__all__
    said = ClassAndSite().draw()._repr_html_()
    assert "start cardlab on your own computer" in said
    assert "<form" not in said


def test_a_class_is_for_the_network_unless_it_is_a_trial(monkeypatch):
    hosts = []
    monkeypatch.setattr(_jobs, "listen", lambda *_, host, usual: hosts.append(host) or io.BytesIO())
    monkeypatch.setattr(_class, "run_class", lambda *_: None)
    for trial in (False, True):
        _jobs.teach(_jobs.Job(SimpleNamespace(recv=(CLASS | {"trial": trial}).copy)))
    assert hosts == ["0.0.0.0", "127.0.0.1"]


def test_a_lessons_title_cannot_choose_its_path(tmp_path):
    order = {"lessons": [LESSON.replace("Two counters", f"../../{n}:CON") for n in ("a", "/a")]}
    files = {*_jobs.Job(SimpleNamespace(recv=order.copy)).lessons_in(tmp_path)}
    assert [(file.parents[1], file.name) for file in files] == [(tmp_path, "my-a-con.md")] * 2


@pytest.mark.slow
def test_a_class_starts_once_and_stops(actions):
    actions(CLASS | {"name": "--delete x"})
    actions(CLASS)
    running = once(actions, "class", "code")
    assert class_names() == [running["name"]] == ["--delete x"]
    assert "<html" in fetch(running["local"])
    with closing(Actions()) as other:
        other(CLASS | {"name": "--delete x"})
        assert "is open already" in once(other, "class", "size")["refused"]
    actions({"do": "stop", "job": "class"})
    assert "refused" not in once(actions, "class", "size")
    assert not is_listening(running["local"])
    assert actions._jobs["class"]._process.exitcode == 0


@pytest.mark.slow
def test_a_class_stops_when_its_cardlab_is_killed(actions, tmp_path):
    script = (
        "import time; from cardlab.cli._actions import Actions\n"
        f"actions = Actions(); actions({CLASS!r})\n"
        "while 'local' not in (job := actions({})['class']): time.sleep(0.1)\n"
        "print('It is running at', job['local'], flush=True); time.sleep(60)"
    )
    server = Server([sys.executable, "-c", script], tmp_path, {"TMPDIR": tempfile.tempdir})
    server.crash()
    wait_for(lambda: not os.listdir(tempfile.tempdir), "the class to tidy up")  # noqa: PTH208
    assert not is_listening(server.url)
    check_unused(path_of("Year 9"))
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_a_build_is_cancelled_or_refused_and_leaves_nothing(actions, monkeypatch, tmp_path):
    actions(SITE | {"pages": ["games/top-that", "lessons/probability-1-outcomes"]})
    assert 0 < once(actions, "site", "share")["share"] < 1
    actions({"do": "stop", "job": "site"})
    assert once(actions, "site", "size").keys().isdisjoint({"refused", "notes"})
    assert actions._jobs["site"]._process.exitcode == 0
    assert actions({"do": "download", "job": "site"}) == b""
    monkeypatch.setenv("CARDLAB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("npm_config_offline", "true")
    actions(SITE | {"pages": []})
    assert re.search("computer is online|needs Node", once(actions, "site", "size")["refused"])


@pytest.mark.slow
def test_a_scorm_zip_has_only_what_was_chosen(actions):
    actions(SITE | {"scorm": True, "pages": ["cube-deck", "worksheets", "../../README"]})
    assert "refused" not in once(actions, "site", "size")
    names = zipfile.ZipFile(io.BytesIO(actions({"do": "download", "job": "site"}))).namelist()
    assert "imsmanifest.xml" in names
    pages = {name for name in names if name.endswith(".html")}
    assert pages == {"404.html", "cube-deck.html", "index.html", "open.html", "school.html"}
    home = zipfile.ZipFile(io.BytesIO(actions({"do": "download", "job": "site"}))).read(
        "index.html"
    )
    assert b'data-folder="desk"' in home  # which work is kept under, whatever the title
