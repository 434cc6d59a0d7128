// The second half of a double click or tap must not land on whatever the first half brought up.

const CONTROL = 'button, a, summary, label, input, select, textarea, [data-on~="click"]';
const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;

let press = null; // the pointerdown behind the coming click; a key's click has none
let first = null; // the last click that counted, if it was on a screen

/** Watches the whole window, since what slides under the pointer may lie outside the screen. */
export function guardSecondClicks() {
  window.addEventListener("pointerdown", notePress, true);
  window.addEventListener("keydown", notePress, true);
  window.addEventListener("mousedown", stopIfStray, true); // which is what opens a menu
  window.addEventListener("click", noteClick, true);
}

function notePress(event) {
  press = event.type === "pointerdown" ? event : null;
}

function noteClick(event) {
  if (press && event instanceof MouseEvent && !stopIfStray(event)) {
    const where = { x: press.clientX, y: press.clientY, time: event.timeStamp };
    first = event.target.closest(".cl-screen") && { ...where, ...aimOf(event) };
  }
  press = null;
}

function stopIfStray(event) {
  if (!press || !first || !isSecond(event)) return false;
  const { control, meaning } = aimOf(event);
  if (!control || (control === first.control && meaning === first.meaning)) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

function isSecond(event) {
  // A fourth click is someone who means it.
  if (press.pointerType === "mouse") return event.detail === 2 || event.detail === 3;
  // Taps are timed here, because iOS before 18.2 does not count them.
  const distance = Math.hypot(press.clientX - first.x, press.clientY - first.y);
  return press.timeStamp - first.time < DOUBLE_TAP_MS && distance < FINGER_PX;
}

/** A button that stays put is still another control once it has new words, or is a new turn's. */
function aimOf(event) {
  const control = event.target.closest(CONTROL);
  if (!control) return {};
  const turn = "anyTurn" in control.dataset ? "" : control.closest(".cl-screen")?.dataset.turn;
  return { control, meaning: `${turn} ${control.getAttribute("aria-label") ?? control.textContent}` };
}
