"""What a visitor is sent: tagged cells, failures, wrong addresses and the teacher's pages."""

import re
import shutil
import urllib.request
from urllib.error import HTTPError

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.cli.servers import (
    ANY_PORT,
    CARDLAB,
    Server,
    app_on,
    fetch,
    page_or_error,
    wait_for,
    write_notebook,
)

pytestmark = pytest.mark.slow  # each starts a server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Server(app_on(folder), folder) as server:
        yield server


def shown(site, *cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), site.home / "page.ipynb")
    return page_or_error(site.page_url("page.ipynb"))


def tagged(source, *tags, kind=new_code_cell):
    return kind(source, metadata={"tags": list(tags)})


@pytest.mark.parametrize("show_code", [False, True])
def test_tags_decide_what_is_sent(site, show_code):
    page = shown(
        site,
        tagged("# Secret heading", "remove-cell", kind=new_markdown_cell),
        tagged("secret = 1000; print(secret + 1)", "remove-cell", "show-code"),
        tagged("print(1000 + 2)", "remove_cell"),
        tagged("print(1000 + 3)", "remove-output"),
        tagged("print(secret + 4)", "remove-input", "show-code"),
        tagged("print(1000 + 5)", "show-code"),
        tagged("print(1000 + 6)"),
        tagged("secret / 0", "remove-cell"),
        cardlab={"show_code": show_code},
    )
    assert "secret" not in page.lower()
    assert re.findall(r"<pre>(100\d)<", page) == ["1004", "1005", "1006"]
    assert re.findall(r"print\(1000 \+ (\d)", page) == (["3", "5", "6"] if show_code else ["5"])
    assert "A hidden cell failed. ZeroDivisionError" in page


def test_a_lost_picture_does_not_fail_its_page(site):
    assert 'alt="a die"' in shown(site, new_markdown_cell("![a die](attachment:lost.png)"))


def test_a_page_that_cannot_be_drawn_ends_with_the_cause_and_frees_its_kernel(tmp_path):
    *python, script = app_on(tmp_path)
    broken = "from cardlab.hosts.voila import page; page.lesson_html = None; "
    with Server([*python, broken + script], tmp_path) as site:
        page = shown(site, new_markdown_cell("Hello"))
        assert "This page could not be opened" in page
        assert re.search(r'class="cl-site-cause">TypeError', page)
        assert "Cannot show page.ipynb" in site.output
        wait_for(lambda: not site.kernels(), "the kernel to end")


def test_a_notebook_that_fails_before_anything_is_sent_names_the_cause(site):
    (site.home / "torn.ipynb").write_text('{"cells": [')
    assert "Unreadable Notebook" in page_or_error(site.page_url("torn.ipynb"))


@pytest.mark.parametrize(
    "path", ["games", "voila/render/triads", "voila/render/a.ipynb", "voila/files/a.png"]
)
def test_a_wrong_address_leads_home(site, path):
    with pytest.raises(HTTPError, match="404") as refusal:
        fetch(f"{site.url}/{path}")
    page = refusal.value.read().decode()
    assert "There is no such page" in page
    assert 'href="/voila/render/index.ipynb"' in page


def test_the_answer_keys_are_behind_the_teachers_link(tmp_path):
    command = [*CARDLAB, "serve", *ANY_PORT, "--base-url=/cards/", "--spare-kernels=1"]
    with Server(command, tmp_path) as app:
        link = re.search(r"http\S+teacher\?key=\S+", app.output)[0]
        pages = f"{app.address}voila/render"
        for address in (
            f"{pages}/worksheets.ipynb",
            f"{pages}/bank.ipynb",
            f"{pages}/pool.ipynb",
            f"{pages}//games/../worksheets.ipynb",
            f"{app.address}teacher",
            f"{link}%C3%A9",
        ):
            assert "This page is for the teacher" in page_or_error(address)
        home = fetch(app.address)
        assert "These pages open from the teacher" in home
        assert "worksheets.ipynb" not in home

        cookies = urllib.request.HTTPCookieProcessor()
        teacher = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)
        with teacher.open(link) as reply:
            assert "key" not in reply.url
            assert "worksheets.ipynb" in reply.read().decode()
        with teacher.open(f"{pages}/worksheets.ipynb") as reply:
            assert "ready to print" in reply.read().decode()


def test_answer_keys_that_were_published_are_open_and_it_says_so(tmp_path):
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "cardlab-site.json").write_text("{}")
    write_notebook(tmp_path / "notebooks/index.ipynb")
    write_notebook(tmp_path / "notebooks/worksheets.ipynb", heading="The keys")
    with Server([*CARDLAB, "serve", ".", *ANY_PORT, "--spare-kernels=0"], tmp_path) as app:
        assert "Every visitor can open “Worksheets and answer keys”" in app.output
        assert "The keys" in fetch(app.page_url("worksheets.ipynb"))


def test_a_jupyter_server_draws_the_same_lesson(site, tmp_path):
    """As on Binder or a hub, where Voila is an extension."""
    cells = [
        new_markdown_cell("# **Two** dice\n\n## Sum\n\n$x^2$ ![](die.png)\n\n## Why"),
        new_code_cell("import cardlab as cl\nasked = cl.ask('Why?')"),
    ]
    alone = shown(site, *cells)
    with Server([*CARDLAB, "lab", "mine", *ANY_PORT], tmp_path) as lab:
        shutil.copy(site.home / "page.ipynb", tmp_path / "mine")
        within = fetch(f"{lab.page_url('page.ipynb')}?token={lab.token}")
    for page in (alone, within):
        assert re.findall(r'data-step="(.*?)"', page) == ["sum", "why", "hand-in"]
        assert all(each in page for each in ("<title>Two dice · ", "<math", 'src="die.png"'))
