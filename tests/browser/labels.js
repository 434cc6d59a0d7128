// Measures the words on a page, and lists those that a reader could not read whole.
window.unreadable = (smallest) => {
  const faults = new Set();
  const seen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("svg[aria-hidden], svg[viewBox='0 0 100 140'], select, textarea, style, title") &&
    !element.closest("math, .cl-unseen") &&
    !element.closest(".cl-step-name") && // the start of a heading that its step gives in full
    parseFloat(getComputedStyle(element).fontSize) > 0;

  const placeOf = (element) => `.${element.closest("[class]").classList[0]}`;

  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !seen(element)) continue;
    if (document.querySelector(".jp-LabShell") && !element.closest(".jp-OutputArea")) continue;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    if (range.getClientRects().length > 1) {
      for (const { 0: word, index } of walker.currentNode.data.matchAll(/\b[a-z]{2,12}\b/gi)) {
        const part = new Range();
        part.setStart(walker.currentNode, index);
        part.setEnd(walker.currentNode, index + word.length);
        const broken = [...part.getClientRects()].filter((box) => box.width > 1).length > 1;
        if (broken && !element.closest("code, pre")) faults.add(`"${word}" in ${placeOf(element)} is broken.`);
      }
    }
    const drawn = element instanceof SVGElement;
    for (const box of drawn ? [element.getBoundingClientRect()] : range.getClientRects()) {
      const { a, b } = element.getCTM?.() ?? { a: 1, b: 0 }; // a label may be turned on its side
      const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
      // A line's box has room above and below the letters.
      const middle = (box.top + box.bottom) / 2;
      const ink = { left: box.left, right: box.right, top: middle - size * 0.36, bottom: middle + size * 0.36 };
      const name = `"${walker.currentNode.data.trim().slice(0, 30)}" in ${placeOf(element)}`;
      if (box.width > 1) words.push({ element, size, name, ...ink });
    }
  }

  const outside = (word, box) => word.left < box.left - 1 || word.right > box.right + 1;
  const troubleWith = (word) => {
    for (let each = word.element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      const box = each.getBoundingClientRect();
      if (style.clipPath !== "none") return (word.unseen = true) && "";
      if (each.matches("button, .cl-felt") && outside(word, box) && !word.element.closest(".cl-card")) return "spills";
      if (style.overflowX === "visible" || each.parentElement instanceof SVGElement) continue;
      if (/auto|scroll/.test(style.overflowX)) {
        const left = box.left - each.scrollLeft;
        word.scroller = each;
        return outside(word, { left, right: left + each.scrollWidth }) ? "is clipped" : "";
      }
      if (outside(word, box) || word.top < box.top - 1 || word.bottom > box.bottom + 1) return "is clipped";
    }
    return outside(word, { left: -scrollX, right: root.clientWidth }) ? "is off the page" : "";
  };

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) {
    const last = [...document.body.querySelectorAll("*")].find((each) => each.getBoundingClientRect().right > root.clientWidth + 1);
    faults.add(`The page scrolls sideways${last ? `, for ${placeOf(last)}` : ""}.`);
  }
  for (const box of document.querySelectorAll(".cl-screen :is(input, select, textarea)")) {
    // Like a word, a box may be in a drawing that scrolls by itself.
    const frame = box.closest('[style*="overflow-x:auto"]') ?? box;
    const spills = frame.getBoundingClientRect().right > box.closest(".cl-screen").getBoundingClientRect().right + 1;
    if (spills && box.checkVisibility()) faults.add(`A box in ${placeOf(box)} spills.`);
  }
  for (const word of words) {
    const trouble = troubleWith(word);
    if (trouble) faults.add(`${word.name} ${trouble}.`);
    if (!word.unseen && word.size < smallest) faults.add(`${word.name} is small.`);
  }
  const shown = words.filter((word) => !word.unseen).sort((a, b) => a.top - b.top);
  shown.forEach((one, place) => {
    for (const other of shown.slice(place + 1)) {
      if (other.top >= one.bottom - 1) break;
      const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      if (shared > 1 && one.scroller === other.scroller) faults.add(`${one.name} overlaps ${other.name}.`);
    }
  });
  return [...faults];
};
