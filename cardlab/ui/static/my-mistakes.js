// Gives "Practise my mistakes" the work on every page, and shows the links that lead to it.
// See results/practice/from_browser.py.

/** Call `drawn` after each drawing. */
export function useMistakes(root, tell, store) {
  let told = false;

  function send() {
    const note = root.querySelector("[data-wants-work]");
    if (!note || (told && document.hidden)) return;
    told = true;
    const today = new Date().toLocaleDateString("sv"); // 2030-12-31
    const keeps = Boolean(store?.site);
    const pages = keeps ? workIn(store.site) : [];
    tell(note, "visit", JSON.stringify({ today, keeps, pages }));
  }
  // A tab may be left open overnight, or while more work is done in another.
  document.addEventListener("visibilitychange", send);

  return {
    drawn() {
      if (!told) send();
      const { practisePage } = document.body.dataset;
      for (const link of practisePage ? root.querySelectorAll("[data-practise]") : []) {
        Object.assign(link, { href: practisePage, hidden: false });
      }
    },
    stop: () => document.removeEventListener("visibilitychange", send),
  };
}

export function workIn(site) {
  return site.pages().map(({ page, facts }) => {
    const kept = [...facts].filter(([name, text]) => name.startsWith("screen ") && typeof text === "string");
    const screens = Object.fromEntries(kept.map(([name, text]) => [name.slice("screen ".length), text]));
    return { page, title: String(facts.get("page")?.title ?? page), link: site.addressOf(page), screens };
  });
}
