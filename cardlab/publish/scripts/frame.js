// The one page that talks to the school's system. It stays put while the site's pages come and go
// in its frame, and holds the student's work for them: see framed.js.

import { addMarks, blank, decode, encode, merged } from "./suspend-data.js";

const COMMIT_AFTER_MS = 1500;
const RETRY_AFTER_MS = 15_000;
const SAID = {
  saved: "Saved",
  partly: "Score saved. Some of your work is on this device only.",
  alone: "Your school’s system was not found, so it gets no score. Use Hand in at the end of a lesson.",
  newer: "A newer cardlab saved your work, so this one sends no score. Tell your teacher.",
  damaged: "The work that your school kept could not be read. Your score is safe.",
  refused: "Not saved to your school yet. Check your connection, and keep this page open.",
};

const course = JSON.parse(document.querySelector("#course").textContent);
const frame = document.querySelector("iframe");
const folder = new URL(".", location.href).pathname;
const show = (id, text) => {
  if (document.getElementById(id).textContent !== text) document.getElementById(id).textContent = text;
};
const say = (state) => {
  show("state", SAID[state]);
  document.querySelector("header").toggleAttribute("data-trouble", !["saved", "partly"].includes(state));
};

/** A window on another host, or blocked storage, throws. */
function orNull(attempt) {
  try {
    return attempt() ?? null;
  } catch {
    return null;
  }
}

/** In a window around this one, or around the one that opened it. */
function findApi(around, openers = 3) {
  const api = orNull(() => (around.API.LMSInitialize ? around.API : null));
  if (api) return api;
  if (around.parent !== around) return findApi(around.parent, openers);
  return openers && around.opener ? findApi(around.opener, openers - 1) : null;
}

const agreed = (call) => String(orNull(call)) === "true";

/** Every exercise in the package, as [points, settled]. */
const marksOf = ({ marks }) =>
  Object.entries(course.lessons).flatMap(([page, length]) => {
    const tried = Object.values(marks[page] ?? {});
    return Array.from({ length }, (_, place) => tried[place] ?? [1, false]);
  });

function scoreOf(progress) {
  const marks = marksOf(progress);
  const points = marks.reduce((sum, [earned, settled]) => sum + (settled ? earned : 0), 0);
  return Math.round((100 * points) / marks.length);
}

function isComplete(progress) {
  const marks = marksOf(progress);
  if (marks.length) return marks.every(([, settled]) => settled);
  const fact = (key) => orNull(() => JSON.parse(progress.facts[key]).value);
  const isDone = (summary) => summary && summary.done >= summary.tasks;
  return (
    course.games.every((page) => fact(`${page} learnt`)) &&
    Object.keys(course.lessons).every((page) => isDone(fact(`${page} page`)))
  );
}

/** This browser's copy, which has what the school's has no room for. Each student has their own. */
function localCopy(student) {
  const key = `cardlab-school ${folder} ${student}`;
  const read = () => orNull(() => JSON.parse(localStorage.getItem(key)));
  return {
    read: () => (read()?.version === 1 && read().marks && read().facts ? read() : blank()),
    write: (kept) =>
      student && orNull(() => localStorage.setItem(key, JSON.stringify({ ...kept, version: 1 }))),
  };
}

async function connect(api) {
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  const set = (name, value) => agreed(() => api.LMSSetValue(`cmi.${name}`, String(value)));
  const began = Date.now();
  const suspended = get("suspend_data");
  const theirs = await decode(suspended);
  if (theirs.trouble === "newer") {
    api.LMSFinish("");
    return say("newer");
  }

  const copy = localCopy(get("core.student_id"));
  const ours = copy.read();
  // The school had this work and now has none: the teacher has allowed a new attempt.
  const afresh = ours.sent && !suspended && get("core.entry") === "ab-initio";
  const progress = merged(afresh ? blank() : ours, theirs.trouble ? blank() : theirs);
  progress.sent = Boolean(suspended);
  let best = Number(get("core.score.raw")) || 0;
  let finished = ["completed", "passed", "failed"].includes(get("core.lesson_status"));
  let packed = { text: suspended, whole: true };
  let place = get("core.lesson_location");
  let sent = null; // what the school last took
  let [timer, packing, stale, left] = [null, false, false, false];

  function report() {
    const scored = marksOf(progress).length > 0;
    if (scored) {
      best = Math.max(best, scoreOf(progress));
      show("score", `Score: ${best} of 100`);
    }
    finished ||= isComplete(progress);
    const values = { "core.exit": "suspend", "core.lesson_location": place, suspend_data: packed.text };
    if (scored && Object.keys(progress.marks).length) {
      Object.assign(values, { "core.score.min": 0, "core.score.max": 100, "core.score.raw": best });
    }
    // Passing and failing are the school's to decide, from the score.
    if (!["passed", "failed"].includes(get("core.lesson_status"))) {
      values["core.lesson_status"] = finished ? "completed" : "incomplete";
    }
    return values;
  }

  function commit() {
    clearTimeout(timer);
    timer = null;
    if (left) return;
    const values = report();
    // The count alone is no news: scrolling raises it.
    const news = JSON.stringify(values).replace(/(CARDLAB-\d+)\.\d+/, "$1");
    if (news === sent) return;
    const taken = Object.entries(values).map(([name, value]) => set(name, value));
    if (!agreed(() => api.LMSCommit("")) || taken.includes(false)) {
      sent = null;
      timer = setTimeout(commit, RETRY_AFTER_MS);
      return say("refused");
    }
    sent = news;
    progress.sent = true;
    copy.write(progress);
    say(packed.whole ? "saved" : "partly");
  }

  /** Packing cannot be waited for as a page closes, so it is done after every change. */
  async function pack() {
    stale = true;
    if (packing) return;
    packing = true;
    while (stale) {
      stale = false;
      packed = await encode(progress);
    }
    packing = false;
  }

  async function changed(urgent = false) {
    progress.count++;
    copy.write(progress);
    await pack();
    if (urgent && !packing) commit();
    else timer ??= setTimeout(commit, COMMIT_AFTER_MS);
  }

  function leave() {
    if (left) return;
    commit();
    left = true;
    const seconds = Math.min(Math.max(Date.now() - began, 0), 86_399_000);
    set("core.session_time", new Date(seconds).toISOString().slice(11, 19));
    api.LMSFinish("");
  }

  await pack();
  commit();
  if (theirs.trouble) say(theirs.trouble);
  addEventListener("beforeunload", commit); // later than this, a browser may send nothing
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.addEventListener("visibilitychange", commit);
  addEventListener("storage", () => {
    const other = copy.read(); // the same student may have a second tab
    if (other.count > progress.count) Object.assign(progress, merged(progress, other));
  });

  // Schools give "Family, Given".
  const name = get("core.student_name").split(",").reverse().join(" ").replace(/\s+/g, " ").trim();
  show("student", name);
  window.cardlabSchool = {
    name,
    facts: () => progress.facts,
    keep(key, text) {
      if (text === null) delete progress.facts[key];
      else progress.facts[key] = text;
      changed();
    },
    mark(page, standings) {
      const before = JSON.stringify(progress.marks);
      addMarks(progress.marks, page, standings);
      if (Object.keys(standings).length >= course.lessons[page]) {
        // A newer package may have dropped an exercise.
        const known = progress.marks[page] ?? {};
        for (const name of Object.keys(known)) if (!(name in standings)) delete known[name];
      }
      if (JSON.stringify(progress.marks) !== before) changed(true);
    },
    arrive(page) {
      place = page.slice(0, 255);
      timer ??= setTimeout(commit, COMMIT_AFTER_MS);
    },
  };
  return place;
}

const api = findApi(window);
const place = api && agreed(() => api.LMSInitialize("")) ? await connect(api) : say("alone");
const page = course.pages.includes(place) ? place : "index.html";
frame.src = page.split("/").map(encodeURIComponent).join("/");
