"""Shared links, games that outlast their kernel, and the site around the pages."""

import pytest
from playwright.sync_api import expect

import cardlab as cl
from tests.browser.tables import ENABLED, moving_on, my_turn
from tests.cli.servers import Server, app_on, wait_for, write_notebook

LINK = "play.ipynb?game=triads&deal=7"


def play_a_card(page):
    table = page.locator(".cl-host:has([data-work-id^=play])")
    my_turn(table)
    moving_on(table, lambda: table.locator(ENABLED).first.click(position={"x": 10, "y": 20}))
    my_turn(table)
    return page.locator(".cl-log").text_content()


def test_a_linked_game_outlasts_its_kernel_and_another_tab(page, app, axe):
    others = app.kernels()
    page.goto(app.page_url(LINK))
    expect(page.get_by_role("heading", level=1)).to_have_text(cl.game("triads").title)
    (kernel,) = app.kernels() - others
    page.get_by_text("Share", exact=True).click()
    expect(page.get_by_label("Link")).to_have_value(app.page_url(LINK))
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    axe(page)
    log = play_a_card(page)

    second = page.context.new_page()
    second.goto(app.page_url(LINK))
    expect(second.get_by_role("heading", level=1)).to_be_visible()
    expect(second.locator(".cl-log")).to_have_text(log)

    kernel.kill()

    def noticed():
        page.evaluate("dispatchEvent(new Event('online'))")  # sooner than its next check
        return page.get_by_role("alertdialog").is_visible()

    wait_for(noticed, "the page to notice")
    expect(page.get_by_role("alertdialog")).to_contain_text("Your work is kept")
    axe(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Resume").click()
    expect(page.locator(".cl-log")).to_have_text(log)
    assert play_a_card(page) != log


def test_a_link_gives_its_deal_again_and_a_reload_keeps_the_new_game(page, app):
    corner = page.locator(".cl-corners > :last-child")
    page.goto(app.page_url(LINK))
    expect(corner).to_have_text("Deal 7")
    page.get_by_role("button", name="New game").click()
    expect(corner).not_to_have_text("Deal 7")
    dealt = corner.text_content()
    page.reload()
    expect(corner).to_have_text(dealt)
    page.goto(app.page_url(LINK))
    expect(corner).to_have_text("Deal 7")


@pytest.mark.full
def test_an_idle_page_frees_its_kernel_and_resumes(page, app):
    others = app.kernels()
    page.clock.install()
    page.goto(app.page_url("games/cubic-battle.ipynb#play"))
    table = page.locator("[data-work-id^=play]")
    table.locator(ENABLED).first.click(position={"x": 10, "y": 20})
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    deal = table.locator(".cl-corners > :last-child").text_content()
    (kernel,) = app.kernels() - others
    page.clock.fast_forward("31:00")
    expect(page.get_by_text("Nobody used it")).to_be_visible()
    wait_for(lambda: not kernel.is_running(), "the idle page's kernel to end")
    with page.expect_navigation():
        page.get_by_role("button", name="Resume").click()
    expect(table).to_contain_text(deal)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()


def test_another_site_can_embed_a_game(page, app, scratch_app):
    others = app.kernels()
    page.goto(scratch_app.page_url("course.ipynb").replace("127.0.0.1", "localhost"))
    page.set_content(f'<iframe src="{app.page_url(LINK)}&embed" width=900 height=860></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("Deal 7", exact=True)).to_be_visible()
    expect(frame.locator(".cl-site-header")).to_be_hidden()
    (kernel,) = app.kernels() - others
    page.goto("about:blank")
    wait_for(lambda: not kernel.is_running(), "the embedded page's kernel to end")


@pytest.mark.full
def test_jupyters_own_server_has_the_navigation_and_links(page, lab):
    page.goto(f"{lab.page_url(LINK)}&token={lab.token}")
    expect(page.get_by_text("Deal 7", exact=True)).to_be_visible()
    with page.expect_response("**/api/kernels/*no_track_activity=1") as check:
        page.evaluate("dispatchEvent(new Event('online'))")
    assert check.value.status == 200
    page.get_by_role("navigation").get_by_role("link", name="Lessons").click()
    expect(page.get_by_role("heading", name="Lessons in probability")).to_be_in_viewport()


@pytest.mark.full
def test_the_server_frees_an_idle_page_that_is_still_connected(page, tmp_path):
    write_notebook(tmp_path / "index.ipynb")
    with Server(app_on(tmp_path, ABANDONED_SECONDS=40, IDLE_SECONDS=15), tmp_path) as app:
        with page.expect_websocket():
            page.goto(app.address)
        wait_for(lambda: not app.kernels(), "the kernel to be freed")
        expect(page.get_by_text("It lost its place")).to_be_visible()
