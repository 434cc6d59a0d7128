"""The folder that `cardlab publish --static` writes."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from cardlab.files.zips import unzipped
from cardlab.lessons.contents import TEACHERS_PAGES
from cardlab.publish.links import hosts_asked, links_in
from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch, page_or_error
from tests.static import support

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
v4 = nbformat.v4


def record_of(folder):
    return json.loads((folder / "cardlab-site.json").read_bytes())["static"]


def test_every_link_is_relative_and_leads_to_a_file(static_site):
    pages = sorted(static_site.folder.rglob("*.html"))
    assert {each.stem for each in pages} == {
        *("404", "index", "open", "play", "practise", *TEACHERS_PAGES),
        *("top-that", "triads", "probability-1-outcomes"),
    }
    for each in pages:
        html = each.read_text(encoding="utf-8")
        assert hosts_asked(html) == []
        for link, _ in links_in(html):
            assert not link.startswith("/")
            assert (each.parent / link).exists(), (each, link)
    assert not list(static_site.folder.rglob("_*"))


def test_requests_to_other_hosts_are_named_but_links_are_not():
    html = '<a href="https://a.test"><img src="//b.test/x"></a><p style="x:url(http://c.test/y)">'
    assert hosts_asked(html) == ["b.test", "c.test"]


def test_a_teachers_notebook_runs_in_the_browser_around_its_frozen_cells(tmp_path, page):
    (tmp_path / "rolls.txt").write_text("4 5 6")
    (tmp_path / "kit.py").write_text("def total():\n    return open('rolls.txt').read()")
    (tmp_path / "notes.pdf").write_text("%PDF")
    shutil.copy(HERE.parent / "publish/red.png", tmp_path)
    cells = [
        v4.new_markdown_cell("# Dice\n\n![red](red.png) [Notes](notes.pdf)"),
        v4.new_markdown_cell("The answer is six.", metadata={"tags": ["remove-cell"]}),
        v4.new_code_cell("import kit, segno\nfrom ipywidgets import IntSlider"),
        v4.new_code_cell("IntSlider(3, description='Rolls')"),
        v4.new_code_cell("print('un' + 'seen')", metadata={"tags": ["remove-output"]}),
        v4.new_code_cell(
            "from IPython.display import Markdown, display\n"
            "display(Markdown(f'**{kit.total()} {segno.make(1).designator}**'))"
        ),
    ]
    nbformat.write(v4.new_notebook(cells=cells), tmp_path / "dice.ipynb")
    options = ("--notebooks", tmp_path / "dice.ipynb", "--show-code")
    said = support.publish(tmp_path / "web/site", *options)
    assert "In dice.ipynb, cell 4 cannot run in a browser, as it needs ipywidgets" in said
    with support.web_space(tmp_path / "web") as url:
        page.goto(f"{url}site/")
        page.get_by_role("link", name="Dice").click()
        expect(page.locator("strong")).to_have_text("4 5 6 M1")
        expect(page.locator("body")).to_have_attribute("data-python", "ready")
        assert page.request.get(page.get_by_text("Notes").evaluate("a => a.href")).text() == "%PDF"
        expect(page.get_by_text("Rolls: 3")).to_be_visible()
        expect(page.locator(".cl-site-frozen")).to_have_count(1)
        expect(page.locator(".cl-site-code")).to_have_count(4)
        assert page.get_by_alt_text("red").evaluate("picture => picture.naturalWidth")
        assert not re.search("The answer is six|unseen", page.content())


def test_the_home_page_carries_on_and_keeps_two_sites_apart(static_site, tmp_path, page):
    for name in ("one", "two"):
        shutil.copytree(static_site.folder, tmp_path / name)
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    with support.web_space(tmp_path) as url:
        page.goto(f"{url}one/games/triads.html")
        page.get_by_role("link", name="Rules", exact=True).click()
        assert any(
            " games/triads.ipynb " in key for key in page.evaluate("Object.keys(localStorage)")
        )
        page.goto(f"{url}two/")
        expect(page.get_by_text("Worked on another device?")).to_be_visible()
        page.goto(f"{url}one/")
        expect(page.get_by_role("link", name="Triads")).to_contain_text("Started")
        carry_on = page.get_by_role("link", name="Carry on")
        expect(carry_on).to_have_attribute("href", "/one/games/triads.html")
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Start afresh").click()
        expect(carry_on).to_have_count(0)


def test_publishing_again_keeps_the_id_and_nothing_that_was_taken_out(static_site, tmp_path):
    site = shutil.copytree(static_site.folder, tmp_path / "site")
    (site / "CNAME").write_text("mine")
    before = record_of(site)
    assert "games/top-that.ipynb" in unzipped(
        (site / before["folders"][0] / "site.zip").read_bytes()
    )
    for _ in range(2):
        assert main(["publish", str(site), "--scorm", "--title", "New", "--games", "triads"]) == 0
        after = record_of(site)
        assert after["id"] == before["id"]
        assert after["earlier"] == before["folders"][:1] != after["folders"][:1]
        assert (site / after["earlier"][0] / "rest.zip").is_file()  # an open page may ask for it
        [data] = site.glob("app/*/site.zip")
        assert "games/top-that.ipynb" not in unzipped(data.read_bytes())
    assert not (site / before["folders"][0] / "page.js").exists()

    # As if an older cardlab had written the same site.
    record, old = site / "cardlab-site.json", "app/0123456789ab"
    record.write_text(record.read_text().replace(after["folders"][0], old))
    (site / after["folders"][0]).rename(site / old)
    assert main(["publish", str(site), "--scorm", "--title", "New", "--games", "triads"]) == 0
    assert record_of(site)["earlier"] == [old]
    assert (site / old / "page.js").is_file()
    assert old not in (site / "files.json").read_text()
    assert (site / "CNAME").is_file()
    assert not (site / "marks.html").exists()
    assert not (site / "lessons").exists()
    with zipfile.ZipFile(site / "scorm.zip") as package:
        assert {"imsmanifest.xml", "games/triads.html"} <= set(package.namelist())


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        (("", ""), [], "holds a static site"),
        (('"static"', '"other"'), ["--static"], "holds a site for Voila"),
        (('"version": 1', '"version": 2'), ["--static"], "A newer cardlab wrote"),
        (('"earlier": []', '"earlier": 1'), ["--static"], "is damaged"),
        (("", ""), ["--static", "--packages", "pandas"], "cannot carry pandas"),
    ],
)
def test_a_folder_of_another_kind_is_refused(tmp_path, capsys, change, options, said):
    record = (HERE / "site-record-version-1.json").read_text().replace(*change)
    (tmp_path / "cardlab-site.json").write_text(record)
    assert main(["publish", str(tmp_path), *options]) == 1
    assert said in capsys.readouterr().err
    assert [each.name for each in tmp_path.iterdir()] == ["cardlab-site.json"]


def test_serve_hands_out_a_static_folder(static_site, tmp_path, page):
    command = [*CARDLAB, "serve", str(static_site.folder), "--base-url", "cards", *ANY_PORT]
    with Server(command, tmp_path) as server:
        assert "<h1" in fetch(f"{server.url}/cards/games/triads.html")
        assert "There is no such page" in page_or_error(f"{server.url}/cards/.nojekyll")
        page.goto(f"{server.url}/cards/games/old/nothing.html")
        home = page.get_by_role("link", name="Go to the home page")
        expect(home).to_have_attribute("href", f"{server.url}/cards/index.html")


def test_a_page_whose_files_have_gone_fetches_itself_afresh(static_site, page):
    html = (static_site.folder / "index.html").read_text(encoding="utf-8")
    old = re.sub(r"app/\w+/", "app/000000000000/", html)
    page.route(static_site.url, lambda r: r.fulfill(body=old, content_type="text/html"), times=1)
    page.goto(static_site.url, wait_until="commit")
    expect(page.get_by_role("button", name="Load my work")).to_be_visible()
