import re

from playwright.sync_api import expect

QUESTIONS = r"""
import cardlab as cl
dot = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
first, second = cl.random_cards({"red": 5, "blue": 3}, 2)
mine = cl.Problem(f"**Two** of $n$ are taken. ![A bag]({dot})", parts={
    "a": cl.Problem("Both red?", cl.Formula("6/n × 5/(n − 1)"), marks=6),
    "b": cl.Problem("Which?", r"$\frac12$", choices=[r"$\frac12$", r"$\frac13$"]),
    "c": cl.Problem("Complete it.", cl.tree(first, second), marks=4),
})
"""


def test_maths_is_drawn_and_each_question_prints_whole(new_page, open_code, axe):
    page, paper = new_page(viewport={"width": 360, "height": 800}), new_page()
    page.add_init_script(
        "window.print = () => { top.printed = document.documentElement.outerHTML }"
    )
    open_code(page, f"{QUESTIONS}cl.exercises(mine)", "cl.worksheet([mine] * 3, test=True)")
    page.get_by_label("Your answer").fill("30/(n(n-1))")
    top, bottom = (page.locator(".cl-reading mfrac > mrow").nth(at).bounding_box() for at in (0, 1))
    assert top["y"] + top["height"] <= bottom["y"]
    page.get_by_label("Your answer").press("Enter")
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    expect(page.get_by_role("button", name="1/3")).to_be_visible()
    assert page.get_by_alt_text("A bag").first.evaluate("picture => picture.naturalWidth") == 1
    axe(page, ".cl-screen")

    page.get_by_role("button", name="Print all the papers").click()
    paper.set_content(page.evaluate("window.printed"))
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "0.75in")
    for size in ("A4", "Letter"):  # each question fills over half a page
        assert len(re.findall(rb"/Type /Page\b", paper.pdf(format=size, margin=margin))) == 6

    page.get_by_text("Show the mark schemes").click()
    for sheet in (".cl-test + .cl-test", ".cl-schemes"):  # for the browser's own Print
        expect(page.locator(sheet)).to_have_css("break-before", "page")
