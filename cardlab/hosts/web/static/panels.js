// Keeps which of a page's folding panels are open.
if (window.cardlabWork) {
  const work = window.cardlabWork;
  const cells = document.querySelector(".cl-site-cells");
  const known = new WeakSet();

  /** From the keys of what holds it, so that it does not pass to another exercise. */
  const nameOf = (panel) => {
    const parts = [panel.querySelector("summary")?.textContent.replace(/\d+/g, "")]; // such as a count
    for (let each = panel; each && each !== cells; each = each.parentElement) {
      parts.unshift(each.dataset.workId ?? each.dataset.key);
    }
    if (!panel.closest(".cl-screen")) {
      parts.push(panel.textContent.slice(0, 200)); // a lesson may have many a "Hint"
    }
    return `open ${parts.filter(Boolean).join("/")}`;
  };

  const afterDrawing = () => {
    for (const panel of cells.querySelectorAll("details:not(.cl-work *)")) {
      const kept = known.has(panel) ? null : work.get(nameOf(panel));
      if (typeof kept === "boolean") panel.open = kept;
      known.add(panel);
    }
  };
  new MutationObserver(afterDrawing).observe(cells, { subtree: true, childList: true });
  afterDrawing();

  // Not on "toggle", which printing and the screens themselves also cause.
  cells.addEventListener("click", ({ target }) => {
    const panel = target.closest("summary:not(.cl-work *, [data-private] *)")?.parentElement;
    if (panel) work.set(nameOf(panel), !panel.open);
  });
}
