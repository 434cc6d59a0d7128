// Turns clicks, typing and chosen files into messages.

import { guardSecondClicks } from "./second-click.js";

export function listen(root, tell) {
  const source = (event, name) => event.target.closest(`[data-on~="${name}"]`);
  guardSecondClicks();

  root.addEventListener("click", (event) => {
    const element = source(event, "click");
    if (!element) return;
    tell(element, "click");
    // On a phone, what a button changes may be well above it.
    if (element.dataset.shows) {
      const near = element.closest(".cl-table") ?? root;
      near.querySelector(element.dataset.shows).scrollIntoView({ block: "nearest" });
    }
  });

  root.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // held down, it plays once
  });

  // JupyterLab cancels any line break typed in a cell, and with it the Enter that submits a form.
  const keepEnter = (event) => event.inputType === "insertLineBreak" && event.stopPropagation();
  root.addEventListener("beforeinput", keepEnter, true);

  root.addEventListener("click", ({ target }) => {
    const thumb = target.matches("[data-nudge]") && target.parentElement.querySelector("input");
    if (!thumb) return;
    thumb.stepUp(Number(target.dataset.nudge));
    for (const name of ["input", "change"]) thumb.dispatchEvent(new Event(name, { bubbles: true }));
  });

  root.addEventListener("input", (event) => {
    if (event.target.type === "range") {
      thumbs.set(event.target, event.target.value);
      showSlides(root);
    }
    if (source(event, "input")) tell(event.target, "input", event.target.value);
  });

  root.addEventListener("change", (event) => {
    const control = source(event, "change"); // it may be a group of radio buttons
    if (control) tell(control, "change", event.target.value);
    if (source(event, "file")) sendFiles(event.target, tell);
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    tell(event.target, "submit", Object.fromEntries(new FormData(event.target)));
  });
}

const thumbs = new WeakMap(); // where the user put each, which is newer than any description

/** A slider's description has every slide, so the picture never waits for an answer. */
export function showSlides(root) {
  for (const thumb of root.querySelectorAll(".cl-slider input")) {
    if (!thumbs.has(thumb)) continue;
    thumb.value = thumbs.get(thumb);
    const slider = thumb.closest(".cl-slider");
    const slides = [...slider.querySelectorAll("[data-slide]")];
    const shown = slides[thumb.value];
    for (const slide of slides) slide.hidden = slide !== shown;
    thumb.setAttribute("aria-valuetext", shown.dataset.slide);
    const status = slider.querySelector('[role="status"]').firstChild;
    if (status.data !== shown.dataset.says) status.data = shown.dataset.says;
  }
}

const PIECE = 4_000_000; // bytes. Encoded, it must fit in one of a server's 10 MiB messages.
let sending = Promise.resolve();

function sendFiles(chooser, tell) {
  for (const file of chooser.files) sending = sending.then(() => sendFile(file, chooser, tell));
}

export async function sendFile(file, chooser, tell) {
  // One byte over the limit is enough for the host to refuse it, however large the file is.
  const size = Math.min(file.size, Number(chooser.dataset.largest) + 1);
  const piece = Math.floor(document.body.dataset.piece ?? PIECE); // a host may need smaller ones
  for (let start = 0; start === 0 || start < size; start += piece) {
    const end = Math.min(start + piece, size);
    const part = file.slice(start, end);
    const content = await ("takesBytes" in document.body.dataset ? part.arrayBuffer().catch(() => "") : base64Of(part));
    tell(chooser, "file", { name: file.name, content, start, more: end < size });
  }
  chooser.value = ""; // so that the same file can be chosen again
}

function base64Of(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(reader.result?.split("base64,")[1] ?? "");
  });
}
