// Tells a screen the browser's date, at first and whenever the day changes. See screens/puzzle.py.

const LOOK_AGAIN_MS = 30_000;

/** Call `drawn` after each drawing. */
export function useToday(root, tell) {
  let timer = null;

  function look() {
    const today = new Date().toLocaleDateString("sv"); // 2030-12-31
    const notes = root.querySelectorAll("[data-today]");
    for (const note of notes) {
      if (note.dataset.today !== today) tell(note, "visit", JSON.stringify({ today, query: location.search.slice(1) }));
    }
    clearTimeout(timer);
    timer = notes.length ? setTimeout(look, LOOK_AGAIN_MS) : null;
  }
  document.addEventListener("visibilitychange", look);

  return {
    drawn: look,
    stop() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", look);
    },
  };
}
