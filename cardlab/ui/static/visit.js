// On a page of the app, tells a table where it is, and keeps its game for as long as the tab lasts.

/** Returns a function to call after each drawing. */
export function useVisits(root, tell) {
  const { site, playPage } = document.body.dataset;
  if (site === undefined) return () => {};
  root.addEventListener("click", copy);
  let told = false;

  return () => {
    const note = root.querySelector("[data-table]");
    root.style.visibility = "";
    if (!note) return;
    const cell = root.closest("[cell-index]")?.getAttribute("cell-index");
    const key = () =>
      `cardlab ${location.pathname}${location.search} ${cell} ${note.dataset.table}`;
    if ("leftLink" in note.dataset) leaveLink(key());
    if ("kept" in note.dataset) return inStorage((tab) => tab.setItem(key(), note.dataset.kept));

    const page = playPage && new URL(playPage, location.href);
    const alone = page?.pathname === location.pathname;
    const query = alone ? location.search.slice(1) : "";
    const kept = inStorage((tab) => tab.getItem(key()));
    if (query || kept) root.style.visibility = "hidden"; // this deal is about to be replaced
    if (!told) tell(note, "visit", JSON.stringify({ ...address(page), alone, query, kept }));
    told = true;
  };
}

/** The table has moved on from a link's deal. A reload keeps the new game; the link starts afresh. */
function leaveLink(key) {
  const here = new URL(location.href);
  if (!here.searchParams.has("deal")) return;
  inStorage((tab) => tab.removeItem(key));
  here.searchParams.delete("deal");
  history.replaceState(history.state, "", here);
}

function address(page) {
  if (!page) return {};
  // JupyterHub keeps each user's pages private, but can send a visitor to their own copy.
  const forAnyone = page.href.replace(/\/user\/[^/]+\/voila\//, "/hub/user-redirect/voila/");
  const embeds = "embeds" in document.body.dataset;
  return { page: embeds ? page.href : forAnyone, embeds };
}

function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a browser may refuse storage, most often to an embedded page
  }
}

async function copy(event) {
  const row = event.target.closest("[data-copy]")?.parentElement;
  if (!row) return;
  const box = row.querySelector("input");
  box.select();
  // The clipboard is offered only over https, which a school's own server may lack.
  const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  row.parentElement.querySelector("[data-copied]").textContent =
    copied || document.execCommand("copy") ? "Copied." : "It is selected, ready for you to copy.";
}
