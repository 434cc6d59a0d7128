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

  function restore() {
    const stored = store.get(name);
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

  return {
    /** False while this description is about to be replaced by kept work. */
    isReady({ work }) {
      if (store && work && !name) {
        name = `screen ${work.id}`;
        root.dataset.workId = work.id;
        unwatch = store.watch(name, restore); // follow another tab
        restore();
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
