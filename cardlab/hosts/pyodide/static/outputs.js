// Puts what a cell has just made in place of what was published, and keeps its screens drawn.

import { catchUp } from "./catching-up.js";
import { withChanges } from "./changes.js";
import { mount } from "./screen.js";
import { keepTypingIn } from "./typing.js";

const screens = new Map(); // by id: the description, and its views, since it may be shown twice

for (const look of document.querySelectorAll(".cl-first-look")) {
  keepTypingIn(look, look.parentElement.dataset.output, window.cardlabWork);
}

const outputsIn = (cell) => [...cell.querySelectorAll("[data-output]")];
export const namesIn = (cell) => outputsIn(cell).map((each) => each.dataset.output);

/** `send` takes a screen's id and a message for it. */
export function replaceOutputs(cell, outputs, send) {
  const old = outputsIn(cell);
  const holder = old[0]?.parentElement ?? cell;
  let last = null;
  for (const { name, html, description } of outputs) {
    const place = old.findIndex((each) => each.dataset.output === name);
    // An output that is as it was stays where it is.
    const element = place < 0 ? made(name, html, cell) : old.splice(place, 1)[0];
    if (place < 0 || (last && last.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING)) {
      last ? last.after(element) : holder.prepend(element);
    }
    if (description) bringToLife(element, name, description, send);
    last = element;
  }
  for (const element of old) element.remove();
}

function made(name, html, cell) {
  if (html) return document.createRange().createContextualFragment(html).firstChild;
  if (html === null) return outputsIn(cell).find((each) => each.dataset.output === name).cloneNode(true);
  const host = Object.assign(document.createElement("div"), { className: "cl-host" });
  host.dataset.output = name;
  return host;
}

function bringToLife(host, name, description, send) {
  let look = host.querySelector(".cl-first-look");
  const root = host.appendChild(document.createElement("div"));
  root.hidden = Boolean(look);
  const view = mount(root, (message) => send(name, message));
  // The picture stays until kept work is back, and a link has been followed.
  const takeOver = () => {
    if (!look || !("restored" in root.dataset) || root.style.visibility === "hidden") return;
    root.hidden = false;
    catchUp(look, root);
    look.remove();
    look = null;
    watcher.disconnect();
  };
  // A screen draws itself, with no word from Python, when the store that is apart has no work for it.
  const watcher = new MutationObserver(takeOver);
  if (look) watcher.observe(root, { attributeFilter: ["data-restored"] });
  const show = (latest) => {
    view.show(latest);
    takeOver();
  };
  const views = [...(screens.get(name)?.views ?? []), { ...view, show }];
  screens.set(name, { description, views });
  show(description);
}

export function redraw(name, changes) {
  const screen = screens.get(name);
  screen.description = withChanges(screen.description, changes);
  for (const view of screen.views) view.show(screen.description);
}

export function save(name, file) {
  screens.get(name).views[0].download(file);
}
