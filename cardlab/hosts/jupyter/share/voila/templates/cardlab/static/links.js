// Voila opens every link in a new tab, and each tab costs a kernel. Keep our own pages in this one.
addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a[target]");
    if (link?.origin === location.origin) link.removeAttribute("target");
  },
  { capture: true },
);

// The browser looks for a link's #place before Voila has drawn it.
if (location.hash) {
  const name = location.hash.slice(1);
  const waiting = new MutationObserver(() => {
    const place = document.getElementById(name);
    if (!place?.offsetParent) return;
    waiting.disconnect();
    place.scrollIntoView();
  });
  waiting.observe(document.body, { subtree: true, childList: true });
}
