// Runs first on each page of a SCORM package, and joins it to frame.js in the window around it.
{
  const { page } = document.currentScript.dataset;
  let frame = null;
  let isFramed = false;
  try {
    frame = parent.cardlabFrame;
    isFramed = parent !== window && parent.document.querySelector("#course") !== null;
  } catch {
    // It is embedded in another host's page.
  }
  let prefix = ""; // work.js starts each key with its name for the site, and first asks for that

  /** What work.js takes for the browser's storage is this student's work, and nobody else's. */
  const standInForStorage = () => {
    const factAt = (key) => {
      const [, site, fact] = key.match(/^(cardlab \/[^\s?]*)(?: (.*))?$/s) ?? [];
      if (site) prefix = `${site} `;
      return fact;
    };
    const textOf = (fact) => (fact && fact.value !== null ? JSON.stringify(fact) : null);
    const methods = {
      getItem: (key) => textOf(frame.facts()[factAt(key)]),
      setItem: (key, text) => void (factAt(key) && frame.keep(factAt(key), parent.JSON.parse(text))),
      removeItem(key) {
        const fact = JSON.parse(methods.getItem(key));
        if (fact) methods.setItem(key, JSON.stringify({ version: fact.version, at: Date.now(), value: null }));
      },
    };
    const storage = new Proxy(methods, {
      ownKeys: () => Object.entries(frame.facts()).flatMap(([key, { value }]) => (value === null ? [] : prefix + key)),
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    });
    Object.defineProperty(window, "localStorage", { value: storage });
  };

  /** An answer that is given before Python has started cannot be scored or sent until it has. */
  const answered = new Set(); // first pictures of screens
  const watcher = new MutationObserver(() => {
    if ([...answered].some((look) => look.isConnected)) return;
    watcher.disconnect();
    frame.wait(false);
  });
  const noteEarlyAnswer = ({ type, target }) => {
    const look = target.closest(".cl-first-look:has(.cl-exercises, .cl-asking)");
    if (!look || (type === "click" && !target.closest("button"))) return;
    answered.add(look);
    frame.wait(true);
    watcher.observe(document.body, { subtree: true, childList: true });
  };

  const HIDDEN = [
    ".cl-home .cl-work button", // work is moved, and started afresh, by the school's system
    ".cl-home .cl-work:not(:has(.cl-work-linked))",
    ".cl-first-look .cl-handing-in form", // as it was published, for a site with no school
  ];

  if (frame) {
    standInForStorage();
    frame.arrive(page, window);
    // For pyodide/static/page.js, which passes the setting to Python, and its standings back.
    window.cardlabSchool = {
      setting: frame.setting,
      mark: frame.mark,
      changed(keys) {
        for (const key of keys) dispatchEvent(new StorageEvent("storage", { key: prefix + key }));
      },
    };
    for (const name of ["click", "input"]) addEventListener(name, noteEarlyAnswer, true);
    const textContent = `${HIDDEN.join()} { display: none !important; }`;
    document.head.append(Object.assign(document.createElement("style"), { textContent }));
  } else if (!isFramed) {
    addEventListener("DOMContentLoaded", () => {
      const notice = Object.assign(document.createElement("p"), { className: "cl-work" });
      notice.append("This page is open outside your school’s system, so nothing here is scored.");
      document.querySelector(".cl-site-main").prepend(notice);
    });
  }
}
