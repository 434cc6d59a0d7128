// Stores a screen's work, and gives it back before the screen is drawn. See ui/keeper.py.
// The store is hosts/web/static/work.js. With none, or with no `work` described, nothing is kept.

import { flag } from "./typing.js";

const ASK_AGAIN_MS = 4000;
const HANDING_IN = "cardlab-handing-in";

/** `redraw` shows the latest description again. */
export function useKeeping(root, send, store, redraw) {
  let name = null;
  let isApart = false; // other people's work, which may be large, and is slow to fetch
  let isFetching = false;
  let request = null; // to restore, while it is unanswered
  let copies = []; // still to be restored in turn, because only Python can read their form
  let gathered = null; // what those have come to so far
  let stored = null; // what the store had when this last looked
  let page = null; // where it looked
  let own = null; // what the screen last kept
  let touched = false; // since the last restoring. Timers alone must not overwrite anyone's work.
  let owed = false; // the screen may have work that the store lacks
  let timer = null;
  let unwatch = null;

  function restore(text) {
    if (text == null) return;
    touched = false;
    request = Math.random();
    flag(root, "restoring", true);
    const ask = (pause) => {
      clearTimeout(timer);
      timer = setTimeout(ask, pause, 2 * pause); // in case the message is lost
      send({ restore: text, request });
    };
    ask(ASK_AGAIN_MS);
  }

  function begin({ id, parts, apart, query }) {
    if (query) history.replaceState(history.state, "", `?${query}${location.hash}`);
    name = `screen ${id}`;
    isApart = Boolean(apart);
    root.dataset.workId = id;
    unwatch = isApart ? store.apart.watch(name, fetchApart) : store.watch(name, followAnotherTab);
    if (isApart) return fetchApart();
    [stored, page] = [store.get(name), store.site.page()];
    copies = [...store.unmerged(name), stored ?? keptUnderAnEarlierId(store, parts)];
    owed = copies.length > 1;
    restore(copies.shift());
  }

  async function fetchApart() {
    isFetching = true;
    const before = stored;
    stored = (await store.apart.get(name)) ?? store.get(name); // where release 0.2 kept a pool
    isFetching = false;
    if (stored !== null) restore(stored);
    else if (before !== null) location.reload();
    else redraw();
  }

  function followAnotherTab() {
    stored = store.get(name);
    // If that tab has removed the work, this one must not put it back.
    if (stored === null) return location.reload();
    const both = store.merge(own, stored);
    owed = both !== stored;
    restore(both);
  }

  /** A request has been answered. There may be more to put with what the screen made of it. */
  function restoreTheRest(kept) {
    request = null;
    clearTimeout(timer);
    const both = store.merge(gathered, kept);
    gathered = copies.length ? both : null;
    if (copies.length || both !== kept) restore(copies.shift() ?? both);
  }

  function write(kept) {
    const before = own;
    own = kept;
    if (isApart) {
      if (touched && kept !== stored) store.apart.set(name, kept);
      if (touched && kept === null && store.get(name) !== null) store.set(name, null);
      if (touched) stored = kept;
      return;
    }
    // Another tab may have written, and the news be on its way. A new address has other work.
    const isKnown = [null, stored, before, kept].includes(store.get(name));
    if (!isKnown && page === store.site.page()) return followAnotherTab();
    const hasMore = owed && (store.unmerged(name).length || store.merge(kept, stored) !== stored);
    if (touched || hasMore) store.set(name, kept);
    else store.offer(name, kept); // such as the seed of a question that has only been read
    [stored, page, owed] = [store.get(name), store.site.page(), false];
  }

  // The browser does this itself, so that it is done even if Python cannot be reached.
  root.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-forgets]")) return;
    for (const form of root.querySelectorAll("form")) form.reset();
    if (!name) return;
    store.forget(root.dataset.workId);
    stored = null;
    if (isApart) store.apart.set(name, null);
  });

  // Handing in ends a test, and that must be stored though nobody has touched the test's screen.
  const touchExercises = () => {
    touched ||= root.querySelector("[data-scored]") !== null;
  };
  addEventListener(HANDING_IN, touchExercises);

  return {
    /** False while this description is about to be replaced by kept work. */
    isReady({ work, kept }) {
      if (store && work && !name) begin(work);
      if (request && work.answered === request) restoreTheRest(kept);
      return !request && !isFetching;
    },

    send(message, byUser) {
      if (request) return;
      touched ||= byUser;
      const mayHandIn = root.querySelector(".cl-handing-in") && byUser;
      if (mayHandIn) dispatchEvent(new Event(HANDING_IN));
      send(mayHandIn ? { ...message, browser: { time: localTime(), work: store?.id?.() ?? "" } } : message);
    },

    /** Call after each drawing. */
    keep({ work, kept }) {
      note(root, { restored: "" });
      flag(root, "restoring", false);
      if (!work) return;
      if (work.failed) return store?.warn("failed");
      note(root, { done: work.done, tasks: work.tasks });
      if (store) write(kept);
    },

    stop() {
      clearTimeout(timer);
      flag(root, "restoring", false);
      removeEventListener(HANDING_IN, touchExercises);
      unwatch?.();
    },
  };
}

/** Only what has changed is written, since the page draws its steps again at every writing. */
function note(root, facts) {
  for (const [name, value] of Object.entries(facts)) {
    if (root.dataset[name] !== String(value)) root.dataset[name] = value;
  }
}

/** Such as "2030-12-31T14:05:09+01:00". The server may be in another part of the world. */
function localTime() {
  const ahead = -new Date().getTimezoneOffset() * 60_000;
  const iso = (ms) => new Date(ms).toISOString();
  return `${iso(Date.now() + ahead).slice(0, 19)}${ahead < 0 ? "-" : "+"}${iso(Math.abs(ahead)).slice(11, 16)}`;
}

/** A teacher has added or changed a question: find the work that names most of the others. */
function keptUnderAnEarlierId(store, parts) {
  if (!parts.length) return null;
  const here = store.site.pages().find(({ page }) => page === store.site.page());
  const named = (text) => parts.filter((part) => text.includes(JSON.stringify(part))).length;
  const sets = [...(here?.facts ?? [])].filter(([name]) => name.startsWith("screen exercises-"));
  const texts = sets.map(([, text]) => String(text)).filter(named);
  return texts.sort((one, other) => named(other) - named(one))[0] ?? null;
}
