// Stores a screen's work, and gives it back before the screen is drawn. See ui/keeper.py.
// The page provides the storage, as window.cardlabWork. Without it, nothing is kept.

const ASK_AGAIN_MS = 4000;

export function useKeeping(root, send) {
  const store = window.cardlabWork;
  let name = null;
  let request = null; // to restore, while it is unanswered
  let timer = null;
  let touched = false; // since the last restoring. Timers alone must not overwrite anyone's work.
  let unwatch = null;

  function restore(stored = store.get(name)) {
    if (stored == null) return;
    touched = false;
    request = Math.random();
    const ask = () => {
      clearTimeout(timer);
      timer = setTimeout(ask, ASK_AGAIN_MS); // in case the message is lost
      send({ restore: stored, request });
    };
    ask();
  }

  // If that tab has removed the work, this one must not put it back.
  const followAnotherTab = () => (store.get(name) === null ? location.reload() : restore());

  // The browser does this itself, so that it is done even if Python cannot be reached.
  root.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-forgets]")) return;
    for (const form of root.querySelectorAll("form")) form.reset();
    if (name) store.forget(root.dataset.workId);
  });

  return {
    /** False while this description is about to be replaced by kept work. */
    isReady({ work }) {
      if (store && work && !name) {
        name = `screen ${work.id}`;
        root.dataset.workId = work.id;
        unwatch = store.watch(name, followAnotherTab);
        restore(store.get(name) ?? keptUnderAnEarlierId(store, work.parts));
      }
      if (request && work.answered !== request) return false;
      request = null;
      clearTimeout(timer);
      return true;
    },

    send(message, byUser) {
      if (request) return;
      touched ||= byUser;
      send(message);
    },

    /** Call after each drawing. */
    keep({ work, kept }) {
      root.dataset.restored = "";
      if (!work) return;
      if (work.failed) return store?.warn("failed");
      Object.assign(root.dataset, { done: work.done, tasks: work.tasks });
      if (touched) store?.set(name, kept);
      else store?.offer(name, kept); // such as the seed of a question that has only been read
    },

    stop() {
      clearTimeout(timer);
      unwatch?.();
    },
  };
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
