// Gathers a lesson's cells into one <section data-step="slug"> for each "##" heading.
// The title stays above the sections, and the last line of links goes below them.
{
  const FEWEST = 3; // sections, in a notebook that does not say whether it has steps
  const page = document.querySelector(".cl-site-cells");
  const headings = [...page.querySelectorAll(".jp-RenderedMarkdown > :is(h1, h2, h3, h4, h5, h6)")];
  const shown = headings.filter((each) => !each.closest(".celltag_notebook-only"));
  const starts = shown.filter((each) => each.matches("h2"));
  const cellOf = (node) => node.closest(".cl-site-cells > *");
  const wordsOf = (heading) => heading.textContent.replace(/¶$/, "").trim();

  /** The same as in pages/page.py. */
  const slugsOf = (all) => {
    const slugs = new Map();
    for (const heading of all) {
      const folded = wordsOf(heading).toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
      const name = folded.replace(/['’]/g, "").match(/[\p{L}\p{N}_]+/gu)?.join("-") ?? "section";
      const taken = new Set(slugs.values());
      let free = name;
      for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
      slugs.set(heading, free);
    }
    return slugs;
  };

  /** Make `element` the first in its cell, by moving it and what follows to a copy of the cell. */
  const cutBefore = (element) => {
    if (!element?.previousElementSibling) return;
    const cell = cellOf(element);
    const rest = document.createRange();
    rest.setStartBefore(element);
    rest.setEndAfter(cell);
    cell.after(rest.extractContents());
    element.closest(".jp-Cell").removeAttribute("id");
  };

  const gather = () => {
    const title = shown[0].matches("h1") ? shown[0] : null;
    for (const each of [title?.nextElementSibling, ...starts]) cutBefore(each);
    const slugs = slugsOf(headings);
    const opening = new Map(starts.map((heading, index) => [cellOf(heading), index]));
    const titleCell = title && cellOf(title);
    const sections = starts.map((heading) => {
      const section = document.createElement("section");
      Object.assign(section.dataset, { step: slugs.get(heading), title: wordsOf(heading) });
      heading.classList.add("cl-step-heading");
      return section;
    });
    let index = 0;
    for (const cell of [...page.children]) {
      index = opening.get(cell) ?? index;
      if (cell !== titleCell) sections[index].append(cell);
    }
    page.append(...sections);

    // "Hand in" may have been added after the notebook's own last line.
    const links = sections.slice(-2).map((each) => each.lastElementChild).findLast(isLastLine);
    links?.classList.add("cl-step-links");
    if (links) page.append(links);
  };

  const isLastLine = (cell) =>
    cell.querySelector(
      '.jp-RenderedMarkdown > p:only-child > a:is([href$="index.ipynb"], [href$="index.html"])',
    );

  // A page that stopped at an error stays whole, so that the error is seen.
  const { steps } = page.dataset;
  const enough = starts.length >= (steps === "auto" ? FEWEST : 2);
  if (steps && enough && !page.querySelector("[data-failed]")) gather();
  else delete page.dataset.steps;
}
