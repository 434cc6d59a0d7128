"""The release's addresses, which people have linked to, still lead to their pages."""

import re

from playwright.sync_api import expect

from tests.cli.servers import ANY_PORT, CARDLAB, Server, fetch
from tests.released.promises import released


def test_every_notebook_keeps_its_path(tmp_path):
    # The app serves the notebooks that `lab` copies, and opening each would take a kernel.
    with Server([*CARDLAB, "lab", "mine", *ANY_PORT], tmp_path):
        lost = [path for path in released("notebooks") if not (tmp_path / "mine" / path).is_file()]
    assert lost == []


def test_the_apps_address_leads_home(page, app):
    page.goto(app.url)
    expect(page).to_have_url(app.page_url("index.ipynb"))
    for place in ("games", "lessons"):
        expect(page.locator(f"#{place}")).to_be_attached()


def test_a_link_chooses_the_game_its_options_and_the_deal(page, app):
    link = app.page_url("play.ipynb?game=top-that&order=number,suit,kingdom&deal=7")
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("Top That")
    expect(page.get_by_role("banner")).to_be_visible()
    page.get_by_text("Share", exact=True).click()
    expect(page.get_by_label("Link")).to_have_value(link)


def test_embed_hides_the_header(page, app):
    page.goto(app.page_url("play.ipynb?game=triads&deal=7&embed"))
    expect(page.get_by_text("Deal 7", exact=True)).to_be_visible()
    expect(page.get_by_role("banner")).to_be_hidden()


def test_a_class_keeps_its_pages(page, tmp_path):
    command = [*CARDLAB, "class", "--host", "127.0.0.1", *ANY_PORT]
    with Server(command, tmp_path, {"CARDLAB_DATA": str(tmp_path)}) as room:
        code = re.search(r"type the code (\w+)", room.output)[1]
        assert fetch(room.url)
        assert room.address.startswith(f"{room.url}/teacher#")
        with page.expect_websocket(lambda socket: socket.url.endswith("/socket")):
            page.goto(room.address)
        expect(page.get_by_role("link", name="projector")).to_be_visible()
        page.goto(f"{room.url}/projector")
        expect(page.get_by_text(code)).to_be_visible()
        page.goto(f"{room.url}/?code={code}")
        page.get_by_label("nickname").fill("Zoë")
        page.get_by_role("button", name="Join", exact=True).click()
        page.goto(room.address)
        expect(page.get_by_role("rowheader", name="Zoë")).to_be_visible()
        page.goto("about:blank")
