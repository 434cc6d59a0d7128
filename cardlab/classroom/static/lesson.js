// A new step of a lesson is read from its top, whether the student or the teacher turned to it.

const root = document.getElementById("screen");
let shown = null;

function follow() {
  const step = root.querySelector(".cl-lesson > .cl-lesson-step");
  if (shown && step && step !== shown && document.body.dataset.role === "student") {
    step.tabIndex = -1;
    step.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  shown = step;
}

new MutationObserver(follow).observe(root, { childList: true, subtree: true });
