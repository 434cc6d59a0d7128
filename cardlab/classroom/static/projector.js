// Nobody scrolls a projector. Its slide is laid out as large as will fit, but never too small for
// the back of the room: what is still too long is cut into pages, which turn by themselves.

// For a window of 1280 by 720, in which these make ordinary text 21 to 32 pixels tall.
const ZOOMS = [1.3, 1.45, 1.6, 1.8, 2];
const TABLE_ZOOMS = [0.5, 0.7, 0.8, 0.9, 1, 1.15]; // a game is of no use in pieces
const LAYOUTS = ["narrow", "even", "wide", "stacked", "columns"]; // of a step's words: see the CSS
const READING_MS = 15_000;
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

const root = document.getElementById("screen");
const counter = document.getElementById("pages");
const slide = () => root.querySelector(".cl-class-slide");
const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1;
const wideParts = () => [...root.querySelectorAll(".cl-lesson-wide")];
let shown, timer;
let page = 0;
let pages = 1;

function fits(layout, zoom) {
  root.dataset.layout = layout;
  root.style.setProperty("--zoom", zoom * Math.sqrt((innerWidth * innerHeight) / (1280 * 720)));
  const { scrollHeight, clientHeight } = slide();
  const roundVenn = root.querySelectorAll(".cl-space :has(.cl-venn)"); // a narrow column would cut it
  return scrollHeight <= clientHeight + 1 && ![slide(), ...wideParts(), ...roundVenn].some(isTooWide);
}

export function fit() {
  pages = 1;
  if (slide()) layOut();
  if (shown !== slide()?.firstElementChild) {
    shown = slide()?.firstElementChild;
    page = 0;
    clearInterval(timer);
    timer = setInterval(() => turnTo(page + 1), READING_MS);
  }
  turnTo(Math.min(page, pages - 1));
}

/** Each try is slow, so a layout is tried only at zooms that beat the best so far. */
function growToFit(layouts, zooms) {
  let best;
  let next = 0;
  for (const layout of layouts) {
    while (next < zooms.length && fits(layout, zooms[next])) best = [layout, zooms[next++]];
  }
  return best && fits(...best);
}

function layOut() {
  const zooms = root.querySelector(".cl-tables-watched") ? [...TABLE_ZOOMS, ...ZOOMS] : ZOOMS;
  const layouts = root.querySelector(".cl-lesson-board[data-both]") ? LAYOUTS : LAYOUTS.slice(-2);
  for (const part of wideParts()) part.firstElementChild.style.zoom = "";
  // Before a step is cut up it loses the last step's charts, and screens that every student has.
  for (const detail of ["all", "less"]) {
    root.dataset.detail = detail;
    if (growToFit(layouts, zooms)) return;
  }
  fits("pages", zooms[0]);
  for (const part of wideParts().filter(isTooWide)) {
    part.firstElementChild.style.zoom = (0.98 * part.clientWidth) / part.scrollWidth;
  }
  pages = Math.round(slide().scrollWidth / slide().clientWidth);
}

function turnTo(number) {
  page = (number + pages) % pages;
  slide()?.scrollTo(page * slide().clientWidth, 0);
  counter.textContent = pages > 1 ? `Page ${page + 1} of ${pages}` : "";
}

function turnByHand(by) {
  clearInterval(timer);
  turnTo(page + by);
}

/** Uncovers a working's next line, or covers its last, unless a page must be turned first. */
function moveWorking(by) {
  const buttons = [...root.querySelectorAll(`[data-move="${by > 0 ? "next" : "back"}"][aria-disabled="false"]`)];
  const button = buttons.at(by > 0 ? 0 : -1);
  const lines = button?.closest(".cl-uncover").querySelector(".cl-uncover-lines");
  const line = lines && (by > 0 ? lines.querySelector("[data-covered]") : lines.firstElementChild);
  const { left } = line?.getBoundingClientRect() ?? {};
  if (!line || (pages > 1 && (by > 0 ? left > innerWidth : left < 0))) return false;
  clearInterval(timer);
  button.click();
  return true;
}

function onKey(event) {
  const by = KEYS[event.key];
  if (!by || (event.key === " " && event.target.closest("button"))) return;
  if (moveWorking(by)) event.preventDefault();
  else if (pages > 1) turnByHand(by);
}

export function startProjector() {
  addEventListener("resize", fit);
  root.addEventListener("load", fit, true); // a picture takes up its room only once it has loaded
  addEventListener("click", ({ target }) => pages > 1 && !target.closest("button") && turnByHand(1));
  addEventListener("keydown", onKey);
}
