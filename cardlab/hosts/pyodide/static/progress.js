// Says what Python is doing while the visitor waits for it, and what to do if it has stopped.

const STALLED_MS = 30_000;
const ADVICE = {
  old: "This browser is too old to run the games and questions. Update it, or try another.",
  missing:
    "A part of this site did not arrive. Check your connection, and reload. " +
    "If it happens again, tell whoever gave you the link.",
  stopped:
    "The games and questions on this page have stopped. " +
    "Close other tabs, in case memory ran out, and reload.",
  cell:
    "This page stopped part of the way through, so the rest of it will not work. " +
    "Reload. If it happens again, show this to whoever gave you the link.",
};

const make = (tag, className, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

const [stage, amount] = [make("span", ""), make("span", "")];
const mark = make("div", "cl-python-progress");
stage.setAttribute("role", "status"); // the bytes are too many to read aloud
mark.append(stage, amount);
mark.hidden = true;
document.querySelector(".cl-site-cells").before(mark);
let stalled;

/** With no words, the mark goes. */
export function showProgress(words = "", bytes = 0) {
  mark.hidden = !words;
  if (stage.textContent !== words) stage.textContent = words;
  amount.textContent = bytes ? ` ${(bytes / 1e6).toFixed(1)} MB` : "";
  clearTimeout(stalled);
  const advise = () => amount.append(" This is slow. You can wait, or reload the page.");
  if (words) stalled = setTimeout(advise, STALLED_MS);
}

export function showFailure(trouble, cause) {
  showProgress();
  const notice = make("div", "cl-python-notice");
  const reload = make("button", "", "Reload");
  reload.onclick = () => location.reload();
  notice.setAttribute("role", "alert");
  notice.append(make("p", "", ADVICE[trouble]), make("p", "cl-python-cause", cause), reload);
  mark.before(notice);
}
