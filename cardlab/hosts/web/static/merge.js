// Puts two copies of a learner's work together: from a file, from another tab, or from a school.
// A page loads this as a plain script. A module can `import "./merge.js"`, and so can Node.
{
  const isObject = (value) => value?.constructor === Object;

  /** Objects are joined key by key. Where both hold anything else, the newer stands. */
  const joined = (older, newer) => {
    if (!isObject(older) || !isObject(newer)) return newer;
    const added = Object.entries(older).map(([key, value]) => [
      key,
      Object.hasOwn(newer, key) ? joined(value, newer[key]) : value,
    ]);
    return { ...newer, ...Object.fromEntries(added) };
  };

  /**
   * Two texts that one screen kept. Attempts are joined, which is the union of their events.
   * So is what a whole lesson keeps of its `inner` screens, one by one.
   * Anything else, such as a game, is the newer whole. Gives `newer` itself if nothing is added.
   */
  const screen = (older, newer) => {
    try {
      const [earlier, later] = [JSON.parse(older), JSON.parse(newer)];
      if (!isObject(earlier.attempts) || !isObject(later)) return newer;
      const both = { ...later, attempts: joined(earlier.attempts, later.attempts ?? {}) };
      if (earlier.inner) both.inner = joined(earlier.inner, later.inner ?? {});
      if (earlier.released) both.released = true; // so the work keeps its total
      return JSON.stringify(both) === JSON.stringify(later) ? newer : JSON.stringify(both);
    } catch {
      return newer; // one of them is null, or is damaged
    }
  };

  /** Only Python can read Attempts in version 1, so that copy waits in `unmerged` for its screen. */
  const screenFact = (older, newer) => {
    const waits = older.version === 1 || newer.version === 1;
    const value = waits ? newer.value : screen(older.value, newer.value);
    const copies = [older.unmerged ?? [], waits ? [older.value] : [], newer.unmerged ?? []].flat();
    const unmerged = [...new Set(copies)].filter((each) => each !== value);
    return { ...newer, value, unmerged: unmerged.length ? unmerged : undefined };
  };

  /** Text that Python had not heard. In a long answer, what either device typed is worth having. */
  const draftFact = (older, newer) => {
    const [before, after] = [older.value?.text, newer.value?.text];
    if (!(older.value?.isLong && newer.value?.isLong) || after.includes(before)) return newer;
    const text = before.includes(after) ? before : `${before}\n\n${after}`;
    return { ...newer, value: { ...newer.value, text } };
  };

  /** A deal's first result stands. Only a table can sum up games, so a summary of others is dropped. */
  const recordFact = (older, newer) => {
    const games = { ...newer.value?.games, ...older.value?.games };
    const deals = Object.keys(games);
    const hasAll = (record) => deals.every((deal) => JSON.stringify(record?.games?.[deal]) === JSON.stringify(games[deal]));
    const counted = { ...older.value?.summary, line: `${deals.length} games played.`, luck: "" };
    return { ...newer, value: { games, summary: [newer.value, older.value].find(hasAll)?.summary ?? counted } };
  };

  const fact = (name, one, other) => {
    const [older, newer] = other.at > one.at ? [one, other] : [other, one];
    if (name.startsWith("screen ")) return screenFact(older, newer);
    if (name.startsWith("typed ")) return draftFact(older, newer);
    if (name.startsWith("record ")) return recordFact(older, newer);
    if (name === "work") return older; // its id, on which both copies then agree
    if (name === "read") return { ...newer, value: [...new Set([newer.value, older.value].flat())] };
    if (name !== "page") return newer;
    // The page's screens are counted again when it is next opened.
    const done = Math.max(older.value?.done ?? 0, newer.value?.done ?? 0);
    return { ...newer, value: { ...older.value, ...newer.value, done } };
  };

  /** Two sets of facts, each {"PAGE NAME": {version, at, value}}. If their times tie, `one` is newer. */
  const facts = (one, other) => {
    const shared = Object.keys(one).filter((key) => Object.hasOwn(other, key));
    const merged = shared.map((key) => [key, fact(key.replace(/^\S* /, ""), one[key], other[key])]);
    return { ...one, ...other, ...Object.fromEntries(merged) };
  };

  globalThis.cardlabMerge = { facts, screen };
}
