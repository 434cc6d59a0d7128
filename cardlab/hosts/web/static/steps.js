// Moves through what lesson.html.j2 wrote: a lesson's steps, or a game's tabs, one at a time.
{
  const page = document.querySelector(".cl-site-cells");
  // A cell is covered until the reader has earned the answer to the prediction that it names.
  const uncover = () => {
    for (const gate of page.querySelectorAll("[data-gate]:not([data-earned])")) {
      if (!gate.querySelector("[data-revealed]")) continue;
      gate.dataset.earned = "";
      for (const cell of page.querySelectorAll(`[data-cover="${gate.dataset.gate}"]`)) {
        cell.dataset.uncovered = "";
      }
    }
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["data-revealed"] };
  new MutationObserver(uncover).observe(page, changes);
  uncover();
}

// Beside a game, and for a lesson on a phone, the page's own parts give way to one bar: see bar.css.
{
  const page = document.querySelector(".cl-site-cells");
  const about = page.querySelector(".cl-about");
  const { dataset } = document.body;
  const phone = matchMedia("(max-width: 49.99rem)");
  const fit = () => {
    for (const table of page.querySelectorAll(".cl-cell:not([data-plays]) .cl-table")) {
      table.closest(".cl-cell").dataset.plays = "";
    }
    // A game's tabs stay in one place, whichever is open.
    const within = page.dataset.steps === "steps" ? ".cl-site-cells:not([data-whole]) > :not([hidden])" : "";
    const playing = page.querySelector(`${within} [data-plays]`);
    const linked = page.querySelector(".cl-whole[data-steps]");
    const reading = phone.matches && (linked || (page.dataset.steps === "steps" && !playing));
    document.body.toggleAttribute("data-reading", Boolean(reading));
    if (playing || reading) dataset.bar = about || reading ? "title" : "";
    else delete dataset.bar;
    // A school's frame hides its score to make room, but not at a lesson's end.
    const crowded = playing || (reading && !("lastStep" in page.dataset));
    window.frameElement?.toggleAttribute("data-bar", Boolean(crowded) && !("about" in dataset));
  };
  const open = (wanted) => {
    about?.setAttribute("aria-expanded", document.body.toggleAttribute("data-about", wanted));
    fit();
  };
  about?.addEventListener("click", () => open(!("about" in dataset)));
  page.addEventListener("cardlab-step", () => open(false));
  phone.addEventListener("change", fit);
  new MutationObserver(fit).observe(page, { subtree: true, childList: true });
  fit();
}

if (document.querySelector(".cl-site-cells[data-steps]")) {
  const COVERED = "[data-cover]:not([data-uncovered])";
  const page = document.querySelector(".cl-site-cells");
  const steps = [...page.querySelectorAll("[data-step]")];
  const tabs = page.dataset.steps === "tabs";
  const kept = (name) => window.cardlabWork?.get(name);
  const keep = (name, value) => window.cardlabWork?.set(name, value);
  const read = new Set(Array.isArray(kept("read")) ? kept("read") : []);
  const left = kept("step");
  let current;
  let whole = false;

  const say = (element, words) => {
    if (element && element.textContent !== words) element.textContent = words;
  };
  const point = (link, step, words) => {
    link.hidden = !step;
    if (!step) return;
    link.href = `#${step.dataset.step}`;
    link.dataset.to = step.dataset.step;
    if (words) say(link, words(titleOf(step)));
  };

  // What a step is

  const named = (slug) => steps.find((step) => step.dataset.step === slug);
  const numberOf = (step) => steps.indexOf(step) + 1;
  const headingOf = (step) => step.querySelector("[data-heads] > :first-child");
  const noticeOf = (step) => step.querySelector(".cl-step-lock");
  const isLocked = (step) => Boolean(headingOf(step).closest(COVERED));
  // A covered heading could give the answer away.
  const titleOf = (step) => (isLocked(step) ? `Step ${numberOf(step)}` : step.dataset.title);

  /** The earlier step with the prediction that this one waits for, if it does. */
  const waitsFor = (step) => {
    const gateAt = (cell) => page.querySelector(`[data-gate="${cell}"]:not([data-earned])`);
    let gate = gateAt(noticeOf(step)?.dataset.waitsFor);
    while (gate?.matches(COVERED)) gate = gateAt(gate.dataset.cover);
    return gate?.closest("[data-step]");
  };

  /** Whether a step was open when it was left, and its prediction is still on its way back. */
  const isOpening = (step) =>
    left?.title === step.dataset.title &&
    !waitsFor(step).querySelector("[data-gate] [data-restored]");

  /** Whether all that there is to do in a step is done, or undefined if there is nothing. */
  const isFinished = (step) => {
    const screens = [...step.querySelectorAll('[data-tasks]:not([data-tasks="0"])')];
    const done = [
      ...screens.map(({ dataset }) => dataset.done === dataset.tasks),
      ...[...step.querySelectorAll("[data-gate]")].map((cell) => "earned" in cell.dataset),
    ];
    return done.length ? done.every(Boolean) : undefined;
  };

  const stateOf = (step) => {
    if (waitsFor(step)) return "locked";
    return (isFinished(step) ?? (!tabs && read.has(step.dataset.step))) ? "done" : "open";
  };

  // The controls

  const [bar, pager] = page.querySelectorAll(".cl-step-bar, .cl-step-pager");
  const marks = bar.querySelectorAll("a");
  const [back, next] = pager.children;
  const [count, seeAll, print] = bar.querySelectorAll(".cl-step-tools > *");
  bar.hidden = false;
  seeAll?.addEventListener("click", () => showWhole(!whole));
  print?.addEventListener("click", () => {
    showWhole(true);
    // Once it is laid out, and the formulas that were hidden have their fonts.
    requestAnimationFrame(() => setTimeout(() => document.fonts.ready.then(() => window.print())));
  });

  const draw = () => {
    const states = steps.map(stateOf);
    steps.forEach((step, index) => {
      const [mark, state] = [marks[index], states[index]];
      step.hidden = !whole && step !== current;
      point(mark, step);
      say(mark.firstChild, titleOf(step));
      mark.dataset.state = state;
      mark.title = titleOf(step) + (state === "open" ? "" : ` (${state})`);
      mark.setAttribute("aria-label", mark.title);
      mark.setAttribute("aria-current", step === current && !whole && (tabs ? "page" : "step"));
      const notice = noticeOf(step);
      if (!notice) return;
      const [heading, toGate, skip] = notice.querySelectorAll("h2, a");
      notice.hidden = whole || state !== "locked";
      notice.toggleAttribute("data-opening", state === "locked" && isOpening(step));
      say(heading, "opening" in notice.dataset ? "Finding your work…" : "Predict first!");
      point(toGate, waitsFor(step), (title) => `Go to ${title}`);
      const open = steps.find((_, later) => later > index && states[later] !== "locked");
      point(skip, open, (title) => `Skip to ${title}`);
    });
    const number = numberOf(current);
    say(count, whole ? `All ${steps.length} steps` : `Step ${number} of ${steps.length}`);
    say(seeAll, whole ? "One step at a time" : "See it all");
    point(back, !tabs && steps[number - 2], () => "Back");
    point(next, steps[number], (title) => `Next: ${title}`);
    // Next stands out only when it leads somewhere.
    next.classList.toggle("cl-step-main", !tabs && states[number] !== "locked");
    pager.hidden = whole;
    page.toggleAttribute("data-whole", whole);
    page.toggleAttribute("data-first-step", whole || number === 1);
    page.toggleAttribute("data-last-step", whole || number === steps.length);
    if (tabs && isFinished(steps[0]) && !kept("learnt")) keep("learnt", true);
  };

  // Paper is white, whatever the screen is.
  const DARK = "(prefers-color-scheme: dark)";
  for (const sheet of document.querySelectorAll(`link[media="${DARK}"]`)) {
    sheet.media = `screen and ${DARK}`;
  }
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      const dark = name === "afterprint" && matchMedia(DARK).matches;
      document.body.dataset.jpThemeLight = String(!dark);
      document.body.dataset.jpThemeName = dark ? "JupyterLab Dark" : "JupyterLab Light";
    });
  }

  // The place on the page. Screens arrive late, so it is held until the reader does something.

  const heights = new Map();
  let held = null;
  let placed = 0;
  let saving;

  const remember = () => {
    clearTimeout(saving);
    saving = null;
    const id = current.dataset.step;
    keep("step", { id, title: titleOf(current), number: numberOf(current), of: steps.length });
    keep("scroll", { id, y: whole ? 0 : Math.round(scrollY) });
  };
  const settle = () => {
    if (held === null) return;
    scrollTo(0, held);
    placed = scrollY;
  };
  history.scrollRestoration = "manual";
  new ResizeObserver(settle).observe(page);
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    const release = () => {
      held = null;
    };
    addEventListener(name, release, { capture: true, passive: true });
  }
  addEventListener("scroll", () => {
    if (scrollY === placed) return;
    [held, placed] = [null, scrollY];
    clearTimeout(saving);
    saving = setTimeout(remember, 200);
  });
  addEventListener("pagehide", () => saving && remember());

  // Moving about

  const pageTitle = document.title;
  const show = (step) => {
    if (current && !whole) heights.set(current, scrollY);
    if (current) document.title = `${titleOf(step)} · ${pageTitle}`;
    current = step;
    history.replaceState({ ...history.state, step: step.dataset.step }, "");
    turned();
  };

  const turned = () => {
    draw();
    page.dispatchEvent(new Event("cardlab-step"));
    const { offsetLeft, offsetWidth } = marks[steps.indexOf(current)].parentElement;
    bar.scrollLeft = offsetLeft - (bar.clientWidth - offsetWidth) / 2;
  };

  const arrive = (step, { height = 0, place, focus = true } = {}) => {
    held = null;
    show(step);
    const heading = (isLocked(step) && noticeOf(step)?.firstElementChild) || headingOf(step);
    const target = place ?? heading;
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
    if (focus) target.focus({ preventScroll: true });
    if (place || whole) target.scrollIntoView();
    else scrollTo(0, height);
    remember();
  };

  const showWhole = (wanted) => {
    whole = wanted;
    turned();
  };

  /** The step that the address names or, as in an older link, holds the element that it names. */
  const addressed = () => {
    const raw = location.hash.slice(1);
    const name = new URLSearchParams(`name=${raw}`).get("name"); // decodes, and never throws
    if (named(name)) return { step: named(name) };
    const element = document.getElementById(raw) ?? document.getElementById(name);
    const step = element?.closest("[data-step]");
    const inside = step && element !== headingOf(step) && element.textContent;
    if (step && !inside) history.replaceState(history.state, "", `#${step.dataset.step}`);
    return { step, place: inside && !element.closest(COVERED) ? element : undefined };
  };

  // The second half of a double-click would land on whatever the new step has there.
  let justMoved = false;
  const dropRepeat = (event) => {
    justMoved &&= event.detail > 1;
    if (!justMoved) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const name of ["mousedown", "click"]) addEventListener(name, dropRepeat, { capture: true });

  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-to]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    justMoved = !bar.contains(link);
    const step = named(link.dataset.to);
    if (link === next && !waitsFor(current)) keep("read", [...read.add(current.dataset.step)]);
    if (step !== current) history.pushState(null, "", link.href);
    arrive(step, { focus: !(tabs && bar.contains(link)) });
  });

  // Back, Forward, and any other link to a place on this page.
  addEventListener("popstate", () => {
    const { step = named(history.state?.step), place } = addressed();
    if (step) arrive(step, { height: history.state ? heights.get(step) : 0, place });
  });

  const { step: asked, place } = addressed();
  const learnt = tabs && kept("learnt") ? steps[1] : undefined;
  show(asked ?? named(history.state?.step) ?? learnt ?? named(left?.id) ?? steps[0]);
  const { id, y } = kept("scroll") ?? {};
  if (!place && id === current.dataset.step && y > 0) held = y;

  const watched = ["uncovered", "earned", "done", "tasks", "restored"];
  const attributeFilter = watched.map((name) => `data-${name}`);
  new MutationObserver(draw).observe(page, { subtree: true, attributeFilter });
}
