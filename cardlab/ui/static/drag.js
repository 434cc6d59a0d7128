// Dragging is another way to tap two things in one [data-drags]: a [data-drag] button, and then a
// control in [data-drop]. A button that is picked up is aria-pressed, and is first put down again.

const STILL_PX = 8; // a tap may wander this far
const TARGET = '[data-drop] [data-on~="click"]';

// Not a MouseEvent, so second-click.js lets it by.
const click = (element) => element?.dispatchEvent(new Event("click", { bubbles: true }));

export function useDragging(root) {
  root.dataset.canDrag = "";
  root.addEventListener("pointerdown", (down) => {
    const thing = down.target.closest("[data-drag]");
    if (thing && down.isPrimary && down.button === 0) follow(thing, down);
  });
}

function follow(thing, down) {
  const ended = new AbortController();
  const on = (name, act) =>
    addEventListener(name, (event) => event.pointerId === down.pointerId && act(event), { signal: ended.signal });
  const end = () => {
    ended.abort();
    thing.style.translate = "";
    thing.removeAttribute("data-dragged");
  };

  on("pointermove", (move) => {
    const [x, y] = [move.pageX - down.pageX, move.pageY - down.pageY];
    if (Math.hypot(x, y) > STILL_PX) thing.setAttribute("data-dragged", "");
    if (thing.hasAttribute("data-dragged")) thing.style.translate = `${x}px ${y}px`;
  });
  on("pointercancel", end);
  on("pointerup", (up) => {
    const wasDragged = thing.hasAttribute("data-dragged");
    end();
    const under = document.elementFromPoint(up.clientX, up.clientY);
    if (!wasDragged || thing.contains(under)) return;
    const [area, target] = [thing.closest("[data-drags]"), under?.closest(TARGET)];
    if (area.contains(target ?? null)) drop(thing, target, area);
    ignoreTheBrowsersClick();
  });
}

function drop(thing, target, area) {
  const held = area.querySelector('[data-drag][aria-pressed="true"]');
  for (const each of held === thing ? [target] : [held, thing, target]) click(each);
}

function ignoreTheBrowsersClick() {
  const stop = (event) => event.isTrusted && event.stopPropagation();
  addEventListener("click", stop, true);
  setTimeout(() => removeEventListener("click", stop, true));
}
