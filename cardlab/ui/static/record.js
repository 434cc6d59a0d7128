// Stores a player's record at a game, and tells the table of it. See screens/table/_record.py.

/** Returns a function to call after each drawing. */
export function useRecord(root, tell, store) {
  let told = null;
  return () => {
    const note = store?.records && root.querySelector("[data-record]");
    if (!note) return;
    const name = note.dataset.record;
    const own = JSON.parse(note.dataset.text);
    const games = { ...own.games, ...store.records.get(name)?.games }; // a deal's first result stands
    if (!Object.keys(games).length) return;
    store.records.set(name, { games, summary: own.summary });
    const text = JSON.stringify(games);
    if (told !== name + text) tell(note, "visit", text);
    told = name + text;
  };
}
