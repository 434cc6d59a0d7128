// Stores a player's record at a game, and tells the table of it. See screens/table/_record.py.

const CHANGED = "cardlab-record"; // for another table on the page

/** Returns a function to call after each drawing. */
export function useRecord(root, tell, store) {
  let told = null;
  function keep() {
    const note = store?.records && root.querySelector("[data-record]");
    if (!note) return;
    const name = note.dataset.record;
    const own = JSON.parse(note.dataset.text);
    const games = { ...own.games, ...store.records.get(name)?.games }; // a deal's first result stands
    if (!Object.keys(games).length) return;
    const text = JSON.stringify(games);
    const isNews = told !== name + text;
    told = name + text;
    if (isNews) tell(note, "visit", text);
    if (isNews && !Object.keys(own.games).length) return; // the summary is of too few games
    const hasChanged = store.records.set(name, { games, summary: own.summary });
    if (hasChanged && isNews) dispatchEvent(new Event(CHANGED));
  }
  addEventListener(CHANGED, () => root.isConnected && keep());
  return keep;
}
