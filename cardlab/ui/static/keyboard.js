// Playing with the keyboard alone: arrow keys, and a focus that is never lost.

const USABLE = 'button:not([aria-disabled="true"]), input:not([type="file"], .cl-ladder *)';
const ASKED = "[data-focus]:not([hidden] *)";
const NEAREST = { block: "nearest", inline: "nearest" };

/** Run `redraw`. If the user was here, leave the focus on what they will want next. */
export function keepingFocus(root, redraw) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const group = focused?.closest("[data-arrows]");
  const place = group ? buttonsIn(group).indexOf(focused) : -1;
  const inner = focused?.closest(".cl-lesson-screen"); // one of several, which has the first claim
  const askedBefore = (inner ?? root).querySelector(ASKED);
  redraw();
  if (!focused || focused.closest(".cl-footer")) return;

  const screen = inner?.isConnected ? inner : root;
  const asked = screen.querySelector(ASKED);
  const neighbours = group?.isConnected ? buttonsIn(group) : [];
  const next =
    (asked !== askedBefore && asked) ||
    (focused !== screen && focused.isConnected && focused) ||
    neighbours[Math.min(place, neighbours.length - 1)] ||
    screen.querySelector(`.cl-felt :is(${USABLE})`) ||
    screen;
  if (next === document.activeElement) return;
  next.focus({ preventScroll: true });
  if (next.dataset.focus === "show") next.scrollIntoView(NEAREST);
}

/** A table of buttons is one tab stop, and arrow keys move about it. */
function useCells(root) {
  root.addEventListener("focusin", ({ target }) => {
    const stops = target.closest("[data-cells]")?.querySelectorAll('[tabindex="0"]');
    for (const stop of stops ?? []) stop.tabIndex = -1;
    if (stops) target.tabIndex = 0;
  });
  root.addEventListener("keydown", (event) => {
    const table = event.target.closest("[data-cells]");
    if (!table || event.altKey) return;
    const row = event.target.closest("tr");
    const [y, x] = [row.rowIndex, event.target.closest("th, td").cellIndex];
    const to = {
      ArrowLeft: [y, x - 1],
      ArrowRight: [y, x + 1],
      ArrowUp: [y - 1, x],
      ArrowDown: [y + 1, x],
      Home: [y, 0],
      End: [y, row.cells.length - 1],
    }[event.key];
    if (!to) return;
    event.preventDefault();
    const next = table.rows[to[0]]?.cells[to[1]]?.querySelector("button");
    next?.focus({ preventScroll: true });
    next?.scrollIntoView(NEAREST);
  });
}

export function useArrows(root) {
  useCells(root);
  root.addEventListener("keydown", (event) => {
    const group = event.target.closest("[data-arrows]");
    if (!group || event.target.tagName !== "BUTTON" || event.altKey) return;
    const buttons = buttonsIn(group);
    const place = buttons.indexOf(event.target);
    const find = {
      ArrowLeft: () => buttons[(place || buttons.length) - 1],
      ArrowRight: () => buttons[(place + 1) % buttons.length],
      ArrowUp: () => nearestInRow(event.target, buttons, -1),
      ArrowDown: () => nearestInRow(event.target, buttons, 1),
      Home: () => buttons[0],
      End: () => buttons[buttons.length - 1],
    }[event.key];
    if (!find) return;
    event.preventDefault();
    find()?.focus();
  });
}

function buttonsIn(group) {
  return [...group.querySelectorAll("button")];
}

/** The closest button in a row above (`way` is -1) or below (1). */
function nearestInRow(from, buttons, way) {
  const here = from.getBoundingClientRect();
  const distance = (button) => {
    const there = button.getBoundingClientRect();
    const down = (there.top - here.top) * way;
    return down > here.height / 2 ? down + 2 * Math.abs(there.left - here.left) : Infinity;
  };
  const others = buttons.filter((button) => distance(button) < Infinity);
  return others.sort((a, b) => distance(a) - distance(b))[0];
}
