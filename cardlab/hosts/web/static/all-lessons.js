// Hands in every lesson in one file, of ordinary codes. Each lesson is opened unseen, and its own
// Hand in makes its code: see screens/questions/handing_in.py. Nobody touches it, so it keeps nothing.

import { about } from "./set-aside.js";
import { button, make, showDialog, whereAndWhen } from "./whose-work.js";
import { save } from "./work-file.js";

export const UNSEEN = "cardlab unseen lesson"; // the name of such a window
const NO_HOMEWORK = /^(games\/|explore\/|make\/|play\.ipynb|practise\.ipynb|puzzles\.ipynb)/;
const QUESTION = /^screen (exercises-|ask-|experiment-|.*"attempts")/; // a fact's name, and its value
const [OPENING_MS, DRAWING_MS] = [120_000, 20_000];
const UNOPENED = "It did not open, or it has no Hand in. Open it to see.";
const work = window.cardlabWork;

/** The pages that may have work to hand in, each with when each screen's was last changed. */
export function lessonsWithWork() {
  const texts = work.site.everything();
  const lessons = work.site.pages().map(({ page, facts }) => {
    const changed = {};
    for (const name of [...facts.keys()].filter((name) => name.startsWith("screen "))) {
      const { at, answered = at } = work.site.parse(texts[`${page} ${name}`]);
      if (answered > 0) changed[name.slice("screen ".length)] = [answered, -new Date(answered).getTimezoneOffset()];
    }
    const { title = page, tasks } = facts.get("page") ?? {};
    const at = Math.max(0, ...Object.values(changed).map(([time]) => time));
    // A static page that was left before Python had run all of it has not counted its tasks.
    const asks = tasks > 0 || [...facts].some((fact) => QUESTION.test(fact.join(" ")));
    return { page, title: String(title), asks, changed, at };
  });
  return lessons.filter(({ page, asks, at }) => at && asks && !NO_HOMEWORK.test(page)).reverse();
}

/** Resolves to {code}, or else to {why} not. */
async function codeOf({ page, changed }, name, dialog) {
  const frame = make("iframe", { name: UNSEEN, className: "cl-work-unseen", inert: true, src: work.site.addressOf(page) });
  document.body.append(frame);
  const find = (selector) => frame.contentDocument?.querySelector(selector);
  const until = async (found, ms) => {
    // Counted in steps, so that a phone that sleeps does not use the time up.
    for (let left = ms; left > 0 && dialog.isConnected; left -= 100) {
      const result = found();
      if (result) return result;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  const hasRun = () =>
    frame.contentDocument?.readyState === "complete" &&
    frame.contentDocument.URL !== "about:blank" &&
    !find('#loading, [data-python="starting"]');
  const withWorkBack = () => {
    const note = find("[data-restored] [data-needs]");
    const isBack = (id) => find(`[data-work-id="${CSS.escape(id)}"][data-restored]`);
    const isBusy = find('[data-restoring], [data-behind], [data-python="failed"]');
    return note && !isBusy && JSON.parse(note.dataset.needs).every(isBack) && note;
  };
  const note = (await until(hasRun, OPENING_MS)) && (await until(withWorkBack, DRAWING_MS));
  const detail = JSON.stringify({ name, work: work.id(), changed });
  note?.dispatchEvent(new CustomEvent("cardlab-visit", { detail, bubbles: true }));
  const answer = note && (await until(() => find("[data-needs]")?.dataset.answer, DRAWING_MS));
  frame.remove();
  return answer ? JSON.parse(answer) : { why: UNOPENED };
}

function saveFile(name, lessons) {
  const heading = [name, ...lessons.map(({ title }) => title)].join("\n").replaceAll(":", ","); // so that it starts no code
  const advice = "These are cardlab hand-ins. Give this file to your teacher as it is.";
  const text = `${heading}\n${advice}\n\n${lessons.map(({ code }) => code).join("\n\n")}\n`;
  save(`all-lessons-${name.slice(0, 40).replace(/[\s<>:"/\\|?*.]+/g, "-")}.txt`, text);
  work.site.notes.set("unsure", "handed in");
}

export function handInAll() {
  if (document.querySelector(".cl-work-all")) return;
  const rows = lessonsWithWork().map((lesson) => {
    const tick = make("input", { type: "checkbox", checked: true });
    const said = make("small", {}, whereAndWhen({ at: lesson.at }));
    const link = make("a", { href: work.site.addressOf(lesson.page), hidden: true }, "Open it");
    const label = make("label", {}, tick, make("span", {}, make("b", {}, lesson.title), said));
    return { lesson, tick, said, link, item: make("li", {}, label, link) };
  });
  const name = make("input", { value: about().name, maxLength: 80, required: true, pattern: ".*\\S.*" });
  const news = make("p", { className: "cl-work-problem" }, !rows.length && "This browser has no work on any lesson yet.");
  news.setAttribute("role", "status");
  const fields = make(
    "fieldset",
    { hidden: !rows.length },
    make("ul", {}, ...rows.map(({ item }) => item)),
    make("label", { className: "cl-work-name" }, "Your full name", name),
    make("button", {}, "Save my file"),
  );
  // Some browsers save a file only straight after a click.
  const again = Object.assign(button("Save it again"), { hidden: true });

  async function onsubmit(event) {
    event.preventDefault();
    const [chosen, packed] = [rows.filter(({ tick }) => tick.checked), []];
    [fields.disabled, again.hidden] = [true, true];
    for (const { tick, said } of rows) said.textContent = tick.checked ? "Waiting…" : "Not chosen";
    for (const [index, { lesson, said, link }] of chosen.entries()) {
      news.textContent = `Packing lesson ${index + 1} of ${chosen.length}. Keep this page open…`;
      const latest = lessonsWithWork().find(({ page }) => page === lesson.page) ?? lesson;
      const { code, why } = await codeOf(latest, name.value, dialog);
      if (!dialog.isConnected) return;
      said.textContent = code ? "✓ In your file" : `✗ Left out. ${why}`;
      link.hidden = Boolean(code);
      if (code) packed.push({ ...lesson, code });
    }
    const left = chosen.length - packed.length;
    const count = `${packed.length} lesson${packed.length > 1 ? "s" : ""}${left ? `, and leaves out ${left}` : ""}`;
    news.textContent = packed.length
      ? `Your file has ${count}. Your teacher does not have it until you send it.`
      : "There is no file, because no lesson would be in it.";
    [fields.disabled, again.hidden] = [false, !packed.length];
    again.onclick = saveFile.bind(null, name.value.trim(), packed);
    if (packed.length) again.click();
    close.focus();
  }

  const close = button("Close", () => dialog.remove());
  const dialog = make(
    "dialog",
    { className: "cl-work cl-work-whose cl-work-all", ariaLabel: "Hand in all my lessons" },
    make("h2", { tabIndex: -1, autofocus: true }, "Hand in all my lessons"),
    make("form", { onsubmit }, fields),
    news,
    again,
    close,
  );
  showDialog(dialog);
}
