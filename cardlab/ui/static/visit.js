// On a page of the app, tells a screen where it is, so that it can give and follow links.

/** Returns a function to call after each drawing. */
export function useVisits(root, tell) {
  const { site, playPage, practisePage } = document.body.dataset;
  root.addEventListener("click", copy);
  if (site === undefined) return () => {};
  let told = false;
  const embeds = "embeds" in document.body.dataset;
  const address = (url) => (embeds ? url : forAnyone(url));

  return () => {
    const asks = root.querySelector("[data-wants-practice-page]");
    if (asks) tell(asks, "visit", practisePage ? address(new URL(practisePage, location.href).href) : "");
    const note = root.querySelector("[data-visit]");
    root.style.visibility = "";
    if (!note) return;
    if ("visited" in note.dataset) return leaveOut(note.dataset.visited.split(" "));

    const page = playPage && new URL(playPage, location.href);
    const alone = page?.pathname === location.pathname;
    const query = location.search.slice(1);
    if (alone && query) root.style.visibility = "hidden"; // this deal is about to be replaced
    const here = address(location.origin + location.pathname);
    const where = { page: page && address(page.href), here, embeds, alone, query };
    if (!told) tell(note, "visit", JSON.stringify(where));
    told = true;
  };
}

/** The screen has moved on from these parts of its link, so a reload must not go back to them. */
function leaveOut(names) {
  const here = new URL(location.href);
  if (!names.some((name) => here.searchParams.has(name))) return;
  for (const name of names) here.searchParams.delete(name);
  history.replaceState(history.state, "", here);
}

/** JupyterHub keeps each user's pages private, but can send a visitor to their own copy. */
function forAnyone(url) {
  return url.replace(/\/user\/[^/]+\/voila\//, "/hub/user-redirect/voila/");
}

async function copy(event) {
  const row = event.target.closest("[data-copy]")?.parentElement;
  if (!row) return;
  const box = row.querySelector("input, textarea");
  box.select();
  // The clipboard is offered only over https, which a school's own server may lack.
  const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
  row.parentElement.querySelector("[data-copied]").textContent =
    copied || document.execCommand("copy") ? "Copied." : "It is selected, ready for you to copy.";
}
