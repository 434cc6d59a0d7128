// The one page that talks to the school's system. It stays put while the site's pages come and go
// in its frame, and holds the student's work for them: see framed.js.

import { blank, isComplete, LocalCopy, leftOut, merged, scoreOf } from "./progress.js";
import { SchoolLink, wayBack } from "./school-link.js";
import { decode, encode } from "./suspend-data.js";
import { copiesInVersion1 } from "./version-1.js";

const SEND_AFTER_MS = 1500; // a new mark goes at once
const RETRY_AFTER_MS = [2000, 5000, 15_000];
const REOPEN_AFTER_MS = 1500; // long enough to see how an answer was marked
const ROUTINE = {
  saving: "Saving…",
  waiting: "Still starting. Keep this page open.",
  saved: "Saved",
  partly: "Score saved. Some of your work is on this device only.",
  review: "Your score is final. Anything more stays on this device.",
};
const TROUBLES = {
  alone: "Your school’s system was not found, so it gets no score. Use Hand in at the end of a lesson.",
  browse: "This is a preview. Nothing is scored or kept.",
  newer: "A newer cardlab saved your work, so this one sends no score. Tell your teacher.",
  damaged: "The work that your school kept could not be read. Your score is safe.",
  unkept: "This browser’s storage is full or blocked, so some of your work is not being kept.",
  unsent: "Not saved to your school yet. Check your connection, and keep this page open.",
  out: "Not saved: you have been logged out. Log in, and open the activity again on this device.",
  left: "Not saved yet. This page was left for a while, so it must reload first.",
};

const course = JSON.parse(document.querySelector("#course").textContent);
const frame = document.querySelector("iframe");
const part = (id) => document.getElementById(id);

function show(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

function say(state) {
  part("state").setAttribute("aria-live", state in TROUBLES ? "polite" : "off");
  part("state").dataset.state = state;
  show("state", TROUBLES[state] ?? ROUTINE[state]);
  part("reopen").hidden = state !== "left";
  document.querySelector("header").toggleAttribute("data-trouble", state in TROUBLES);
}

async function connect(link) {
  const mode = link.get("core.lesson_mode");
  // A preview has questions of its own, or it would give away the answers to the real ones.
  const held = await decode(mode === "browse" ? "" : link.get("suspend_data"));
  if (held.trouble === "newer") return say("newer");

  const student = link.get("core.student_id");
  // What is done in a review is kept apart, so that it is never scored.
  const copy = mode === "browse" ? null : new LocalCopy(student, held, mode === "review");
  let progress = blank();
  if (copy) {
    const old = copiesInVersion1(student, held);
    progress = copy.open(merged(held, old.progress), old.keys);
  }
  let stopped = ["browse", "review"].includes(mode) ? mode : null; // why nothing is written
  let best = Math.round(link.get("core.score.raw")) || 0;
  let finished = ["completed", "passed", "failed"].includes(link.get("core.lesson_status"));
  let place = mode === "browse" ? "" : link.get("core.lesson_location");
  let packed = null; // the suspend data, as of the last time that `packing` ended
  let arrived = null; // the values that the school is known to have
  let trouble = null; // with the last sending
  let [timer, failures, isSending] = [null, 0, false];
  let [packing, isPacked] = [null, false];
  let isKept = true; // by this browser
  let isWaiting = false; // for Python, with an answer
  let isDamaged = held.trouble === "damaged"; // said until the student does something

  function values() {
    const all = { "core.exit": "suspend", "core.lesson_location": place, suspend_data: packed.text };
    if (scoreOf(course, progress) !== null && Object.keys(progress.marks).length) {
      Object.assign(all, { "core.score.min": 0, "core.score.max": 100, "core.score.raw": best });
    }
    // Passing and failing are the school's to decide, from the score.
    if (!["passed", "failed"].includes(link.get("core.lesson_status"))) {
      all["core.lesson_status"] = finished ? "completed" : "incomplete";
    }
    return all;
  }

  const hasNews = () => JSON.stringify(values()) !== JSON.stringify(arrived);

  function state() {
    if (stopped) return stopped === "review" && !isKept ? "unkept" : stopped;
    if (trouble) return trouble;
    if (isWaiting) return "waiting";
    if (packing || hasNews()) return "saving";
    if (isDamaged) return "damaged";
    return packed.whole ? "saved" : isKept ? "partly" : "unkept";
  }

  function sendAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(send, ms);
  }

  async function send({ mayReopen } = {}) {
    clearTimeout(timer);
    timer = null;
    await packing;
    if (stopped || isSending || !(trouble || hasNews())) return;
    isSending = true;
    let sent;
    const outcome = await link.send(() => (sent = values()));
    isSending = false;
    trouble = outcome === "saved" ? null : outcome;
    if (outcome === "saved") {
      [arrived, failures] = [sent, 0];
      copy.wasSent();
      if (hasNews()) sendAfter(sent["core.score.raw"] === values()["core.score.raw"] ? SEND_AFTER_MS : 0);
    } else if (outcome === "unsent") {
      sendAfter(RETRY_AFTER_MS[failures++] ?? RETRY_AFTER_MS.at(-1));
    } else if (outcome === "out") {
      stopped = outcome;
    } else if (arrived?.["core.lesson_status"] === "completed") {
      stopped = "review"; // which is how it would reopen, if not as a new attempt
    } else if (isKept) {
      // If it reopened with nobody here, it might write while the student works elsewhere.
      if (mayReopen) link.reopen();
      else link.onceUsed(() => setTimeout(send, REOPEN_AFTER_MS, { mayReopen: true }));
    }
    say(state());
  }

  /** Packing cannot be waited for as a page closes, so it is done after every change. */
  async function pack() {
    while (!isPacked) {
      isPacked = true;
      packed = await encode(held.token, progress, course);
    }
    packing = null;
    say(state());
  }

  function changed({ isUrgent = false, isOwn = true } = {}) {
    if (copy?.hasNews()) followAnotherTab();
    if (copy && isOwn) isKept = copy.write(progress);
    const score = scoreOf(course, progress);
    if (mode !== "review") best = Math.max(best, score);
    if (score !== null && copy) show("score", `Score: ${best} of 100`);
    finished ||= isComplete(course, progress);
    isPacked = false;
    packing ??= pack();
    say(state());
    if (isUrgent) send();
    else timer ??= setTimeout(send, SEND_AFTER_MS);
  }

  function followAnotherTab() {
    const before = progress.facts;
    progress = copy.withNews(progress);
    const keys = Object.keys(progress.facts).filter((key) => progress.facts[key].value !== before[key]?.value);
    setTimeout(() => frame.contentWindow.cardlabSchool?.changed(keys));
  }

  function sendBlindly() {
    if (!stopped && packed && (trouble || hasNews())) link.sendBlindly(values());
  }

  changed({ isUrgent: true });
  await packing;
  addEventListener("beforeunload", sendBlindly); // later than this, a browser may send nothing
  document.addEventListener("visibilitychange", () => document.hidden && sendBlindly());
  addEventListener("pagehide", () => {
    sendBlindly();
    if (!stopped) link.finish(); // which would mark even a preview as completed
  });
  addEventListener("pageshow", ({ persisted }) => persisted && link.reopen());
  addEventListener("online", () => send());
  addEventListener("storage", () => copy?.hasNews() && changed({ isOwn: false }));
  part("reopen").onclick = () => link.reopen();

  // Schools give "Family, Given".
  const name = link.get("core.student_name").split(",").reverse().join(" ").replace(/\s+/g, " ").trim();
  show("student", name);
  window.cardlabFrame = {
    facts: () => progress.facts,
    /** For `School` in results/scorm.py. Only a lesson has one. */
    setting: (page) =>
      course.lessons[page] && { name, marks: progress.marks[page] ?? {}, released: leftOut(course, progress, page).length > 0 },
    keep(key, fact) {
      // It comes after what it replaces, even if another device's clock is ahead.
      const at = fact.at && Math.max(fact.at, (progress.facts[key]?.at ?? 0) + 1);
      progress.facts[key] = { ...fact, at };
      isDamaged = false;
      changed();
    },
    mark(page, standings) {
      const { marks } = merged({ ...progress, facts: {} }, { marks: { [page]: standings }, facts: {} });
      if (JSON.stringify(marks) === JSON.stringify(progress.marks)) return;
      progress.marks = marks;
      changed({ isUrgent: true });
    },
    /** Whether an answer is waiting for Python to start. */
    wait(is) {
      isWaiting = is;
      say(state());
    },
    arrive(page, view) {
      link.watch(view);
      [place, isWaiting] = [page.slice(0, 255), false];
      changed();
    },
  };
  return place;
}

const link = SchoolLink.open();
if (!link && wayBack()) location.replace(wayBack());
const place = link ? await connect(link) : say("alone");
const page = course.pages.includes(place) ? place : "index.html";
frame.src = page.split("/").map(encodeURIComponent).join("/");
