"""Diagrams are filled in on a phone, by keyboard."""

from playwright.sync_api import expect

from tests.browser.reading import unreadable

LESSON = """import cardlab as cl
picks = cl.random_cards({"red": 5, "yellow": 3, "strawberry": 4}, 2)
facts = {"tea": 25, "coffee": 23, "milk": 19, "tea and coffee": 10, "tea and milk": 8}
drinks = cl.events(facts | {"coffee and milk": 7, "tea and coffee and milk": 3}, total=50)
cl.exercises([cl.Problem("Fill them in.", parts={
    "a": cl.Problem("A tree.", cl.tree(*picks, noun="sweet"), blank="all"),
    "b": cl.Problem("A Venn diagram.", cl.venn(*drinks)),
    "c": cl.Problem("A table.", cl.joint(*drinks[:2])),
    "d": cl.Problem("A distribution.", cl.distribution(cl.roll(cl.COIN, 3).count("H"))),
})], id="diagrams")"""
SCROLLED = """() => [...document.querySelectorAll(".cl-part *:not(input, .cl-unseen)")]
    .filter(e => getComputedStyle(e).overflowX === "auto" && e.scrollWidth > e.clientWidth)
    .map(e => `${e.innerText.slice(0, 20)}: ${e.scrollWidth} in ${e.clientWidth}`)"""


def type_in_turn(page, *texts):
    for at, text in enumerate(texts, 1):
        page.keyboard.type(text)
        page.keyboard.press("Tab" if at < len(texts) else "Enter")


def test_on_a_phone(new_page, open_code, axe):
    page = new_page(viewport={"width": 360, "height": 740})
    open_code(page, LESSON)
    page.locator("[data-restored]").first.wait_for()
    page.get_by_label("Chance of red first", exact=True).focus()
    type_in_turn(page, "5/12", "1/4", "1/3", "5/12")
    expect(page.get_by_text("The first sweet is not put back")).to_be_visible()
    wrong = page.get_by_label("Chance of red second, after red first, marked wrong")
    expect(wrong).to_be_focused()
    expect(page.locator(".cl-blank > b")).to_have_text(["✓", "✓", "✓", "✗"])
    assert page.evaluate(SCROLLED) == []
    axe(page, ".cl-exercises")

    wrong.fill("4/11")
    page.reload()
    page.locator("[data-restored]").first.wait_for()
    expect(wrong).to_have_value("4/11")
    wrong.press("Enter")
    expect(page.get_by_text("Right so far")).to_be_visible()
    assert unreadable(page) == []
