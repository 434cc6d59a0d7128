// A cell tagged "reveal" stays hidden until the reader has earned the answer in the last cell
// above it that is tagged "predict". The style sheet hides it from the start.
{
  const page = document.querySelector(".cl-site-cells");
  const cells = page.querySelectorAll(".celltag_predict, .celltag_reveal");
  const uncover = () => {
    let earned = true;
    for (const cell of cells) {
      if (earned && cell.matches(".celltag_reveal")) cell.dataset.uncovered = "";
      if (cell.matches(".celltag_predict")) {
        if (cell.querySelector("[data-revealed]")) cell.dataset.earned = "";
        earned = "earned" in cell.dataset;
      }
    }
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["data-revealed"] };
  new MutationObserver(uncover).observe(page, changes);
  uncover();
}
