// Passes on to a live screen what the visitor did to its first picture. early.js noted it.

const BOX = "input, textarea, select";
const PRESSABLE = "button, summary, .cl-card";
const TOO_SOON = "That was still being dealt when you pressed. Look, and try again.";

/** Call when both are on the page, and the live one is drawn. */
export function catchUp(look, live) {
  const twinOf = (control) => control && twin(control, look, live);
  const focused = look.contains(document.activeElement) && twinOf(document.activeElement);
  let missed = false;

  for (const [control, type] of deeds(look.early)) {
    const other = twinOf(control);
    if (type === "input" && other) fill(other, control);
    else if (!other || !holds(control, look)) missed = true;
    else if (type === "change") other.dispatchEvent(new Event("change", { bubbles: true }));
    else if (type === "submit") submit(other, control.submitter && twinOf(control.submitter));
    else if (!control.matches("summary")) other.click();
    else if (control.parentElement.open !== other.parentElement.open) other.click();
  }
  if (focused) focused.focus({ preventScroll: true });
  if (missed) sayTooSoon(live);
}

/**
 * Whether a press on the picture means the same on the live screen, which may have another deal or
 * kept work. A control's data-deal says that it is for "any" deal, as Hint is, or only for "this"
 * one, as an answer is.
 */
function holds(control, look) {
  const [byChance, outdated] = ["byChance" in look.dataset, "outdated" in look.dataset];
  if (!byChance && !outdated) return true;
  if (control.dataset.deal) return control.dataset.deal === "any" && !outdated;
  return control.matches("summary, [data-any-turn]");
}

/** Each thing that was done, once, however often an impatient visitor did it. */
function deeds(events) {
  const found = [];
  for (const { type, target, submitter } of events) {
    const control = type === "click" ? target.closest(PRESSABLE) : target;
    if (!control || (type === "click" && control.type === "submit" && control.form)) continue;
    if (submitter) control.submitter = submitter;
    if (!found.some((deed) => deed[0] === control && deed[1] === type)) found.push([control, type]);
  }
  return found;
}

function twin(control, look, live) {
  const { key } = control.dataset;
  const keyed = key && live.querySelector(`${control.tagName}[data-key="${CSS.escape(key)}"]`);
  if (keyed) return keyed;
  const nameOf = (each) => (each.matches(`form, ${BOX}`) ? each.getAttribute("name") : each.textContent);
  const alike = (root) =>
    [...root.querySelectorAll(control.tagName)].filter((each) => nameOf(each) === nameOf(control));
  return alike(live)[alike(look).indexOf(control)];
}

function fill(box, from) {
  const property = { file: "files", checkbox: "checked", radio: "checked" }[from.type] ?? "value";
  box[property] = from[property];
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function submit(form, button) {
  if (button) button.click();
  else form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

function sayTooSoon(live) {
  const note = Object.assign(document.createElement("p"), { className: "cl-python-note" });
  note.setAttribute("role", "alert");
  note.textContent = TOO_SOON;
  live.after(note);
  // It floats, so that nothing moves under a finger that is about to press again.
  const dismiss = () => note.remove();
  for (const name of ["click", "input"]) document.addEventListener(name, dismiss, { once: true });
  setTimeout(dismiss, 10_000);
}
