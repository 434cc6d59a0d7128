// Runs first on each page of a SCORM package, and joins it to frame.js in the window around it.
{
  const { page } = document.currentScript.dataset;
  let school = null;
  let framed = false;
  try {
    school = parent.cardlabSchool;
    framed = parent !== window && parent.document.querySelector("#course") !== null;
  } catch {
    // It is embedded in another host's page.
  }
  const whenParsed = (act) =>
    document.addEventListener("readystatechange", act, { once: true }); // before any module runs

  /** What work.js takes for the browser's storage is this student's work, and nobody else's. */
  const standInForStorage = () => {
    let prefix = ""; // work.js starts each key with its name for the site
    const factAt = (key) => {
      const [, site, fact] = key.match(/^(cardlab [^\s?]*)\??(?: (.*))?$/s) ?? [];
      if (site) prefix = `${site} `;
      return fact;
    };
    const methods = {
      getItem: (key) => school.facts()[factAt(key)] ?? null,
      setItem: (key, text) => void (factAt(key) && school.keep(factAt(key), text)),
      removeItem: (key) => methods.setItem(key, null),
    };
    const get = () => {
      const facts = Object.entries(school.facts()).map(([fact, text]) => [prefix + fact, text]);
      return Object.assign(Object.create(methods), Object.fromEntries(facts));
    };
    Object.defineProperty(window, "localStorage", { get });
  };

  /** Have the page call marking/school.py where it called `hand_in`. */
  const replaceHandIn = () => {
    const holder = document.querySelector("#cardlab-page");
    if (!holder?.textContent.trimEnd().endsWith("}")) return; // the page was left as it loaded
    const about = JSON.parse(holder.textContent);
    const call = `__import__("pkgutil").resolve_name("cardlab.results.scorm:hand_in")`;
    const name = `__import__("urllib.parse").parse.unquote("${encodeURIComponent(school.name)}")`;
    for (const cell of about.notebook.cells.filter((each) => each.cell_type === "code")) {
      const source = [cell.source].flat().join("");
      cell.source = source.replace(/[\w.]*\bhand_in\s*\(\s*\)/g, () => `${call}(${name})`);
    }
    holder.textContent = JSON.stringify(about);
    const report = () => {
      const standings = document.querySelector("[data-standings]")?.dataset.standings;
      if (standings) school.mark(about.path, JSON.parse(standings));
    };
    const changes = { subtree: true, childList: true, attributeFilter: ["data-standings"] };
    new MutationObserver(report).observe(document.body, changes);
  };

  const HIDDEN = [
    ".cl-home .cl-work button", // work is moved, and started afresh, by the school's system
    ".cl-home .cl-work:not(:has(.cl-work-next))",
    ".cl-handing-in:not([data-standings] *) form", // as it was published, before Python arrives
  ];

  if (school) {
    standInForStorage();
    school.arrive(page);
    const textContent = `${HIDDEN.join()} { display: none !important; }`;
    document.head.append(Object.assign(document.createElement("style"), { textContent }));
    whenParsed(replaceHandIn);
  } else if (!framed) {
    whenParsed(() => {
      const notice = Object.assign(document.createElement("p"), { className: "cl-work" });
      notice.append("This page is open outside your school’s system, so nothing here is scored.");
      document.querySelector(".cl-site-main").prepend(notice);
    });
  }
}
