// Written into the page after each screen's first picture, so it runs before any file arrives.
// In old JavaScript, since it must also speak in a browser that can run nothing else of ours.
(() => {
  const host = document.currentScript.parentNode;
  const look = host.firstChild;
  // catching-up.js acts on these once the screen is alive.
  look.early = [];
  for (const name of ["click", "submit", "input", "change"]) {
    look.addEventListener(name, (event) => {
      if (name === "submit") event.preventDefault();
      event.stopPropagation();
      look.early.push(event);
      const pressed = name === "click" && event.target.closest("button, .cl-card");
      if (pressed) pressed.dataset.pressed = "";
    });
  }
  // Kept work, or a link, will put something else here.
  const name = look.querySelector(".cl-handing-in") ? "page" : `screen ${host.dataset.output}`;
  const kept = window.cardlabWork ? window.cardlabWork.get(name) : null;
  const linked = look.querySelector("[data-visit]") && /=/.test(location.search);
  if (kept || linked) look.dataset.outdated = kept ? "Finding your work…" : "Opening your link…";

  addEventListener("DOMContentLoaded", () => {
    if (document.body.dataset.python) return;
    document.body.dataset.python = "failed";
    const notice = document.createElement("p");
    notice.className = "cl-python-notice";
    notice.setAttribute("role", "alert");
    notice.textContent =
      location.protocol === "file:"
        ? "You can read this page, but to play it must come from a web server. See README.md in its folder."
        : "You can read this page, but its games and questions could not start. Reload it. If that fails, update your browser, or tell whoever gave you the link.";
    document.querySelector(".cl-site-cells").before(notice);
  });
})();
