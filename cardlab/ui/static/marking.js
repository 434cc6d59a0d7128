// Keys and taps for marking written answers: see results/term/views/words.py.
// The browser moves from card to card by itself, so nothing waits for a slow connection.

const CARD = ".cl-words-card";
const NEAREST = { block: "nearest" };

export function useMarking(root) {
  const current = () => root.querySelector(".cl-words [data-current]");

  function take(card) {
    current()?.removeAttribute("data-current");
    card.dataset.current = "";
  }

  function goTo(card) {
    if (!card) return;
    take(card);
    (card.querySelector(".cl-main") ?? card).focus({ preventScroll: true });
    card.scrollIntoView(NEAREST);
  }

  /** As if it had been typed, so that it is sent until it arrives. */
  function say(text) {
    const box = current()?.querySelector("textarea");
    if (!box) return;
    if (!box.value.split("\n").includes(text)) box.value = `${box.value}\n${text}`.trim();
    for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true }));
    goTo(current());
  }

  root.addEventListener("focusin", ({ target }) => {
    const card = target.closest(CARD);
    if (!card) return;
    if (!current() && target === card) card.scrollIntoView(NEAREST);
    take(card);
  });

  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest(".cl-words button");
    const card = pressed?.closest(CARD);
    if (card) goTo(pressed.hasAttribute("aria-pressed") ? card.nextElementSibling : card);
    else if (pressed?.dataset.says) say(pressed.dataset.says);
  });

  root.addEventListener("keydown", (event) => {
    const { key, code, target } = event;
    const card = current();
    if (!card || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target.matches("input, select")) return;
    if (target.matches("textarea")) {
      if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
      goTo(card);
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      goTo(key === "ArrowUp" ? card.previousElementSibling : card.nextElementSibling);
    } else if (/^(\d|Delete|Backspace)$/.test(key)) {
      const name = key.length > 1 ? "Delete" : key;
      if (!event.repeat) card.querySelector(`[data-press="${name}"]`)?.click();
    } else if (/^Digit[1-9]$/.test(code)) {
      root.querySelector(`[data-says][data-place="${code.slice(-1)}"]`)?.click();
    } else {
      const box = /^\S$/u.test(key) && card.querySelector("textarea");
      if (!box) return;
      // The key itself then lands in the box.
      if (/\S$/.test(box.value)) box.value += "\n";
      box.focus();
      return box.setSelectionRange(box.value.length, box.value.length);
    }
    event.preventDefault();
  });
}
