// Brings a published page to life. Python runs in worker.js, so the page itself never waits for it.

import { namesIn, redraw, replaceOutputs, save } from "./outputs.js";
import { showFailure, showProgress } from "./progress.js";

const PAUSE_MS = 1500; // without a click, before cells that nobody is looking at are run
const PATIENCE_MS = 800; // before a slow answer gets a progress mark
const ADVICE = {
  old: "This browser is too old to run the games and questions. Update it, or try another.",
  missing:
    "A part of this site did not arrive. Check your connection, and reload. " +
    "If it happens again, tell whoever gave you the link.",
  stopped:
    "The games and questions on this page have stopped. " +
    "Close other tabs, in case memory ran out, and reload.",
  cell:
    "This page stopped part of the way through, so what comes after that will not work. " +
    "Reload. If it happens again, show this to whoever gave you the link.",
};

const page = JSON.parse(document.getElementById("cardlab-page").textContent);
const state = document.body.dataset;
const elementOf = (index) => document.querySelector(`[data-cell="${index}"]`);
const waiting = [...page.notebook.cells.keys()].filter((index) => {
  const { cell_type, metadata } = page.notebook.cells[index];
  const skipped = page.frozen.includes(index) || metadata?.tags?.includes("skip-execution");
  return cell_type === "code" && !skipped;
});
const unanswered = []; // the worker answers in order
const inView = new Set(); // indexes of cells
let worker;
let news = { stage: "Fetching Python…" };
let lastUsed = 0;

// Talking to the worker

function ask(request) {
  return new Promise((resolve) => {
    unanswered.push({ request, resolve, since: performance.now() });
    worker.postMessage(JSON.stringify(request));
    setTimeout(report, PATIENCE_MS + 10);
  });
}

function hear({ data }) {
  if (data.trouble) return fail(data.trouble, data.cause);
  if (!data.reply) {
    news = data;
    return report();
  }
  const { request, resolve } = unanswered.shift();
  const reply = JSON.parse(data.reply);
  const cell = reply.outputs && elementOf(request.cell);
  news = {};
  if (cell) replaceOutputs(cell, reply.outputs, send);
  for (const [name, changes] of Object.entries(reply.screens)) redraw(name, changes);
  if (reply.download) save(request.screen, reply.download);
  mendLinks();
  resolve(reply);
  report();
}

function send(screen, message) {
  if (message.event !== "visit" && !message.restore) lastUsed = performance.now();
  ask({ screen, message });
}

/** Someone is waiting if they can see a cell that has not run, or their click is unanswered. */
function report() {
  if (state.python === "failed") return;
  const slow = ({ request, since }) => request.screen && performance.now() - since > PATIENCE_MS;
  const starting = state.python === "starting" && isWanted();
  if (!starting && !unanswered.some(slow)) return showProgress();
  showProgress(news.stage ?? (starting ? "Setting out the page…" : "Thinking…"), news.bytes);
}

function fail(trouble, cause) {
  if (state.python === "failed") return;
  state.python = "failed";
  showFailure(ADVICE[trouble], cause);
}

// Running the cells

function isWanted() {
  return waiting.some((index) => inView.has(index));
}

/** Loading numpy holds up clicks, so it waits for its download, and for a pause in the play. */
async function goodMoment() {
  const began = performance.now();
  const paused = () => performance.now() - Math.max(began, lastUsed) > PAUSE_MS;
  if (!isWanted()) worker.postMessage({ prefetch: "numpy" });
  while (!isWanted() && !(prefetched && paused())) await new Promise((go) => setTimeout(go, 50));
  return !isWanted();
}

async function runCells() {
  let free = false;
  for (let first = true; waiting.length; first = false) {
    if (!first && !free) free = await goodMoment();
    const cell = elementOf(waiting[0]);
    const { failure } = await ask({ cell: waiting[0], showing: cell && namesIn(cell) });
    if (failure) return fail("cell", failure);
    waiting.shift();
    report();
  }
  state.python = "ready";
}

let prefetched = false;

function start() {
  const address = (path) => new URL(path, location.href).href;
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => {
    if (event.data.prefetched) prefetched = true;
    else hear(event);
  };
  worker.onerror = ({ message }) => fail(message ? "old" : "missing", message ?? "worker.js");
  worker.postMessage({ page: { ...page, app: address(page.app), runtime: address(page.runtime) } });

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      inView[isIntersecting ? "add" : "delete"](Number(target.dataset.cell));
    }
    report();
  }, { rootMargin: "100%" });
  for (const cell of waiting.map(elementOf)) if (cell) watcher.observe(cell);
  runCells();
}

/** A notebook's own links name notebooks. */
function mendLinks() {
  for (const link of document.querySelectorAll('[data-cell] a[href*=".ipynb"]:not([download])')) {
    if (link.origin === location.origin) link.pathname = link.pathname.replace(/\.ipynb$/, ".html");
  }
}

mendLinks();
// A home page that only has links is whole already.
const onlyLinks = page.path === "index.ipynb" && !document.querySelector(".cl-first-look");
state.python = waiting.length && !onlyLinks ? "starting" : "ready";
try {
  if (state.python === "starting") start();
} catch (error) {
  fail("old", String(error));
}
