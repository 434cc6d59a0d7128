// Starts Python, and passes the page's requests to pyodide/host.py, one at a time.

import { free, snapshotsOf } from "./snapshots.js";

const SITE = "/site";
// What nearly every page imports, and so what a snapshot of Python's memory holds.
const WARM_UP = `
import gc, random, sys
gc.disable()  # modules last as long as the page, so searching them for garbage is time lost
import cardlab.hosts.pyodide.host
import cardlab.api._games, cardlab.games._layouts, cardlab.screens.tallies.tallying
import cardlab.screens.tutorial.checks, cardlab.screens.tutorial.tutorial, tinycss2
gc.freeze()
gc.enable()
sys.path_importer_cache.clear()  # which lists folders as they were for another page
random.seed()  # or every page that starts from one snapshot would draw the same numbers
`;
const UNZIP = `
import io, zipfile
from pyodide.ffi import to_js
def unzip(data):
    with zipfile.ZipFile(io.BytesIO(data.to_bytes())) as files:
        return to_js([[name, to_js(files.read(name))] for name in files.namelist()])
unzip
`;
const REPORT_EVERY = 400_000; // bytes
const plainFetch = fetch.bind(self);
const fetched = new Map(); // lazy zips: the bytes, or null once they are unpacked
let [received, reported] = [0, 0];
let [page, starting, prefetching, lazyZips] = [];

class Missing extends Error {}

function fail(error) {
  const old = typeof WebAssembly !== "object" || error instanceof WebAssembly.CompileError;
  const trouble = error instanceof Missing ? "missing" : old || error instanceof SyntaxError ? "old" : "stopped";
  console.error(error);
  postMessage({ trouble, cause: String(error.message ?? error).trim().split("\n").pop() });
}

// Fetching

async function get(url) {
  const name = url.split("/").pop();
  const response = await plainFetch(url).catch(() => null);
  if (!response?.ok) throw new Missing(`${name}: ${response ? `error ${response.status}` : "no answer"}`);
  return response;
}

/** Counts a response's bytes for the progress mark, and gives it back when they have all come. */
async function counted(response) {
  const reader = response.clone().body.getReader();
  const cutOff = () => Promise.reject(new Missing(`${response.url.split("/").pop()} was cut off`));
  for (;;) {
    const { done, value } = await reader.read().catch(cutOff);
    if (done) return response;
    received += value.length;
    if (received - reported < REPORT_EVERY) continue;
    reported = received;
    postMessage({ stage: "1 of 3: fetching Python…", bytes: received });
  }
}

const download = (url) => get(url).then(counted).then((response) => response.arrayBuffer());

/** A server may not know .mjs, and a browser refuses a module that comes with the wrong type. */
async function importAnyway(url) {
  const fromMemory = async () =>
    import(URL.createObjectURL(new Blob([await download(url)], { type: "text/javascript" })));
  return import(url).catch(fromMemory);
}

/** Likewise for .wasm. The response itself is best, since a browser keeps what it compiled from one. */
function typed(response) {
  const headers = { "Content-Type": "application/wasm" };
  const right = response.headers.get("Content-Type") === headers["Content-Type"];
  return right ? response : new Response(response.body, { headers });
}

// Starting

async function start() {
  const { app, runtime } = page;
  const snapshots = snapshotsOf(page);
  const kept = snapshots.read();
  const wasm = get(`${runtime}pyodide.asm.wasm`);
  const wasmCounted = wasm.then(counted);
  const compiled = wasm.then((response) => WebAssembly.compileStreaming(typed(response)));
  const library = download(`${runtime}python_stdlib.zip`);
  const ownZip = () => download(`${app}cardlab.zip`);
  const zips = Promise.all([kept.then(([, files]) => (files ? null : ownZip())), download(`${app}site.zip`)]);
  const lazy = get(`${runtime}lazy.json`).then((response) => response.json());
  const lock = get(`${runtime}pyodide-lock.json`).then((response) => response.text());
  const modules = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importAnyway(runtime + name)));
  // Pyodide would fetch these only later, and would wait for ever if one failed.
  self.fetch = async (url) => new Response(String(url).endsWith("python_stdlib.zip") ? await library : "");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(fail) };
  };
  const arrived = Promise.all([wasmCounted, library, zips, lazy, lock, modules]);
  arrived.then(() => postMessage({ stage: "2 of 3: starting Python…" }), fail);
  compiled.catch((error) => arrived.then(() => fail(error), fail));

  const [{ loadPyodide }, { default: createPyodideModule }] = await modules;
  const lockFileContents = await lock;
  const load = (more) => loadPyodide({ indexURL: runtime, createPyodideModule, lockFileContents, ...more });
  // Pyodide does not promise to keep these two options, so test them again when its pin is raised.
  const [memory, keptFiles] = await kept;
  const resumed = memory && (await load({ _loadSnapshot: memory }).catch(() => void snapshots.forget()));
  const python = resumed || (await load({ _makeSnapshot: true }));
  if (memory) free(memory);
  self.fetch = plainFetch;
  const packages = python.runPython("import site; site.getsitepackages()[0]");
  const unpack = (bytes, extractDir) => python.unpackArchive(bytes, "zip", { extractDir });
  const [ours, theirs] = await zips;
  const files = resumed ? keptFiles : unzip(python, ours ?? (await ownZip()));
  writeAll(python.FS, packages, files);
  python.runPython(WARM_UP);
  if (!resumed) snapshots.writeSoon(python.makeMemorySnapshot(), files);
  python.FS.mkdirTree(`${SITE}/${page.path}`.replace(/\/[^/]*$/, ""));
  unpack(theirs, SITE);
  python.FS.writeFile(`${SITE}/${page.path}`, JSON.stringify(page.notebook));
  python.FS.symlink(SITE, `${packages}/cardlab/notebooks`);

  lazyZips = await lazy;
  const unpackLazily = (name) => {
    if (fetched.get(name) === null) return true;
    const bytes = fetched.get(name) ?? fetchNow(runtime + name);
    if (!bytes) return false;
    postMessage({ stage: `Starting ${name.replace(".zip", "")}…` });
    unpack(bytes, packages);
    fetched.set(name, null);
    return true;
  };
  python.pyimport("cardlab.hosts.pyodide").fetch_on_import(python.toPy(lazyZips), unpackLazily);
  postMessage({ stage: "3 of 3: setting out the page…" });
  return python.pyimport("cardlab.hosts.pyodide.host").Host(`${SITE}/${page.path}`, page.school).__enter__();
}

/** Each file's path and bytes. */
function unzip(python, zip) {
  const run = python.runPython(UNZIP);
  const files = run(zip);
  run.destroy(); // a snapshot can hold nothing that JavaScript refers to
  return files;
}

function writeAll(system, top, files) {
  const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) system.mkdirTree(`${top}/${folder}`);
  for (const [path, bytes] of files) system.writeFile(`${top}/${path}`, bytes, { canOwn: true });
}

/** An import cannot wait for a promise. A worker, unlike a page, may simply stop until it is done. */
function fetchNow(url) {
  postMessage({ stage: `Fetching ${url.split("/").pop().replace(".zip", "")}…` });
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}

async function prefetch(module) {
  const name = lazyZips[module];
  if (fetched.has(name)) return;
  // If it fails, the import will try again, and say so.
  const bytes = await get(page.runtime + name).then((response) => response.arrayBuffer()).catch(() => {});
  if (fetched.get(name) !== null) fetched.set(name, bytes);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.page) {
      page = data.page;
      starting = start();
      starting.catch(() => snapshotsOf(page).forget()); // in case that was the cause
    }
    const host = await starting;
    if (data.prefetch) {
      prefetching ??= prefetch(data.prefetch);
      await prefetching;
      postMessage({ prefetched: true });
    } else if (!data.page) postMessage(host.answer(data));
  } catch (error) {
    fail(error);
  }
};
