// Starts Python, and passes the page's requests to pyodide/host.py, one at a time.

import { fetchWhenNeeded, filesIn, isZip, LIBRARY, writeAll } from "./parts.js";
import { free, snapshotsOf } from "./snapshots.js";

const SITE = "/site";
// Imports what nearly every page does, and so what a snapshot of Python's memory holds.
const warmUp = (modules) => `
import gc, random, sys
import ${modules.join(", ")}
gc.freeze()
gc.enable()
sys.path_importer_cache.clear()  # which lists folders as they were for another page
random.seed()  # or every page that starts from one snapshot would draw the same numbers
`;
// Python runs it as it starts. Modules last as long as the page, so searching them for garbage is time lost.
const NO_COLLECTING = ["sitecustomize.py", new TextEncoder().encode("import gc; gc.disable()")];
const EMPTY_ZIP = 22; // bytes
const REPORT_EVERY = 400_000; // bytes
const plainFetch = fetch.bind(self);
const zips = new Map(); // by address: the bytes, or null once they are unpacked
let [received, reported] = [0, 0];
let [page, starting] = [];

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
  if (page.isStored) return response;
  const reader = response.clone().body.getReader();
  const cutOff = () => Promise.reject(new Missing(`${response.url.split("/").pop()} was cut off`));
  for (;;) {
    const { done, value } = await reader.read().catch(cutOff);
    if (done) return response;
    received += value.length;
    if (received - reported < REPORT_EVERY) continue;
    reported = received;
    postMessage({ stage: "Getting ready…", bytes: received });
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

async function zipAt(url) {
  const bytes = await download(url);
  if (!isZip(bytes)) throw new Missing(`${url.split("/").pop()} is not as it was published`);
  return bytes;
}

/** The files of one of the parts that this page starts with. */
function partAt(url) {
  zips.set(url, null);
  return zipAt(url).then(filesIn);
}

async function start() {
  const { app, runtime } = page;
  const snapshots = snapshotsOf(page);
  const stored = snapshots.read();
  const kept = stored.then((memory) => memory?.arrayBuffer()).catch(() => null);
  const wasm = get(`${runtime}pyodide.asm.wasm`);
  const wasmCounted = wasm.then(counted);
  const compiled = wasm.then((response) => WebAssembly.compileStreaming(typed(response)));
  const modules = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importAnyway(runtime + name)));
  const index = get(`${app}parts.json`).then((response) => response.json());
  const files = Promise.all(page.parts.map((name) => partAt(app + name)));
  const core = () => partAt(`${app}cardlab.zip`);
  const coreFiles = stored.then((memory) => (memory ? null : core())); // a snapshot holds those modules
  const theirs = zipAt(`${app}site.zip`);
  // Pyodide would fetch these only later, and would wait for ever if one failed.
  self.fetch = async () => new Response("");
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(fail) };
  };
  const arrived = Promise.all([wasmCounted, files, coreFiles, theirs, index, modules]);
  arrived.then(() => postMessage({ stage: "Nearly there…" }), fail);
  compiled.catch((error) => arrived.then(() => fail(error), fail));
  // These come while Python starts. If one fails, its import will try again, and say so.
  const keep = (url) => get(url).then((response) => response.arrayBuffer()).then((bytes) => take(url, bytes));
  const packages = arrived.then(() => Promise.allSettled(page.packages.map((name) => keep(runtime + name))), () => {});

  const [{ loadPyodide }, { default: createPyodideModule }] = await modules;
  const { lock, parts, lazy, warm } = await index;
  const toCome = Object.values(parts).flatMap((paths) => paths.map((path) => [path]));
  const all = [...toCome, NO_COLLECTING, ...(await files).flat()];
  // Packages go in afterwards, since Pyodide would read about each as it starts.
  const isPackage = ([path]) => path.startsWith("site-packages/");
  const fsInit = (system) => writeAll(system, all.filter((file) => !isPackage(file)));
  const options = { indexURL: runtime, createPyodideModule, lockFileContents: lock, fsInit, env: { PYTHONPATH: LIBRARY } };
  // Pyodide does not promise to keep these two options, so test them again when its pin is raised.
  const memory = await kept;
  const resumed = memory && (await loadPyodide({ ...options, _loadSnapshot: memory }).catch(() => void snapshots.forget()));
  if (!resumed) all.push(...((await coreFiles) ?? (await core())));
  const python = resumed || (await loadPyodide({ ...options, _makeSnapshot: true }));
  if (memory) free(memory);
  self.fetch = plainFetch;
  writeAll(python.FS, all.filter(isPackage));
  python.runPython(warmUp(warm));
  if (!resumed) snapshots.writeSoon(python.makeMemorySnapshot());
  fetchWhenNeeded(python, page, { parts, lazy }, zips);
  python.FS.mkdirTree(`${SITE}/${page.path}`.replace(/\/[^/]*$/, ""));
  if ((await theirs).byteLength > EMPTY_ZIP) python.unpackArchive(await theirs, "zip", { extractDir: SITE });
  python.FS.writeFile(`${SITE}/${page.path}`, JSON.stringify(page.notebook));
  python.FS.symlink(SITE, `${LIBRARY}/site-packages/cardlab/notebooks`);
  await packages;
  postMessage({ later: Object.keys(parts).filter((name) => name !== "cardlab.zip").map((name) => app + name).filter((url) => !zips.has(url)) });
  return python.pyimport("cardlab.hosts.pyodide.host").Host(`${SITE}/${page.path}`, page.school).__enter__();
}

function take(url, bytes) {
  if (!zips.has(url) && isZip(bytes)) zips.set(url, bytes);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.page) {
      page = data.page;
      starting = start();
      starting.catch(() => snapshotsOf(page).forget()); // in case that was the cause
    }
    const host = await starting;
    if (data.url) take(data.url, data.bytes);
    else if (!data.page) postMessage(host.answer(...[data].flat()));
  } catch (error) {
    fail(error);
  }
};
