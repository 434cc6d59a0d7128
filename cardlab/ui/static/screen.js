// Draws a screen's description, and tells its host what the user does.

import { useClasses } from "./classes.js";
import { listen, showSlides } from "./input.js";
import { useKeeping } from "./keeping.js";
import { keepingFocus, useArrows } from "./keyboard.js";
import { useMarking } from "./marking.js";
import { sliding } from "./motion.js";
import { useMistakes } from "./my-mistakes.js";
import { patchChildren } from "./patch.js";
import { usePrinting } from "./print.js";
import { useRecord } from "./record.js";
import { useToday } from "./today.js";
import { useTyping } from "./typing.js";
import { useLessonLinks, useVisits } from "./visit.js";

const ASK_AGAIN_MS = 4000;

/**
 * Take over `root`. Messages go to `send`; pass each new description to `show`.
 * What is typed is kept in `store`, which needs only get and set: see typing.js.
 */
export function mount(root, send, store = window.cardlabWork) {
  let turn = null;
  let timer = null;
  let waitingOn = null;
  let used = false;
  let latest = null;
  let dragging = null;
  const keeping = useKeeping(root, send, store, () => show(latest));
  const keepDraft = (name, draft) => root.querySelector("[data-private]") || store.set(name, draft);
  const typing = useTyping(root, store && { ...store, set: keepDraft }, tell);
  const classes = useClasses(root, tell);
  function tell(element, event, value) {
    const byUser = !["timer", "visit", "classes"].includes(event);
    used ||= byUser;
    const receipt = typing.sending(element, event);
    keeping.send({ turn, key: element.dataset.key, event, value, receipt }, byUser);
  }

  root.classList.add("cl-screen");
  root.tabIndex = -1;
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys
  listen(root, tell);
  root.addEventListener("cardlab-visit", ({ target, detail }) => tell(target, "visit", detail)); // from all-lessons.js
  useArrows(root);
  useMarking(root);
  usePrinting(root);
  if (!CSS.supports("width", "1cqw")) measureContainerUnit(root);
  const keepGame = useVisits(root, tell);
  const followLessonLinks = useLessonLinks(root, tell, store?.site);
  const keepRecord = useRecord(root, tell, store);
  const mistakes = useMistakes(root, tell, store);
  const today = useToday(root, tell);

  function keepTime() {
    const clocks = [...root.querySelectorAll('[data-on~="timer"]')];
    const clock = clocks.find((each) => !each.closest("[inert]"));
    const wanted = clock && `${turn} ${clock.dataset.key} ${clock.dataset.wait}`;
    if (wanted === waitingOn) return;
    waitingOn = wanted;
    clearTimeout(timer);
    const ring = () => {
      timer = setTimeout(ring, ASK_AGAIN_MS); // in case the message is lost
      tell(clock, "timer");
    };
    if (clock) timer = setTimeout(ring, Number(clock.dataset.wait));
  }

  let lastProblem = null;
  function bringProblemIntoView() {
    const problem = root.querySelector(".cl-problem");
    if (problem !== lastProblem && used) problem?.scrollIntoView({ block: "nearest" });
    lastProblem = problem;
  }

  function show(description) {
    latest = description;
    if (!keeping.isReady(description)) return;
    turn = description.turn;
    const redraw = () => patchChildren(root, [description.root], description.art);
    keepingFocus(root, () => sliding(root, redraw));
    showSlides(root);
    root.dataset.turn = turn;
    bringProblemIntoView();
    keepGame();
    keeping.keep(description); // after the visit, which may change the address
    typing.drawn(description);
    keepTime();
    followLessonLinks();
    keepRecord();
    mistakes.drawn();
    today.drawn();
    classes.drawn();
    if (!dragging && root.querySelector("[data-drag]")) {
      dragging = import("./drag.js").then(({ useDragging }) => useDragging(root));
    }
  }

  return {
    show,

    download({ name, text, base64 }) {
      const content = text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([content]));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    },

    wasUsed: () => used,

    stop() {
      clearTimeout(timer);
      keeping.stop();
      typing.stop();
      mistakes.stop();
      today.stop();
      classes.stop();
    },
  };
}

/** The style sheets use --cqw in place of the unit: see ui/portable_css.py. */
function measureContainerUnit(root) {
  const measure = () => root.style.setProperty("--cqw", `${root.clientWidth / 100}px`);
  measure();
  // In the next frame, since this changes the height of what is being observed.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(root);
}
