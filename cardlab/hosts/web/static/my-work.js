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

function progressOf({ facts }) {
  const { done, tasks } = facts.get("page") ?? {};
  if (!(done > 0 && tasks > 0)) return "Started";
  return done >= tasks ? "✓ Done" : `${done} of ${tasks} done`;
}

function markLinks(home, pages) {
  for (const mark of home.querySelectorAll(".cl-work-done")) mark.remove();
  for (const link of home.querySelectorAll("li > a")) {
    const page = pages.find(({ page }) => link.pathname + link.search === work.site.addressOf(page));
    if (page) link.append(make("span", { className: "cl-work-done" }, " ", progressOf(page)));
  }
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
  const place = step?.number ? `, step ${step.number} of ${step.of}` : "";
  const link = make("a", { href: work.site.addressOf(page) }, "Carry on");
  return make("p", { className: "cl-work-next" }, link, `${facts.get("page")?.title ?? page}${place}`);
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
  }
  problem.before(make("details", {}, make("summary", {}, `Work set aside (${all.length})`), ...rows));
  panel.parentElement?.prepend(panel);
}

function fillHome(home) {
  const unlisted = [work.site.page().split("?")[0], "desk.ipynb"]; // a student may use this browser next
  const pages = work.site.pages().filter(({ page }) => !unlisted.includes(page));
  const problem = make("p", { className: "cl-work-problem" });
  problem.setAttribute("role", "alert");
  const any = pages.length > 0;
  const { name } = about();
  const { practisePage } = document.body.dataset;
  const offersPractice = any && practisePage && pages[0].page !== "practise.ipynb"; // or Carry on leads there
  const panel = make(
    "section",
    { className: "cl-work", ariaLabel: "My work" },
    any ? carryOn(pages[0]) : make("p", {}, "Worked on another device? Bring your work here."),
    offersPractice && make("a", { href: practisePage, className: "cl-work-practise" }, "Practise my mistakes"),
    work.site.isOwn && lessonsWithWork().length > 0 && button("Hand in all my lessons", handInAll),
    any && downloadButton(),
    ...loader(problem),
    any && button("Start afresh", changing(() => swapFor({}), problem)),
    name && button("Not you?", askWhose),
    problem,
    linkedLessons(pages),
  );
  home.querySelector(".cl-work")?.remove();
  if (any) home.prepend(panel);
  else home.append(panel); // a newcomer has nothing to carry on with
  markLinks(home, pages);
  if (work.site.isOwn) listSetAside(panel, problem);
}

function watchForHome() {
  const cells = document.querySelector(".cl-site-cells");
  const look = () => {
    const home = cells.querySelector(".cl-home");
    if (!home || home.querySelector(".cl-work")) return;
    fillHome(home);
    addEventListener("storage", () => fillHome(home));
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
