"""A published folder, played in each place that it can be put."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.support import turn_to
from tests.browser.tables import ENABLED
from tests.cli import hub
from tests.cli.servers import ANY_PORT, CARDLAB, PATIENCE, Server, fetch, wait_for, write_notebook

ROOT = Path(__file__).parents[2]
GAME = "own/duel/duel.ipynb"
DUEL = "import cardlab as cl\ncl.play('cubic-battle', seed=int(open('deal.txt').read()), pace=0)"


def needs(program, advice):
    return pytest.mark.skipif(not shutil.which(program), reason=f"Install {advice}.")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "deal.txt").write_text("3")
    shutil.copy(ROOT / "cardlab/cli/icon.svg", folder / "two cards.svg")
    write_notebook(folder / "Duel.ipynb", DUEL, heading="Our duel\n![Two cards](two%20cards.svg)")
    choices = ["--games", "1", "--pages", "orders", "--notebooks", "Duel.ipynb"]
    command = [*CARDLAB, "publish", "site", "--title", "Year 9: <odds> & *ends*", *choices]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "site"


def play_a_game(page):
    """Play Cubic Battle to its end, at the page's table and not in its walk-through."""
    table = turn_to(page.locator(".cl-screen:has(.cl-setup)"))
    while True:
        expect(table).to_be_visible()
        expect(table.locator('[data-on~="timer"]')).to_have_count(0)
        if table.locator(".cl-verdict").count():
            break
        turn = table.get_attribute("data-turn")
        table.locator(ENABLED).first.click(position={"x": 10, "y": 20})
        expect(table).not_to_have_attribute("data-turn", turn)
    expect(table.locator(".cl-log li")).to_have_count(14)


def play_from_the_home_page(page):
    page.get_by_role("main").get_by_role("link", name="Our duel").click()
    expect(page.get_by_role("img", name="Two cards")).not_to_have_js_property("naturalWidth", 0)
    play_a_game(page)


def test_a_published_site_lists_its_own_pages_and_plays(site, page, axe, tmp_path):
    with Server([*CARDLAB, "serve", site, *ANY_PORT, "--base-url", "year9"], tmp_path) as server:
        assert server.address == f"{server.url}/year9/"
        page.goto(server.address)
        expect(page.get_by_role("heading", level=1)).to_contain_text("Year 9: <odds> & *ends*")
        expect(page.get_by_role("main").get_by_role("link")).to_have_text(
            ["Our duel", re.compile("Cubic Battle"), "Who beats whom"]
        )
        axe(page)
        play_from_the_home_page(page)
        page.goto("about:blank")


@pytest.mark.full
@needs("nginx", "nginx")
def test_under_a_prefix_behind_nginx(site, page, tmp_path):
    options = ["--behind-proxy", "--base-url", "/cards/", "--spare-kernels", "0"]
    with Server([*CARDLAB, "serve", site, *ANY_PORT, *options], tmp_path) as server:
        (port,) = hub.free_ports(1)
        shipped = (ROOT / "deploy/nginx.conf").read_text().replace(":8866", f":{server.port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} "
            f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{port};\n{shipped} }} }}"
        )

        def listening():
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
            try:
                wait_for(listening, "nginx")
                asked = []
                page.on("request", lambda request: asked.append(request.url))
                page.goto(f"http://localhost:{port}/cards")
                play_from_the_home_page(page)
                page.goto("about:blank")
                wait_for(lambda: not server.kernels(), "the kernels to be freed")
            finally:
                nginx.terminate()
    web = [url for url in asked if url.startswith("http")]
    assert all(url.startswith(f"http://localhost:{port}/cards") for url in web)


@pytest.mark.full
@pytest.mark.skipif(not hub.installed(), reason=hub.MISSING)
def test_two_students_on_jupyterhub(site, new_page, tmp_path):
    with hub.running_hub(tmp_path, ["student1", "student2"], str(site)) as school:
        first, second, stranger = new_page(), new_page(), new_page()
        school.sign_in(first, "student1", f"voila/render/{GAME}")
        school.sign_in(second, "student2", "lab")
        with second.expect_popup() as opened:
            second.locator(".jp-LauncherCard", has_text="cardlab").click()
        play_a_game(first)
        play_from_the_home_page(opened.value)
        assert f"/user/student1/voila/render/{GAME}" in first.url
        assert f"/user/student2/voila/render/{GAME}" in opened.value.url
        expect(first.locator("body.cl-site")).to_be_visible()

        school.sign_in(stranger, "student3", "lab")
        expect(stranger.get_by_text("Invalid username or password")).to_be_visible()
        for page in (first, second, opened.value):
            page.goto("about:blank")
        assert first.goto(f"{school.url}/user/student2/lab").status in (403, 404)
    for name in ("student1", "student2"):
        nbformat.read(tmp_path / name / "cardlab-notebooks" / GAME, as_version=4)


def play_as_on_binder(repository, python_folder, page, home, notebook):
    """Start Jupyter through binder/start, as Binder does, and play a game."""
    (port,) = hub.free_ports(1)
    options = ["--no-browser", "--allow-root", f"--port={port}", "--IdentityProvider.token=test"]
    command = [
        repository / "binder/start",
        "jupyter-lab",
        "--ServerApp.base_url=/binder/",
        *options,
    ]
    path = f"{python_folder}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "HOME": str(home)}
    url = f"http://127.0.0.1:{port}/binder"

    def lab():
        with suppress(OSError):
            return fetch(f"{url}/lab?token=test")

    with subprocess.Popen(command, cwd=repository, env=env) as jupyter:
        try:
            assert "JupyterLab" in wait_for(lab, "JupyterLab")
            page.goto(f"{url}/voila/render/{notebook}?token=test")
            expect(page.locator("body.cl-site")).to_be_visible()
            play_a_game(page)
            server = psutil.Process(jupyter.pid)
            memory = sum(each.memory_info().rss for each in (server, *server.children()))
            print(f"The server and its kernel hold {memory / 1e6:.0f} MB.")
            assert memory < 1e9  # the least that Binder gives
            page.goto("about:blank")
        finally:
            jupyter.terminate()
            jupyter.wait(PATIENCE)


@pytest.mark.full
@needs("micromamba", "micromamba")
def test_the_conda_environment_of_a_published_folder(site, page, tmp_path):
    prefix = tmp_path / "conda"
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", prefix]
    subprocess.run([*create, "--file", site / "binder/environment.yml"], check=True)
    play_as_on_binder(site, prefix / "bin", page, tmp_path, GAME)
    shutil.rmtree(prefix)  # it is large, and pytest keeps its last few temporary folders


@pytest.mark.full
def test_the_binder_of_this_repository(page, tmp_path):
    page.emulate_media(reduced_motion="reduce")
    play_as_on_binder(ROOT, Path(sys.executable).parent, page, tmp_path, "games/cubic-battle.ipynb")


@pytest.mark.full
@needs("repo2docker", "jupyter-repo2docker with pip")
@pytest.mark.parametrize("published", [True, False], ids=["published", "repository"])
def test_repo2docker_plans_a_conda_build(published, site):
    command = ["repo2docker", "--no-build", "--user-id=1000", "--user-name=jovyan"]
    folder = site if published else ROOT
    plan = subprocess.check_output([*command, folder], text=True, stderr=subprocess.STDOUT)
    assert "Building conda environment for python=3.12" in plan
    assert "binder/start" in plan
    # The environment installs cardlab from the repository, which must be copied in first.
    assert plan.index("src/ ${REPO_DIR}") < plan.index('--file "binder/environment.yml"')
