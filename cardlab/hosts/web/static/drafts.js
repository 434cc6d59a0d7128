// Keeps what only the browser knows: which sections are open, and text that is not yet sent.
if (window.cardlabWork) {
  const work = window.cardlabWork;
  const cells = document.querySelector(".cl-site-cells");
  // A screen hears of each key that is pressed in the other boxes, and keeps those itself.
  const BOX = ':is(textarea, input[type="text"]):not([readonly], [data-on~="input"])';
  const known = new WeakSet();
  const sent = new Map(); // each box that was sent: its name, and its screen

  /** From the keys of what holds it, so that it does not pass to another exercise. */
  const nameOf = (element) => {
    const isSection = element.matches("details");
    const label = isSection ? element.querySelector("summary")?.textContent : element.name;
    const parts = [label?.replace(/\d+/g, "")]; // a summary may hold a count
    for (let each = element; each && each !== cells; each = each.parentElement) {
      parts.unshift(each.dataset.workId ?? each.dataset.key);
    }
    if (!element.closest(".cl-screen")) {
      parts.push(element.textContent.slice(0, 200)); // a lesson may have many a "Hint"
    }
    return `${isSection ? "open" : "typed"} ${parts.filter(Boolean).join("/")}`;
  };

  const bringBack = (element) => {
    const kept = work.get(nameOf(element));
    if (typeof kept === "boolean") element.open = kept;
    if (typeof kept === "string") element.value = kept;
  };
  const watchable = () => cells.querySelectorAll(`details, .cl-screen ${BOX}`);

  const afterDrawing = () => {
    for (const element of watchable()) {
      if (!known.has(element)) bringBack(element);
      known.add(element);
    }
  };
  new MutationObserver(afterDrawing).observe(cells, { subtree: true, childList: true });
  afterDrawing();

  addEventListener("storage", ({ key }) => {
    for (const element of watchable()) {
      if (!element.matches(BOX) || !key?.endsWith(` ${nameOf(element)}`)) continue;
      element.value = work.get(nameOf(element)) ?? element.value;
    }
  });

  // Not on "toggle", which printing and the screens themselves also cause.
  cells.addEventListener("click", ({ target }) => {
    const section = target.closest("summary")?.parentElement;
    if (section) work.set(nameOf(section), !section.open);
  });

  cells.addEventListener("input", ({ target }) => {
    if (!target.matches(`.cl-screen ${BOX}`)) return;
    sent.delete(target);
    work.set(nameOf(target), target.value);
  });

  const noteSent = (box) => sent.set(box, [nameOf(box), box.closest(".cl-screen")]);
  cells.addEventListener("submit", ({ target }) => target.querySelectorAll(BOX).forEach(noteSent));
  cells.addEventListener("change", ({ target }) => {
    if (target.matches(`${BOX}[data-on~="change"]`)) noteSent(target);
  });

  // Text is forgotten only once its screen has answered, and has not refused it.
  const afterAnswer = (changes) => {
    for (const [box, [name, screen]] of sent) {
      if (!changes.some(({ target }) => target === screen)) continue;
      if (!screen.querySelector(".cl-problem")) work.set(name, null);
      sent.delete(box);
    }
  };
  new MutationObserver(afterAnswer).observe(cells, { subtree: true, attributeFilter: ["data-turn"] });
}
