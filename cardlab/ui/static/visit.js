// On a page of the app, tells a screen where it is, so that it can give and follow links.

import { workIn } from "./my-mistakes.js";

// A lesson from a link may be a stranger's. The page's own inline scripts have run before it is read.
const POLICY = `default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
  connect-src 'self' ${location.origin.replace("http", "ws")}; object-src 'none'; base-uri 'none'; form-action 'none'`;
const MOST_COPIES = 8_000_000; // characters, which fit in one message to a server

/** Returns a function to call after each drawing. */
export function useVisits(root, tell) {
  const { site, playPage, puzzlesPage } = document.body.dataset;
  root.addEventListener("click", copy);
  root.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-send]");
    if (button) tell(button, "visit", await send(button.dataset));
  });
  if (site === undefined) return () => {};
  let told = false;
  const embeds = "embeds" in document.body.dataset;
  const address = (url) => (embeds ? url : forAnyone(url));

  return () => {
    const wants = root.querySelector("[data-wants-page]");
    const path = wants && window.cardlabWork.site.addressOf(wants.dataset.wantsPage);
    if (wants) tell(wants, "visit", address(new URL(path, location.href).href));
    const note = root.querySelector("[data-visit]");
    root.style.visibility = "";
    if (!note) return;
    if ("visited" in note.dataset) return leaveOut(note.dataset.visited.split(" "));

    const page = playPage && new URL(playPage, location.href);
    const alone = page?.pathname === location.pathname;
    const query = location.search.slice(1);
    if (alone && query) root.style.visibility = "hidden"; // this deal is about to be replaced
    const here = address(location.origin + location.pathname);
    const where = { page: page && address(page.href), puzzles: puzzlesPage, here, embeds, alone, query };
    if (!told) tell(note, "visit", JSON.stringify(where));
    told = true;
  };
}

/** For lessons in links: see results/linked/. Returns a function to call after each drawing. */
export function useLessonLinks(root, tell, site) {
  const answered = new WeakSet();
  const shelved = new Map();

  async function arrival(note) {
    if (!site) return {};
    document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: POLICY }));
    addEventListener("hashchange", () => location.reload());
    putStepsInHistory(root);
    // Only the lesson's own text can say whose work this is.
    const wanted = new URLSearchParams(location.search).get("lesson") ?? "";
    leaveOut(["lesson"]);
    const fragment = location.hash.slice(1, Number(note.dataset.longest) + 2);
    const stored = (await site.shelf.get("lesson", wanted))?.text;
    return { fragment, wanted, stored, pages: workIn(site).filter(({ page }) => site.isLinkedLesson(page)) };
  }

  async function copies(shelf) {
    let room = MOST_COPIES;
    const latestFirst = ((await site?.shelf.all(shelf)) ?? []).sort((one, other) => other.at - one.at);
    const fits = (text) => {
      room -= text.length;
      return room >= 0;
    };
    return latestFirst.map(({ text }) => text).filter(fits);
  }

  return () => {
    for (const note of root.querySelectorAll("[data-wants-lesson], [data-wants-copies]")) {
      if (answered.has(note)) continue;
      answered.add(note);
      const answer = "wantsLesson" in note.dataset ? arrival(note) : copies(note.dataset.wantsCopies);
      answer.then((found) => found.length !== 0 && tell(note, "visit", JSON.stringify(found)));
    }
    for (const { dataset: { shelf, name, text } } of root.querySelectorAll("[data-shelf]")) {
      if (shelved.get(name) !== text) site?.shelf.set(shelf, name, text ? { text, at: Date.now() } : null);
      shelved.set(name, text);
    }
  };
}

/** So that the browser's Back and Forward move between a lesson's steps. Its address holds the lesson, and stays. */
function putStepsInHistory(root) {
  function remember({ target, isTrusted }) {
    const to = target.closest("[data-to-step]")?.dataset.toStep;
    const from = root.querySelector("[data-to-step][aria-current=step]")?.dataset.toStep;
    if (!isTrusted || !to || to === from || to === history.state?.step) return;
    history.replaceState({ step: from }, "");
    history.pushState({ step: to }, "");
  }
  root.addEventListener("click", remember, { capture: true });
  addEventListener("popstate", ({ state }) => root.querySelector(`.cl-step-bar [data-to-step="${state?.step}"]`)?.click());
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

/** By the phone's share sheet, or else the clipboard. Resolves to how it went. */
async function send({ send: url, text }) {
  const wasShown = ({ name }) => ["AbortError", "InvalidStateError"].includes(name); // closed, or still open
  if (await navigator.share?.({ text, url }).then(() => true, wasShown)) return "shared";
  const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
  return copied ? "copied" : "failed";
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
