// The service worker. It keeps a whole copy of one version of the site, and serves that.
// Publishing writes SITE above: the version, and the digest of each file.
// Files are stored under their digests, so two versions share whatever has not changed.

const { SITE } = self;
const TOP = registration.scope;
const CACHE = `cardlab ${TOP}`;
const NEVER_CHANGES = /^(app|runtime)\//; // these folders are named after what is in them
const TEXT = /\.(m?js|css|json|webmanifest|svg|txt)$/; // uploading may change their line endings
const files = new Map(Object.entries(SITE.files));

const addressOf = (path) => TOP + path.split("/").map(encodeURIComponent).join("/");
const keyOf = (path) => new URL(`${addressOf(path)}?${files.get(path)}`).href;

/** An idle worker collects no garbage, and this one shares the tab's memory. */
function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}

async function isAsPublished(path, content) {
  const digest = files.get(path);
  // Some hosts add to every page, so a page need only name this version.
  if (digest === SITE.version) return new TextDecoder().decode(content).includes(digest);
  const bytes = TEXT.test(path) && content.includes(13) ? content.filter((byte) => byte !== 13) : content;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(digest);
}

async function store(cache, path) {
  if (await cache.match(keyOf(path))) return;
  // What the page has just fetched is taken from the browser's own cache.
  for (const mode of ["force-cache", "reload"]) {
    const response = await fetch(addressOf(path), { cache: mode, priority: "low" });
    const content = new Uint8Array(await response.arrayBuffer());
    if (response.ok && (await isAsPublished(path, content))) {
      const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
      await cache.put(keyOf(path), new Response(content, { headers }));
      return free(content.buffer);
    }
  }
  throw new Error(`${path} is missing, or is not as it was published. Upload the folder again.`);
}

/** If any file fails, this version is not used, and the browser tries again on the next visit. */
async function storeAll() {
  const cache = await caches.open(CACHE);
  const waiting = [...files.keys()];
  const work = async () => {
    while (waiting.length) await store(cache, waiting.pop());
  };
  await Promise.all([work(), work()]); // few at a time, to leave the line free for the page
}

/** Older files go only when no open page, and no version on its way, can need them. */
async function tidy() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  const open = await clients.matchAll({ includeUncontrolled: true });
  if (open.filter(({ url }) => url.startsWith(TOP)).length > 1) return;
  if (registration.installing || registration.waiting) return;
  const needed = new Set([...files.keys()].map(keyOf));
  await Promise.all(stored.filter(({ url }) => !needed.has(url)).map((old) => cache.delete(old)));
}

async function answer(request, path) {
  const [key, ignoreSearch] = files.has(path) ? [keyOf(path), false] : [addressOf(path), true];
  const stored = await caches.match(key, { cacheName: CACHE, ignoreSearch }).catch(() => null);
  return stored ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(storeAll().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const pathOf = (url) => decodeURIComponent(url.slice(TOP.length).replace(/[?#].*/s, ""));
// Some hosts leave ".html" out of their addresses.
const fileAt = (path) => [path, `${path}.html`, `${path}index.html`].find((each) => files.has(each));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(TOP)) return;
  const path = pathOf(request.url);
  // worker.js is asking for the browser's own copy. Reading `request.cache` to tell can crash Chromium.
  if (request.mode === "same-origin" && path.endsWith(".wasm")) return;
  if (fileAt(path) || NEVER_CHANGES.test(path)) {
    event.respondWith(answer(request, fileAt(path) ?? path));
  }
});

// Each page says which version it is. One that is not in this version may be from the next.
addEventListener("message", (event) => {
  const { data: version, source: page } = event;
  if (version === SITE.version) {
    // Storing again brings back anything that was cleared. Offline, that can wait.
    const kept = tidy().then(storeAll);
    event.waitUntil(kept.then(() => page.postMessage("kept")).catch(() => {}));
  } else if (fileAt(pathOf(page.url))) {
    page.postMessage("outdated");
  }
});
