// Tells a learner about their work: on any page if it is at risk, and on the home page what is done.

import { handInAll, lessonsWithWork, UNSEEN } from "./all-lessons.js";
import { about, bringBack, discard, setAside, swapFor } from "./set-aside.js";
import { askWhose, button, changing, make, watchForAnother, whereAndWhen } from "./whose-work.js";
import { download, load } from "./work-file.js";

const TROUBLES = {
  refused: "Your work is not being kept: this browser’s storage is full or blocked.",
  large: "Part of your work here is not being kept, because it is too large.",
  apart: "What is on this page will be gone if you reload it: this browser’s storage is full or blocked.",
  failed: "Part of your work here is not being kept, because of a fault in cardlab.",
  newer:
    "A newer cardlab kept work here, which is left as it is. That part starts afresh, and is not being kept.",
  damaged: "Some of the work that was kept here is damaged, so that part starts afresh.",
  temporary: "This site has a new address each time. Download your work before you go, and load it on the home page next time.",
};
const UNDO_MS = 10 * 60_000; // for which a load's Undo stays in view
const PUZZLES = "puzzles.ipynb";
const work = window.cardlabWork;

const downloadButton = () => button("Download my work", download);

function tellOfTroubles() {
  const notice = make("div", { className: "cl-work cl-work-notice" });
  notice.setAttribute("role", "status");
  document.querySelector(".cl-site-main").prepend(notice);
  const tell = () => {
    const said = [...work.troubles].map((trouble) => TROUBLES[trouble]).join(" ");
    const close = button("Close", () => notice.replaceChildren());
    notice.replaceChildren(...(said ? [make("p", {}, said), downloadButton(), close] : []));
  };
  addEventListener("cardlab-trouble", tell);
  tell();
  // That notice is out of reach once the page has stopped.
  const stopped = document.querySelector(".cl-site-stopped");
  stopped?.append(Object.assign(downloadButton(), { className: "cl-work-rescue" }));
}

const badge = (words) => make("span", { className: "cl-work-done" }, " ", words);

function progressOf({ facts }, isGame) {
  const { done, tasks } = facts.get("page") ?? {};
  if (isGame) return facts.get("learnt") ? "✓ Learnt" : "Started";
  if (!(done > 0 && tasks > 0)) return "Started";
  return done >= tasks ? "✓ Done" : `${done} of ${tasks} done`;
}

/** From the summary that screens/table/_record.py writes. */
function recordOf({ beaten, line, luck }) {
  const best = Array.isArray(beaten) && beaten.at(-1);
  const words = make("span", { className: "cl-work-record" }, ` ${line} `, make("small", {}, `${luck ?? ""}`));
  return best ? [badge(`★ You beat ${best}`), words] : [words];
}

function markLinks(home, pages) {
  for (const mark of home.querySelectorAll(".cl-work-done, .cl-work-record")) mark.remove();
  for (const link of home.querySelectorAll("li > a")) {
    const { game } = link.dataset;
    const summary = game && work.records.get(game)?.summary;
    const page = pages.find(({ page }) => link.pathname + link.search === work.site.addressOf(page));
    if (summary?.line) link.append(...recordOf(summary));
    else if (page) link.append(badge(progressOf(page, game)));
  }
}

/** From what screens/puzzle.py keeps. */
function markPuzzle(home) {
  const card = home.querySelector(".cl-home-puzzle");
  if (!card) return;
  const facts = work.site.pages().find(({ page }) => page === PUZZLES)?.facts.values() ?? [];
  const solvedToday = new RegExp(`"daily": ?"${new Date().toLocaleDateString("sv")}"`);
  const isSolved = card.toggleAttribute("data-solved", [...facts].some((kept) => solvedToday.test(kept)));
  card.dataset.asks ??= card.lastChild.textContent;
  card.lastChild.textContent = isSolved ? "Solved! A new one tomorrow." : card.dataset.asks;
}

/** Lessons that came in a link or a file have no tile to mark. */
function linkedLessons(pages) {
  const rows = pages.filter(({ page }) => work.site.isLinkedLesson(page)).map(({ page, facts }) => {
    const title = String(facts.get("page")?.title ?? "A lesson from a link");
    return make("li", {}, make("a", { href: work.site.addressOf(page) }, title));
  });
  return rows.length > 0 && make("ul", { className: "cl-work-linked", ariaLabel: "Lessons from links" }, ...rows);
}

function carryOn({ page, facts }) {
  const step = facts.get("step");
  const numbered = step?.number ? `, step ${step.number} of ${step.of}` : "";
  const place = page.startsWith("games/") ? "" : numbered;
  const link = make("a", { href: work.site.addressOf(page) }, "Carry on");
  const words = make("span", {}, `${facts.get("page")?.title ?? page}${place}`);
  return make("p", { className: "cl-home-today cl-work-next" }, link, words);
}

function loader(problem) {
  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    if (!file) return;
    const reason = await load(file);
    if (!reason) return location.reload();
    problem.textContent = `“${file.name}” ${reason} Your work here has not changed.`;
    chooser.value = ""; // so that the same file can be chosen again
  };
  return [button("Load my work", () => chooser.click()), chooser];
}

/** The work that has been set aside, with the ways to get it back. */
async function listSetAside(panel, problem) {
  const all = await setAside();
  if (!all.length) return;
  const back = (label, entry) => button(label, changing(() => bringBack(entry), problem));
  const rows = all.map((entry) => {
    const whose = entry.file ? `Before loading “${entry.file}”` : entry.name || "No name";
    const remove = button("Delete", async () => {
      if (!confirm(`Delete this work? You cannot undo it.\n${whose}: ${whereAndWhen(entry)}`)) return;
      if (await discard(entry)) fillHome(panel.parentElement);
    });
    const words = make("p", {}, make("b", {}, whose), whereAndWhen(entry));
    return make("div", { className: "cl-work-buttons" }, words, back("Get it back", entry), remove);
  });
  if (all[0].file && Date.now() - all[0].since < UNDO_MS) {
    const said = make("p", {}, `“${all[0].file}” has been merged with your work here.`);
    problem.before(make("div", { className: "cl-work-buttons" }, said, back("Undo", all[0])));
    panel.parentElement?.prepend(panel);
  }
  problem.before(make("details", {}, make("summary", {}, `Work set aside (${all.length})`), ...rows));
}

function fillHome(home) {
  const unlisted = [work.site.page().split("?")[0], "desk.ipynb"]; // a student may use this browser next
  const pages = work.site.pages().filter(({ page }) => !unlisted.includes(page));
  const problem = make("p", { className: "cl-work-problem" });
  problem.setAttribute("role", "alert");
  const any = pages.length > 0;
  const { name } = about();
  const handsIn = work.site.isOwn && lessonsWithWork().length > 0;
  const panel = make(
    "section",
    { className: "cl-work", ariaLabel: "My work" },
    !any && make("p", {}, "Worked on another device? Bring your work here."),
    handsIn && button("Hand in all my lessons", handInAll),
    any && downloadButton(),
    ...loader(problem),
    any && button("Start afresh", changing(() => swapFor({}), problem)),
    name && button("Not you?", askWhose),
    problem,
    linkedLessons(pages),
  );
  for (const old of home.querySelectorAll(".cl-work, .cl-work-next")) old.remove();
  if (handsIn && !("folds" in home.dataset)) home.prepend(panel); // or it would be under every tile
  else home.append(panel);
  const latest = pages.find(({ page }) => page !== PUZZLES);
  const ways = home.querySelector(".cl-ways-in");
  if (latest && ways) ways.after(carryOn(latest));
  else if (latest) home.prepend(carryOn(latest));
  markLinks(home, pages);
  markPuzzle(home);
  if (work.site.isOwn) listSetAside(panel, problem);
}

function watchForHome() {
  const cells = document.querySelector(".cl-site-cells");
  const look = () => {
    const home = cells.querySelector(".cl-home");
    if (!home || home.querySelector(".cl-work")) return;
    fillHome(home);
    addEventListener("storage", () => fillHome(home));
    addEventListener("pageshow", ({ persisted }) => persisted && fillHome(home)); // by Back
    document.addEventListener("visibilitychange", () => markPuzzle(home)); // it may be another day
    // The second half of a double tap would land on a tile of the list that the first has opened.
    home.addEventListener("click", (event) => event.detail > 1 && event.target.closest("a") && event.preventDefault());
  };
  new MutationObserver(look).observe(cells, { subtree: true, childList: true });
  look();
}

// A page that only reports an error keeps nothing.
if (work && window.name !== UNSEEN) {
  tellOfTroubles();
  watchForHome();
  if (work.site.isOwn) watchForAnother();
  document.body.toggleAttribute("data-hands-in-all", work.site.isOwn);
  addEventListener("click", ({ target }) => target.closest?.(".cl-hand-in-all button") && handInAll());
}
