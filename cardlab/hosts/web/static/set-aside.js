// Work that has made way for other work. Each is {id, at, name, title, texts}, with `file` if it
// is the copy from before that file was loaded. It stays until someone deletes it.

const SHELF = "aside";
const MOST_BEFORE_LOADS = 5;
const site = window.cardlabWork?.site;

/** Whose the work in some pages is, and when and where it was last done. */
export function about(pages = site.pages()) {
  const summaries = pages.map(({ facts }) => facts.get("page")).filter(Boolean);
  const name = summaries.find((summary) => summary.name)?.name ?? "";
  return { name: String(name), title: String(summaries[0]?.title ?? ""), at: pages[0]?.at ?? 0 };
}

/** The latest to be set aside comes first. */
export async function setAside() {
  const all = (await site.shelf.all(SHELF)) ?? [];
  return all.sort((one, other) => other.since - one.since);
}

export const discard = ({ id }) => site.shelf.set(SHELF, id, null);

/** Set this browser's work aside, and put `texts` in its place. If false, nothing has changed. */
export async function swapFor(texts, file) {
  const since = Date.now();
  const entry = { id: `${since} ${Math.random()}`, since, ...about(), file, texts: site.everything() };
  const isWorthKeeping = site.pages().some(({ page }) => page !== "index.ipynb");
  if (isWorthKeeping && !(await site.shelf.set(SHELF, entry.id, entry))) return false;
  if (!site.replace(texts)) {
    await discard(entry);
    return false;
  }
  site.notes.set("unsure", null);
  site.notes.set("claimed", since);
  const beforeLoads = (await setAside()).filter((each) => each.file);
  await Promise.all(beforeLoads.slice(MOST_BEFORE_LOADS).map(discard));
  return true;
}

export async function bringBack(entry) {
  const isBack = await swapFor(entry.texts);
  if (isBack) await discard(entry);
  return isBack;
}
