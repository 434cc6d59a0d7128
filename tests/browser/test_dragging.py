"""Sorting and lining up, by finger, mouse and keyboard."""

from playwright.sync_api import expect

from tests.browser.tables import fits_the_window

SORT = """import cardlab as cl
die = cl.roll(cl.DIE)
cl.sort_cards((die % 2 == 0).named("even"), (die > 3).named("big"))"""
LINE = 'cl.line_up("suit", "J1R J1P J1S")'


def middle(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def slide_a_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    between = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    for kind, points in [("Start", [start]), ("Move", [between]), ("Move", [end]), ("End", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_a_drag_does_what_two_taps_do(new_page, open_code, axe):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce")
    open_code(page, SORT, LINE)
    expect(page.locator("[data-can-drag]")).to_have_count(2)
    status, five = page.locator(".cl-sort [role=status]"), page.get_by_label("5", exact=True)
    page.locator(".cl-sort-area").scroll_into_view_if_needed()
    slide_a_finger(page, middle(five), middle(page.get_by_role("button", name="even only")))
    expect(status).to_contain_text("No: 5 does not fit “even”")
    slide_a_finger(page, middle(five), middle(page.get_by_role("button", name="big only")))
    expect(status).to_contain_text("Yes, 5 goes in “big only”")
    page.get_by_label("2", exact=True).press("Enter")
    page.get_by_role("button", name="even only").press("Enter")
    expect(status).to_contain_text("Yes, 2")

    rock, paper, scissors = (page.get_by_role("button", name=n) for n in ("Rock", "Paper", "Sciss"))
    fills = "paths => paths.map(path => getComputedStyle(path).fill)"
    assert len(set(rock.locator("g path").evaluate_all(fills))) > 3  # not the arrows' one colour
    scissors.press("Enter")  # picked up, and left out of the drag that follows
    expect(scissors).to_have_attribute("aria-pressed", "true")
    rock.drag_to(paper)
    expect(rock).to_have_accessible_name("Jack 1 of Rock, place 2")
    expect(paper).to_have_accessible_name("Jack 1 of Paper, place 1")
    assert fits_the_window(page)
    axe(page, ".cl-screen")
    page.get_by_role("button", name="It cannot be done").press("Enter")
    expect(page.get_by_role("img", name="A circle")).to_be_visible()

    page.reload()
    expect(page.get_by_role("button", name="big only: 1")).to_be_visible()
    expect(page.get_by_role("img", name="A circle")).to_be_visible()
