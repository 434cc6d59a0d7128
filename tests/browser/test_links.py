"""A lesson in a link, in the app."""

import json

from playwright.sync_api import expect

from tests.browser import links
from tests.browser.homework import press
from tests.results.linked import LESSON, Student
from tests.static.support import web_space


def test_a_strangers_link_does_no_harm(app, page, tmp_path):
    with web_space(tmp_path) as other:
        links.a_strangers_link_does_no_harm(app, page, other)


def test_back_and_forward_move_between_steps(app, page):
    links.start(page, links.link(app))
    press(page, "Next: Play")
    expect(page.get_by_text("Step 3 of 4")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Step 3 of 4")).to_be_visible()
    for move, step in ((page.go_back, 2), (page.go_back, 1), (page.go_forward, 2)):
        move()
        expect(page.get_by_text(f"Step {step} of 4")).to_be_visible()
    expect(page.get_by_label("Why is the second")).to_have_value("One has gone.")


def test_work_merges_between_devices_and_outlasts_other_links(app, page):
    page.goto(app.page_url("index.ipynb"))
    home, school = Student().answer(), Student()
    for label in ("No", "Play", "Between"):
        school.click(label)
    texts = [json.dumps(each.screen.keep()) for each in (school, home)]
    both = Student()
    both.screen.restore(json.loads(page.evaluate("t => cardlabMerge.screen(...t)", texts)))
    both.look()
    assert both.find("Without putting back")
    assert "✓ Right." in both.text("cl-whole-step")
    both.click("Play")
    assert "Moves so far (1)" in both.text("cl-whole-step")

    page.get_by_role("link", name="Play a game").click()
    pages = page.evaluate("""() => {
        const others = Array.from({ length: 40 }, (_, n) => `play.ipynb?deal=${n}`);
        for (const [at, path] of ["open.ipynb?lesson=1", ...others].entries()) {
            history.replaceState(null, "", path);
            cardlabWork.set("screen a", "work", at);
        }
        return cardlabWork.site.pages().map(({ page }) => page);
    }""")
    assert len(pages) < 40
    assert "open.ipynb?lesson=1" in pages


def test_two_tabs_share_the_work_and_a_mended_file_can_take_it(app, page):
    links.start(page, links.link(app))
    second = page.context.new_page()
    second.goto(links.link(app))
    second.get_by_label("Why is the second").fill("One has gone. So fewer are left.")
    expect(page.get_by_label("Why is the second")).to_have_value("One has gone. So fewer are left.")

    second.goto(app.page_url("open.ipynb"))
    mended = LESSON.replace("Read", "Look").encode("cp1252")
    file = {"name": "mended.md", "mimeType": "text/plain", "buffer": mended}
    second.get_by_label("Drop a lesson’s file").set_input_files(file)
    press(second, "Copy my answers")
    expect(second.get_by_label("Without putting back (done)")).to_be_visible()
    second.reload()
    expect(second.get_by_label("Without putting back (done)")).to_be_visible()
