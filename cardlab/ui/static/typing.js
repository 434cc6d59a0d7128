// Keeps what is typed in a screen's boxes from the first key, whether or not Python is listening.
//
// A box with an `on_input` is behind until the screen has its text, which is sent until it has.
// Any other box holds a draft until its form has been sent, and not refused. A screen shows
// that it has acted on a message by describing itself with that message's `receipt`.

const BOX = ':is(textarea, input[type="text"], input[type="search"]):not([readonly])';
const FIRST_PAUSE_MS = 1500; // before text is sent again
const LONGEST_PAUSE_MS = 12_000;
const CATCH_UP = "cardlab-catch-up";
const flaggedIn = new WeakMap(); // each screen's page, which it may have left by the time it stops

const isListenedTo = (box) => box.matches('[data-on~="input"]');
const draftIn = (box) => ({ text: box.value, over: box.defaultValue, isLong: box.matches("textarea") });

/**
 * `store` has get(name) and set(name, value), where null removes, and may have watch(name, follow).
 * With no store, text lasts as long as the page. `tell` sends a message.
 */
export function useTyping(root, store, tell) {
  // By name, since a box may be replaced: {box, drawn, text, receipt, isKeptByScreen}.
  // `drawn` is the screen's own text for it, and `text` is what was typed, until its receipt comes.
  const fields = new Map();
  const submitted = new Map(); // each draft's name -> the receipt that it waits for
  const unwatchers = [];
  let last = {}; // description
  let pause = FIRST_PAUSE_MS;
  let timer;

  const isBehind = ({ box, text, drawn }) => root.contains(box) && text !== undefined && text !== drawn;
  const behind = () => [...fields.values()].filter(isBehind);

  function draftOf(name) {
    const draft = store?.get(name);
    if (typeof draft === "string") return { text: draft }; // as version 1 has it
    return typeof draft?.text === "string" ? draft : null;
  }

  function typed(box) {
    const name = nameOf(box, root);
    if (!fields.has(name)) fields.set(name, { box, drawn: box.defaultValue });
    if (isListenedTo(box)) fields.get(name).text = box.value;
    submitted.delete(name);
    store?.set(name, draftIn(box));
  }

  function bringBack(box, draft) {
    if (!draft) return;
    if (!isListenedTo(box)) return setText(box, draft.text);
    // Only kept work can change a screen's text behind the typist's back.
    setText(box, last.work ? reconciled(box, draft) : draft.text);
    if (box.value === box.defaultValue) return store?.set(nameOf(box, root), null);
    typed(box);
    tell(box, "input", box.value);
  }

  function meet(box, name) {
    const before = fields.get(name);
    fields.set(name, { box, drawn: box.defaultValue, isKeptByScreen: before?.isKeptByScreen });
    if (before?.text !== undefined) bringBack(box, { text: before.text, over: before.drawn });
    // Any other stored text is another tab's, on its way to that tab's screen.
    else if (!before || !isListenedTo(box) || before.isKeptByScreen === false) bringBack(box, draftOf(name));
    if (before || isListenedTo(box) || !store?.watch) return;
    unwatchers.push(store.watch(name, () => bringBack(fields.get(name).box, draftOf(name))));
  }

  function follow(field, name, { receipt, work, kept }) {
    const { box, text, drawn } = field;
    field.drawn = box.defaultValue;
    if (text === undefined) {
      const isIdle = isListenedTo(box) && box !== document.activeElement;
      if (isIdle && field.drawn !== drawn) setText(box, field.drawn);
      return;
    }
    setText(box, text); // it is newer than any description
    field.isKeptByScreen ||= !work || kept !== last.kept;
    if (receipt && receipt === field.receipt) field.text = undefined;
    const isNeeded = isBehind(field) || !field.isKeptByScreen;
    store?.set(name, isNeeded ? draftIn(box) : null);
  }

  function sendAgain() {
    for (const { box, text } of behind()) tell(box, "input", text);
  }

  function keepTrying() {
    clearTimeout(timer);
    const any = behind().length > 0;
    flag(root, "behind", any);
    if (!any) pause = FIRST_PAUSE_MS;
    const again = () => {
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
      sendAgain();
    };
    if (any) timer = setTimeout(again, pause);
  }

  root.addEventListener("input", ({ target }) => target.matches(BOX) && typed(target));
  root.addEventListener("focusin", ({ target }) => {
    // Another tab may have stopped with words unsent.
    if (!target.matches(BOX) || !isListenedTo(target)) return;
    const name = nameOf(target, root);
    const field = fields.get(name);
    if (field && field.text === undefined) bringBack(target, draftOf(name));
  });
  addEventListener(CATCH_UP, sendAgain);

  return {
    /** Call just before a message is sent. Returns the receipt that it should carry, if any. */
    sending(element, event) {
      // What is pressed may hand in, or move on from, words that were lost on their way.
      if (event === "click" || event === "submit") dispatchEvent(new Event(CATCH_UP));
      const boxes = event === "submit" ? [...element.querySelectorAll(BOX)] : [element];
      if (event === "click" || !boxes.some((box) => box.matches(BOX))) return;
      const receipt = Math.random();
      for (const name of boxes.map((box) => nameOf(box, root))) {
        if (event === "input") fields.get(name).receipt = receipt;
        else submitted.set(name, receipt);
      }
      keepTrying();
      return receipt;
    },

    /** Call after each drawing, once its work has been stored. */
    drawn(description) {
      const boxes = [...root.querySelectorAll(BOX)].map((box) => [box, nameOf(box, root)]);
      const isKnown = ([box, name]) => fields.get(name)?.box === box;
      for (const [, name] of boxes.filter(isKnown)) follow(fields.get(name), name, description);
      last = description;
      for (const [name, receipt] of submitted) {
        if (receipt !== description.receipt) continue;
        submitted.delete(name);
        if (root.querySelector(".cl-problem")) continue;
        fields.get(name).text = undefined;
        store?.set(name, null);
      }
      for (const [box, name] of boxes.filter((each) => !isKnown(each))) meet(box, name);
      keepTrying();
    },

    stop() {
      clearTimeout(timer);
      flag(root, "behind", false);
      removeEventListener(CATCH_UP, sendAgain);
      for (const unwatch of unwatchers) unwatch();
    },
  };
}

/** Keep what is typed in a picture of a screen, for the screen to find when it starts. */
export function keepTypingIn(picture, id, store) {
  const keep = (box) => store.set(nameOf(box, picture, id), draftIn(box));
  for (const box of picture.querySelectorAll(BOX)) {
    const draft = store.get(nameOf(box, picture, id));
    if (box.value !== box.defaultValue) keep(box);
    else if (draft) box.value = draft.text ?? draft;
  }
  picture.addEventListener("input", ({ target }) => target.matches(BOX) && keep(target));
}

/** Mark a screen, and mark its page while any of its screens is marked so, for the hand-in. */
export function flag(root, name, present) {
  if (root.hasAttribute(`data-${name}`) === present) return;
  root.toggleAttribute(`data-${name}`, present);
  if (present) flaggedIn.set(root, root.closest(".jp-Notebook") ?? document.body);
  const page = flaggedIn.get(root);
  const any = present || page.querySelector(`.cl-screen[data-${name}]`) !== null;
  page.toggleAttribute(`data-cl-${name}`, any);
}

/** From the keys of what holds it, so that its text does not pass to another question. */
function nameOf(box, root, id = root.dataset.workId) {
  const isArea = box.matches("textarea"); // whose key changes when it is given new text
  const label = box.name || (isArea && box.getAttribute("aria-label")?.slice(0, 80));
  const parts = [!(isArea && label) && box.dataset.key, label];
  for (let each = box.parentElement; each !== root; each = each.parentElement) {
    parts.unshift(each.dataset.key);
  }
  return `typed ${[id, ...parts].filter(Boolean).join("/")}`;
}

function setText(box, text) {
  if (box.value !== text) box.value = text; // which moves the caret
}

/** A draft was typed `over` some text. If other work has since replaced that, neither is lost. */
function reconciled(box, { text, over }) {
  const drawn = box.defaultValue;
  if (drawn === over || text.includes(drawn)) return text;
  return drawn.includes(text) || !box.matches("textarea") ? drawn : `${drawn}\n\n${text}`;
}
