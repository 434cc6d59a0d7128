// Keeps a learner's work in this browser. Each fact is stored by itself, so that two tabs never
// write over each other's: "cardlab SITE PAGE NAME" holds {"version": 2, "at": TIME, "value": ...}.
{
  const VERSION = 2; // raise it when an older cardlab would misread what any screen keeps
  const LARGEST = 500_000; // characters in one fact
  const WORK_ID = "* work"; // facts under "*" are of no page
  const MOST_LINKS = 30; // pages with a query and no answers, such as a shared deal
  // What is added to a link on its way, and does not change what the page shows.
  const NOISE =
    /^(embed|token|_.*|utm_.*|.*clid|mc_.*|igsh.*|authuser|hl|usp|ref|source|redirects|voila-.*)$/i;

  const meta = document.querySelector("meta[name=cardlab-site]");
  const { folder, temporary, root: wayUp } = meta.dataset; // only a static site gives the way up
  const root = wayUp
    ? new URL(wayUp, location.href).pathname
    : location.pathname.match(/^.*?\/voila\/render\/|^\//)[0];
  const site = `cardlab ${encodeURI(root)}${folder}`;
  const prefix = `${site} `;
  const unstored = new Map(); // what the browser would not take, which can still be downloaded
  const held = new Map(); // what was set before anyone touched this page, and over what text
  const offered = new Map(); // what was offered before then
  const watchers = new Set();
  const troubles = new Set(temporary === undefined ? [] : ["temporary"]);
  let touched = false;

  const inStorage = (use, otherwise = null) => {
    try {
      return use(localStorage);
    } catch {
      return otherwise; // it is full, or blocked
    }
  };

  // It changes when all the work is replaced, after which a page that was open must not write.
  const era = () => inStorage((storage) => storage.getItem(site));
  const openedIn = era();
  // A school's system lends a storage of its own, and knows who its student is.
  const isOwn = inStorage((storage) => storage instanceof Storage, true);

  // A page is known by its notebook's path in a static site too, so that work moves between them.
  // Some hosts drop ".html" or "index.html" from an address.
  const notebookAt = (pathname) => {
    const path = pathname.slice(root.length);
    return wayUp ? `${path.replace(/\.html$/, "") || "index"}.ipynb` : path;
  };
  const addressOf = (page) => root + (wayUp ? page.replace(/\.ipynb(?=\?|$)/, ".html") : page);

  // Worked out each time, since a screen may change the query.
  const page = () => {
    const path = notebookAt(location.pathname);
    const query = [...new URLSearchParams(location.search)].filter(([name]) => !NOISE.test(name));
    const readsQuery = query.length && !/^(lessons\/|games\/|puzzles\.)/.test(path);
    return readsQuery ? `${path}?${new URLSearchParams(query.sort())}` : path;
  };
  const isLinkedLesson = (page) => page.startsWith("open.ipynb?lesson=");
  const keyOf = (name) => `${prefix}${page()} ${name}`;
  const textAt = (key) => unstored.get(key) ?? inStorage((storage) => storage.getItem(key));
  const keys = () => {
    const all = new Set([...inStorage(Object.keys, []), ...unstored.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  };

  /** A fact has a value, or else a trouble. */
  const parse = (text) => {
    if (text === null) return { value: null };
    try {
      const fact = JSON.parse(text);
      if (fact.version > VERSION) return { trouble: "newer" };
      if (fact.version >= 1 && "value" in fact) return { ...fact, at: +fact.at };
    } catch {
      // It is damaged.
    }
    return { trouble: "damaged" };
  };

  const warn = (trouble, present = true) => {
    if (troubles.has(trouble) === present) return;
    troubles[present ? "add" : "delete"](trouble);
    dispatchEvent(new Event("cardlab-trouble"));
  };

  // Another tab's work comes before anything that this one has only been holding.
  const isHeld = (name) => held.has(name) && held.get(name).over === textAt(keyOf(name));

  const get = (name) => {
    if (isHeld(name)) return held.get(name).value;
    const { value = null, trouble } = parse(textAt(keyOf(name)));
    if (trouble) warn(trouble);
    return value;
  };

  /** Older copies of a screen's work, which merge.js has left for the screen to read. */
  const unmerged = (name) => (isHeld(name) ? [] : [parse(textAt(keyOf(name))).unmerged ?? []].flat());

  const attemptsIn = (kept) => {
    try {
      return kept.includes('"attempts"') && JSON.stringify(JSON.parse(kept).attempts);
    } catch {
      return false; // it is no screen's
    }
  };

  /** Returns whether anything changed. */
  const write = (name, value, at = Date.now(), key = keyOf(name)) => {
    const old = parse(textAt(key));
    if (old.trouble === "newer") return warn("newer");
    const isSame = JSON.stringify(old.value) === JSON.stringify(value) && !old.unmerged;
    if (isSame && !unstored.has(key)) return false;
    // Looking through old answers changes what is kept, and must not make homework late.
    const attempts = attemptsIn(value);
    const answered = attempts && attempts === attemptsIn(old.value) ? (old.answered ?? old.at) : undefined;
    const text = JSON.stringify({ version: VERSION, at, answered, value });
    const put = (storage) => (value === null ? storage.removeItem(key) : storage.setItem(key, text));
    if (text.length <= LARGEST && inStorage(put, false) !== false) unstored.delete(key);
    else unstored.set(key, text);
    const large = [...unstored.values()].filter((each) => each.length > LARGEST).length;
    warn("large", large > 0);
    warn("refused", unstored.size > large);
    return true;
  };

  const set = (name, value = null, at = Date.now()) => {
    if (!touched) return void held.set(name, { value, over: textAt(keyOf(name)) });
    if (era() !== openedIn || !write(name, value, at)) return;
    const isNew = textAt(keyOf("page")) === null;
    // While a static page waits for Python, its screens cannot be counted.
    if (isNew || !document.querySelector(".cl-first-look")) write("page", summary());
    if (isNew) forgetOldLinks();
  };

  /** Copies of work with one id are one student's. Work that is started afresh gets a new one. */
  const workId = () => {
    const key = prefix + WORK_ID;
    if (typeof parse(textAt(key)).value !== "string") {
      const bytes = crypto.getRandomValues(new Uint8Array(8));
      const value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
      inStorage((storage) => storage.setItem(key, JSON.stringify({ version: VERSION, at: Date.now(), value })));
    }
    return parse(textAt(key)).value ?? "";
  };

  // A game's record is the same on every page that plays it. See ui/static/record.js.
  const recordKey = (game) => `${prefix}* record ${game}`;
  const records = {
    get: (game) => parse(textAt(recordKey(game))).value,
    set: (game, value) => era() === openedIn && write(game, value, Date.now(), recordKey(game)),
  };

  /** Like `set`, but it gives way to anything that is stored, or is later merged with it. */
  const offer = (name, value) => {
    if (!touched) offered.set(name, value);
    else if (value !== null && textAt(keyOf(name)) === null) set(name, value, 0);
  };

  /** Remove a screen's work, and whatever was typed or opened in it, whatever the page's query. */
  const forget = (id) => {
    const path = notebookAt(location.pathname);
    for (const { page, facts } of pages().filter(({ page }) => page.split("?")[0] === path)) {
      for (const name of [...facts.keys()].filter((name) => name.split(/[ /]/).includes(id))) {
        const key = `${prefix}${page} ${name}`;
        unstored.delete(key);
        inStorage((storage) => storage.removeItem(key));
      }
    }
  };

  /** What the home page says of this one. */
  const summary = () => {
    const screens = [...document.querySelectorAll("[data-work-id][data-tasks]")];
    const total = (name) => screens.reduce((sum, screen) => sum + +screen.dataset[name], 0);
    const heading = document.querySelector(".cl-site-cells h1")?.textContent.replace("¶", "");
    const name = document.querySelector(".cl-handing-in [name=name]")?.value.trim() || get("page")?.name;
    return { title: heading ?? document.title, done: total("done"), tasks: total("tasks"), name };
  };

  /** Each page that has work, the latest first. */
  const pages = (texts = everything()) => {
    const found = new Map();
    for (const [key, text] of Object.entries(texts)) {
      if (key.startsWith("* ")) continue;
      const [, page, name] = key.match(/^(\S*) ?(.*)$/s);
      if (!found.has(page)) found.set(page, { page, at: 0, facts: new Map() });
      const { at, value } = parse(text);
      if (at > found.get(page).at) found.get(page).at = at;
      found.get(page).facts.set(name, value);
    }
    return [...found.values()].sort((one, other) => other.at - one.at);
  };

  const forgetOldLinks = () => {
    // Any screen but a shared deal's may hold answers, which no number of other links may push out.
    const mayGo = ({ page, facts }) =>
      page.startsWith("play.ipynb?") || ![...facts.keys()].some((name) => /^(screen|typed) /.test(name));
    const links = pages().filter(({ page }) => page.includes("?") && !isLinkedLesson(page)).filter(mayGo);
    for (const { page, facts } of links.slice(MOST_LINKS)) {
      for (const [name, value] of facts) {
        if (value !== undefined) inStorage((each) => each.removeItem(`${prefix}${page} ${name}`));
      }
    }
  };

  /** Every stored text, by "PAGE NAME". */
  const everything = () =>
    Object.fromEntries(keys().map((key) => [key.slice(prefix.length), textAt(key)]));

  /** Swap all of this site's work for `texts`, or return false and change nothing. */
  const replace = (texts) => {
    const before = everything();
    const fill = (storage, all) => {
      for (const key of keys()) storage.removeItem(key);
      for (const [key, text] of Object.entries(all)) storage.setItem(prefix + key, text);
    };
    const swap = (storage) => {
      fill(storage, texts);
      storage.setItem(site, Math.random());
      return true;
    };
    if (inStorage(swap)) return true;
    inStorage((storage) => fill(storage, before));
    return false;
  };

  const touch = ({ target }) => {
    if (touched || target.closest?.("dialog")) return; // which may be asking whose work this is
    const waiting = [...held].filter(([name]) => isHeld(name));
    touched = true;
    held.clear();
    for (const [name, { value }] of waiting) set(name, value);
    for (const [name, value] of offered) offer(name, value);
  };
  for (const name of ["pointerdown", "keydown", "wheel", "click", "input", "change", "submit"]) {
    addEventListener(name, touch, { capture: true, passive: true });
  }

  addEventListener("storage", ({ key }) => {
    if (era() !== openedIn) return location.reload();
    for (const watcher of watchers) if (key === watcher.key()) watcher.follow();
  });

  /** Call `follow` when another tab changes what is at `key()`. Returns a function that stops this. */
  const watchKey = (key, follow) => {
    const watcher = { key, follow };
    watchers.add(watcher);
    return () => watchers.delete(watcher);
  };
  const watch = (name, follow) => watchKey(() => keyOf(name), follow);

  // What the site knows that is no part of anyone's work.
  const noteKey = (name) => `${site}?${name}`;
  const notes = {
    get: (name) => inStorage((storage) => storage.getItem(noteKey(name))),
    set: (name, text) =>
      inStorage((storage) =>
        text === null ? storage.removeItem(noteKey(name)) : storage.setItem(noteKey(name), text),
      ),
  };

  /** Resolves to {result} once it is safely done, or else to null. */
  const inDatabase = (mode, use) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open("cardlab work", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("shelves");
      opening.onerror = reject;
      opening.onsuccess = () => resolve(opening.result);
    })
      .then((database) => {
        const transaction = database.transaction("shelves", mode);
        const request = use(transaction.objectStore("shelves"));
        database.close();
        return new Promise((resolve, reject) => {
          transaction.oncomplete = () => resolve({ result: request.result });
          transaction.onabort = reject;
        });
      })
      .catch(() => null);

  // For what is too large for localStorage, which has about 5 MB for all the sites on a host.
  const shelf = {
    get: async (kind, name) =>
      (await inDatabase("readonly", (all) => all.get([site, kind, name])))?.result ?? null,
    all: async (kind) => {
      const range = () => IDBKeyRange.bound([site, kind], [site, kind, []]);
      return (await inDatabase("readonly", (all) => all.getAll(range())))?.result;
    },
    /** Resolves to whether it was done. */
    set: async (kind, name, value) => {
      const key = [site, kind, name];
      const put = (all) => (value === null ? all.delete(key) : all.put(value, key));
      return (await inDatabase("readwrite", put)) !== null;
    },
  };

  // A screen's store of other people's work, which is never downloaded, merged or set aside.
  const changed = (name) => encodeURIComponent(`${page()} ${name}`);
  const apart = {
    async get(name) {
      const { value, trouble } = parse(await shelf.get("apart", `${page()} ${name}`));
      if (trouble) warn(trouble);
      return value ?? null;
    },
    async set(name, value) {
      const text = value === null ? null : JSON.stringify({ version: VERSION, at: Date.now(), value });
      warn("apart", !(await shelf.set("apart", `${page()} ${name}`, text)));
      notes.set(changed(name), value && Math.random()); // which other tabs hear of
    },
    watch: (name, follow) => watchKey(() => noteKey(changed(name)), follow),
  };

  const tryWriting = (storage) => {
    storage.setItem(`${site}?`, "Is there room?");
    storage.removeItem(`${site}?`);
    return true;
  };
  if (!inStorage(tryWriting)) troubles.add("refused");

  window.cardlabWork = {
    ...{ get, set, offer, unmerged, forget, watch, warn, troubles, apart, records },
    id: () => (isOwn ? workId() : ""),
    merge: (older, newer) => (older === null ? newer : globalThis.cardlabMerge.screen(older, newer)),
    site: {
      ...{ version: VERSION, root, page, addressOf, parse, pages, everything, replace },
      ...{ inStorage, notes, shelf, isOwn, isLinkedLesson },
    },
  };
}
