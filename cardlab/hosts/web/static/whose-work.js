// On a computer that may be shared, asks "Is this you?" after a break or a hand-in.

import { about, bringBack, setAside, swapFor } from "./set-aside.js";

const BREAK_MS = 20 * 60_000;
const BREAK_AFTER_HAND_IN_MS = 3 * 60_000; // on a page that has stayed open
const OWN_DEVICE = "cardlab own device";
const NO_ROOM = "This browser’s storage is full or blocked, so nothing has changed.";
const site = window.cardlabWork?.site;

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick) => make("button", { type: "button", onclick }, label);

export function showDialog(dialog) {
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", ""); // Safari before 15.4
}

/** Such as "Conditional chance, Thu 31 Dec, 14:05". */
export function whereAndWhen({ title, at }) {
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  return [title, new Date(at).toLocaleString(undefined, parts)].filter(Boolean).join(", ");
}

/** For a button that changes whose work is here. `change` says whether it could. */
export function changing(change, problem) {
  return async ({ currentTarget }) => {
    currentTarget.disabled = true; // or a double-click would do it twice
    if (await change()) {
      history.replaceState(null, "", location.pathname + location.search); // the step was theirs too
      return location.reload();
    }
    currentTarget.disabled = false;
    problem.textContent = NO_ROOM;
  };
}

const isOwnDevice = () => site.inStorage((storage) => storage.getItem(OWN_DEVICE));
const setOwnDevice = (own) =>
  site.inStorage((storage) => (own ? storage.setItem(OWN_DEVICE, "yes") : storage.removeItem(OWN_DEVICE)));

/** Asks, over the page. */
export async function askWhose() {
  if (document.querySelector(".cl-work-whose:not(.cl-work-all)")) return;
  const work = about();
  const isPhone = matchMedia("(pointer: coarse)").matches && Math.min(screen.width, screen.height) < 500;
  const own = make("input", { type: "checkbox", checked: isPhone });
  const problem = make("p", { className: "cl-work-problem" });
  problem.setAttribute("role", "alert");
  const yes = button("Yes, carry on", () => {
    setOwnDevice(own.checked);
    site.notes.set("unsure", null);
    site.notes.set("claimed", Date.now());
    dialog.remove();
  });
  const other = (label, change) => {
    const choice = button(label, changing(change, problem));
    choice.addEventListener("click", () => setOwnDevice(false));
    return choice;
  };
  const others = make("div", { className: "cl-work-buttons" });
  const dialog = make(
    "dialog",
    { className: "cl-work cl-work-whose", ariaLabel: "Is this you?" },
    make("h2", { tabIndex: -1, autofocus: true }, "Is this you?"),
    make("p", {}, work.name && make("b", {}, work.name), whereAndWhen(work)),
    make("p", {}, "If not, this work is set aside. Its owner can get it back on the home page."),
    make("div", { className: "cl-work-buttons" }, yes, other("No, I am someone else", () => swapFor({}))),
    others,
    make("label", {}, own, "Only I use this device, so do not ask again"),
    problem,
  );
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  showDialog(dialog);

  const named = (await setAside()).filter(({ name, file }) => name && !file && name !== work.name);
  const latest = named.filter((each) => each === named.find(({ name }) => name === each.name));
  others.append(...latest.map((each) => other(`No, I am ${each.name}`, () => bringBack(each))));
}

/** Whether someone else may have sat down, given when this page was last `used`, if it has been. */
function mayBeAnother(used, isArriving) {
  if (isOwnDevice()) return false;
  const pages = site.pages();
  // A game that nobody is set is not worth a question.
  if (!pages.some(({ facts }) => facts.get("page")?.tasks > 0)) return false;
  const idle = Date.now() - Math.max(used, pages[0].at, Number(site.notes.get("claimed")));
  const unsure = site.notes.get("unsure");
  if (unsure === "asked") return true;
  return idle > BREAK_MS || (unsure === "handed in" && (isArriving || idle > BREAK_AFTER_HAND_IN_MS));
}

export function watchForAnother() {
  let used = 0;
  const check = (isArriving) => {
    if (mayBeAnother(used, isArriving)) {
      site.notes.set("unsure", "asked"); // until it is answered, even if the page is reloaded
      askWhose();
    }
    used = Date.now();
  };
  check(performance.getEntriesByType("navigation")[0]?.type !== "reload");
  const use = () => {
    if (Date.now() - used > 60_000) check(false);
    used = Date.now();
  };
  for (const name of ["pointermove", "pointerdown", "keydown", "wheel"]) {
    addEventListener(name, use, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", () => document.hidden || use());

  const handIn = ({ type, target }) => {
    const form = target.closest(type === "click" ? ".cl-handing-in form button" : ".cl-handing-in form");
    if (form && about().name) site.notes.set("unsure", "handed in");
  };
  for (const name of ["click", "submit"]) addEventListener(name, handIn, { capture: true });
}
