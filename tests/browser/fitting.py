"""Whether a table fits a small phone. Positions are drawn with the real styles and no server."""

import json
from random import Random

import cardlab as cl
from cardlab.api._games import _EVERYTHING
from cardlab.screens.assets import modules, styles
from cardlab.screens.table.table import Table
from tests.games import gestures
from tests.screens.support import Visitor, attribute

SMALL_PHONE = {"width": 360, "height": 640}
BAR = 44  # all that a page keeps for itself

# What is wrong with the table in sight, in words. Only what is marked data-pans may scroll.
FAULTS = """() => {
  const shown = (each) => each.checkVisibility({ visibilityProperty: true });
  const cloth = [...document.querySelectorAll(".cl-felt")].find(shown);
  const faults = new Set();
  const box = (each) => each.getBoundingClientRect();
  const name = (each) => each.ariaLabel ?? (each.textContent.slice(0, 20) || each.className);
  // In play, Hint and Undo are in sight too.
  const under = cloth.parentNode.querySelectorAll(".cl-coach-bar, .cl-at-hand");
  const parts = "over" in cloth.dataset ? [cloth] : [cloth, ...under];
  const over = Math.max(-box(cloth).top, ...parts.map((each) => box(each).bottom - innerHeight));
  if (over > 0.5) faults.add(`the table is ${Math.ceil(over)} px too tall`);
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  const holders = ".cl-others, .cl-middle, .cl-news, .cl-news > p, .cl-near";
  for (const part of cloth.querySelectorAll(holders)) {
    const spill = part.scrollHeight - part.clientHeight; // a badge or a dimmed card may jut out
    if (spill > 8) faults.add(`${part.className} spills by ${spill} px`);
  }
  for (const each of cloth.querySelectorAll(":not(svg *, .cl-ghost, [data-pans] *)")) {
    const { left, right, width } = box(each);
    if (width > 1 && (left < box(cloth).left - 1 || right > box(cloth).right + 1) && shown(each))
      faults.add(`${each.className} is off the side of the cloth`);
  }
  for (const each of [...cloth.querySelectorAll("button, input, select, summary")].filter(shown)) {
    const { left, top, bottom, width, height } = box(each);
    const next = each.nextElementSibling?.matches("button") && box(each.nextElementSibling);
    const overlapped = next && next.left > left && Math.abs(next.top - top) < height / 2;
    const size = Math.min(height, width, overlapped ? next.left - left : width);
    if (size < 23.9) faults.add(`"${name(each)}" is ${Math.floor(size)} px across`);
    if (bottom > box(cloth).bottom && !each.closest("[data-pans]"))
      faults.add(`"${name(each)}" is out of sight`);
  }
  return [...faults];
}"""


class Recorder(Visitor):
    """Remembers everything that it was shown."""

    def __init__(self, screen):
        self.seen = []
        super().__init__(screen)

    def look(self):
        self.description = self.screen.describe()
        self.seen.append(self.description)


def positions(game, seed, people=1, bot="random"):
    """Each description in a game played as `bot` would, with drafts and refusals among them."""
    seats, player = ["person"] * people + [bot] * (game.players - people), cl.bot(bot, seed=seed)
    table = Table(game.deal(seed), seats, features=_EVERYTHING)
    visitor, rng = Recorder(table), Random(seed)
    while not table.state.over:
        if cover := visitor.offering("click", "cl-cover"):
            visitor.click(cover[0])
        elif not visitor.wait():
            buttons = visitor.offering("click", "cl-felt")
            barred = [each for each in buttons if attribute(each, "aria-disabled") == "true"]
            if barred and rng.random() < 0.4:
                visitor.click(rng.choice(barred))
                table._next_turn()  # forgets whatever move that began
                visitor.look()
            view = table.state.view(table.state.player)
            gestures.make(visitor, view, player(view))
    visitor.click("See the table")
    return visitor.seen


class Stage:
    """An empty page, with the room that a game's page leaves for its table."""

    def __init__(self, page, size=SMALL_PHONE):
        self.page = page
        page.set_viewport_size(size)
        page.emulate_media(reduced_motion="reduce")
        page.set_content(
            f"<!doctype html><html lang=en><title>Table</title><style>{styles()}</style>"
            f"<body style='margin:{BAR}px 6px 0;--cl-room:calc(100vh - {BAR}px)'>"
            "<div class=cl-screen style='max-width:none'></div>"
        )
        page.add_script_tag(content=modules()["patch.js"].replace("export ", ""))

    def faults(self, descriptions):
        """Draw each in turn, and give what is wrong with each. The last one stays in sight."""
        art = {name: text for each in descriptions for name, text in each["art"].items()}
        return self.page.evaluate(
            f"""(text) => {{
              const [roots, art] = JSON.parse(text);
              return roots.map((root) => {{
                patchChildren(document.querySelector(".cl-screen"), [root], art);
                return ({FAULTS})();
              }});
            }}""",
            json.dumps([[each["root"] for each in descriptions], art]),
        )

    def misfits(self, game, seed, people=1, bot="random"):
        """What is wrong, by the number of the position."""
        found = self.faults(positions(game, seed, people, bot))
        return {number: faults for number, faults in enumerate(found) if faults}
