// Voila opens every link in a new tab, and each tab costs a kernel. Keep our own pages in this one.
addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("a[target]");
    if (link?.origin === location.origin) link.removeAttribute("target");
  },
  { capture: true },
);
