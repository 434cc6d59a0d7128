// Cards slide from where they were to where they are.

const SLIDE = { duration: 320, easing: "cubic-bezier(.2, .8, .3, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Run `redraw`, and animate each card that it moves, adds or takes away. */
export function sliding(root, redraw) {
  if (calm.matches || !root.firstChild) return redraw();
  const before = cardsIn(root);
  redraw();
  for (const motion of root.getAnimations({ subtree: true })) {
    if (motion.id === "slide") motion.cancel();
  }
  const after = cardsIn(root);
  const anchors = new Map(
    [...root.querySelectorAll("[data-anchor]")].map((each) => [each.dataset.anchor, boxOf(each, root)]),
  );
  const mover = root.querySelector("[data-mover]")?.dataset.mover;

  for (const [key, { element, box }] of after) {
    const was = before.get(key)?.box;
    const from = was ?? anchors.get(element.dataset.from ?? mover) ?? box;
    if (was && Math.hypot(was.x - box.x, was.y - box.y) < 2) continue;
    const start = { transform: moved(box, from, was ? was.width / box.width : 0.5), offset: 0 };
    element.animate([{ ...start, opacity: was ? 1 : 0 }], { ...SLIDE, id: "slide" });
  }
  for (const [key, { element, box }] of before) {
    const to = !after.has(key) && !element.isConnected && anchors.get(element.dataset.to);
    if (to) sweep(root, element, box, to);
  }
}

function cardsIn(root) {
  const cards = [...root.querySelectorAll("[data-card]")];
  return new Map(cards.map((element) => [element.dataset.key, { element, box: boxOf(element, root) }]));
}

/** An element's centre and width, measured from the screen's corner so that scrolling is no move. */
function boxOf(element, root) {
  const [box, origin] = [element.getBoundingClientRect(), root.getBoundingClientRect()];
  const [x, y] = [box.left - origin.left + box.width / 2, box.top - origin.top + box.height / 2];
  return { x, y, width: box.width };
}

function moved(from, to, scale) {
  return `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${scale})`;
}

/** Send a picture of a card that has left the table to whoever took it. */
function sweep(root, card, box, to) {
  const ghost = card.querySelector("svg").cloneNode(true);
  ghost.setAttribute("class", "cl-ghost");
  const [left, top] = [box.x - box.width / 2, box.y - box.width * 0.7];
  ghost.style.cssText = `left:${left}px;top:${top}px;width:${box.width}px`;
  root.append(ghost);
  const end = { transform: moved(box, to, 0.3), opacity: 0 };
  ghost.animate([end], { ...SLIDE, duration: 450 }).onfinish = () => ghost.remove();
}
