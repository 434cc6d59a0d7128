// Brings a published page to life. Python runs in worker.js, so the page itself never waits for it.
// <body data-python> is "starting", then "ready" once every cell has run, or else "failed".

import { namesIn, redraw, replaceOutputs, save } from "./outputs.js";
import { isZip } from "./parts.js";
import { showFailure, showProgress } from "./progress.js";

const PAUSE_MS = 700; // without a click, before cells that nobody is looking at are run
const RETRY_MS = 3000;
const PATIENCE_MS = 800; // before a slow answer gets a progress mark

const page = JSON.parse(document.getElementById("cardlab-page").textContent);
const state = document.body.dataset;
state.takesBytes = ""; // so a file need not be encoded
// A frozen cell runs, for what later cells need of it, but keeps showing what was published.
const elementOf = (index) => (page.frozen.includes(index) ? null : document.querySelector(`[data-cell="${index}"]`));
const waiting = [...page.notebook.cells.keys()].filter((index) => {
  const { cell_type, metadata } = page.notebook.cells[index];
  return cell_type === "code" && !metadata?.tags?.includes("skip-execution");
});
const unanswered = []; // the worker answers in order
const inView = new Set(); // indexes of cells
let worker;
let rest; // the fetching of what the page did not start with
let later = []; // the addresses of those parts
let news = { stage: "Getting ready…" };
let [arrived, prefetched, lastUsed] = [false, false, 0];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Talking to the worker

function ask(request) {
  const asked = { request, since: performance.now() };
  asked.answer = new Promise((resolve) => Object.assign(asked, { resolve }));
  unanswered.push(asked);
  const [text, file] = [JSON.stringify(request), request.message?.value?.content];
  worker.postMessage(file instanceof ArrayBuffer ? [text, file] : text);
  setTimeout(report, PATIENCE_MS + 10);
  return asked.answer;
}

function send(screen, message) {
  if (message.event !== "visit" && !message.restore) lastUsed = performance.now();
  ask({ screen, message });
}

function hear({ data }) {
  if (data.trouble) fail(data.trouble, data.cause);
  else if (data.later) later = data.later;
  else if (data.stage) news = data;
  else answered(JSON.parse(data));
  report();
}

function answered(reply) {
  const { request, resolve } = unanswered.shift();
  const cell = reply.outputs && elementOf(request.cell);
  [arrived, news] = [true, {}];
  resolve(reply);
  if (reply.standings) window.cardlabSchool.mark(page.path, reply.standings);
  if (cell) replaceOutputs(cell, reply.outputs, send);
  for (const [name, changes] of Object.entries(reply.screens)) redraw(name, changes);
  if (reply.download) save(request.screen, reply.download);
  mendLinks();
}

function report() {
  if (state.python === "failed") return;
  const slow = ({ request, since }) => request.screen && performance.now() - since > PATIENCE_MS;
  const starting = !arrived || isWanted();
  if (!starting && !unanswered.some(slow)) return showProgress();
  showProgress(news.stage ?? (starting ? "Nearly there…" : "Thinking…"), news.bytes);
}

function fail(trouble, cause) {
  if (state.python === "failed") return;
  state.python = "failed";
  // After a cell's failure, the screens above it still work.
  if (trouble !== "cell") for (const each of document.querySelectorAll(".cl-host")) each.dataset.stopped = "";
  showFailure(trouble, cause);
}

// Running the cells

/** Whether the visitor can see a cell that has not run, or a step that waits for their kept work. */
function isWanted() {
  const opening = document.querySelector("[data-step]:not([hidden]) [data-opening]");
  return waiting.some((index) => opening || inView.has(index));
}

/** Fetched here, since a worker that is waiting for one part can take in no other. */
async function fetchRest(urls) {
  const fetchOne = async (url) => {
    const response = await fetch(url, { priority: "low" }).catch(() => null);
    const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
    if (bytes && isZip(bytes)) return worker.postMessage({ url, bytes }, [bytes]);
    await pause(RETRY_MS);
    urls.push(url);
  };
  const work = async () => {
    while (urls.length) await fetchOne(urls.shift());
  };
  await Promise.all([work(), work()]); // few at a time, to leave the line free for a click
  prefetched = true;
}

/** Loading numpy holds up clicks, so unseen cells wait for the downloads, and for a pause in play. */
async function goodMoment() {
  if (!rest) {
    const began = performance.now(); // the screens that are in view come first
    await unlessWanted(() => performance.now() - began > PAUSE_MS);
    if (!isWanted()) {
      const numpy = page.packages.includes("numpy.zip") ? [] : [new URL(`${page.runtime}numpy.zip`, location.href).href];
      rest = fetchRest([...later, ...numpy]);
    }
  }
  await unlessWanted(() => prefetched && performance.now() - lastUsed > PAUSE_MS);
}

async function unlessWanted(isTime) {
  while (!isWanted() && !isTime()) await pause(50);
}

async function runCells() {
  while (waiting.length) {
    if (arrived) await goodMoment();
    const cell = elementOf(waiting[0]);
    const { failure } = await ask({ cell: waiting[0], showing: cell && namesIn(cell) });
    if (failure) return fail("cell", failure);
    waiting.shift();
    report();
  }
  await Promise.all(unanswered.map(({ answer }) => answer)); // kept work is on its way back
  if (state.python === "failed") return;
  recount();
  state.python = "ready";
  await pause(PAUSE_MS);
  rest ??= fetchRest(later);
}

/** The home page's count of what is done here may have been made while screens were missing. */
function recount() {
  if (window.cardlabWork?.get("page")) window.cardlabWork.set("page", null); // which writes it afresh
}

function start() {
  worker = window.cardlabPython ?? window.startPython(); // both are from page.html.j2
  worker.onmessage = hear;
  worker.onerror = ({ message }) => fail(message ? "old" : "missing", message ?? "worker.js");
  for (const event of worker.unheard) worker[`on${event.type}`](event);

  const noteViews = (entries) => {
    for (const { target, isIntersecting } of entries) {
      inView[isIntersecting ? "add" : "delete"](Number(target.dataset.cell));
    }
    report();
  };
  const watcher = new IntersectionObserver(noteViews, { rootMargin: "100%" });
  for (const cell of waiting.map(elementOf)) if (cell) watcher.observe(cell);
  report();
  runCells();
}

/** A notebook's own links name notebooks. */
function mendLinks() {
  for (const link of document.querySelectorAll('[data-cell] a[href*=".ipynb"]:not([download])')) {
    if (link.origin === location.origin) link.pathname = link.pathname.replace(/\.ipynb$/, ".html");
  }
}

mendLinks();
// A home page that has only links is whole already.
const onlyLinks = /^(index|plans)\.ipynb$/.test(page.path) && !document.querySelector(".cl-first-look");
state.python = waiting.length && !onlyLinks ? "starting" : "ready";
try {
  if (state.python === "starting") start();
} catch (error) {
  fail("old", String(error));
}
