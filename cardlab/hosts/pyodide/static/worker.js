// Starts Python, and passes the page's requests to pyodide/host.py, one at a time.

import { fetchWhenNeeded, filesIn, isZip, LIBRARY, unzipped, writeAll } from "./parts.js";
import { resume, snapshotsOf } from "./snapshots.js";

const SITE = "/site";
// Imports what nearly every page does, and so what a snapshot of Python's memory holds.
const warmUp = (modules) => `import sitecustomize, ${modules.join(", ")}; sitecustomize.finish()`;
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

const compile = (response) => WebAssembly.compileStreaming(typed(response));

/** What a browser compiled is kept with its own copy of the file, so that is better than the service worker's. */
async function compiledBefore(url) {
  if (!page.isStored) return null;
  return plainFetch(url, { cache: "only-if-cached", mode: "same-origin" }).then(compile).catch(() => null);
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
  const kept = stored.then(async (one) => one && { ...one, memory: await one.memory.arrayBuffer() }).catch(() => null);
  const engine = `${runtime}pyodide.asm.wasm`;
  const before = compiledBefore(engine);
  const wasm = before.then((module) => (module ? null : get(engine)));
  const wasmCounted = wasm.then(counted);
  const compiled = wasm.then((response) => (response ? compile(response) : before));
  const modules = Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importAnyway(runtime + name)));
  const index = get(`${app}parts.json`).then((response) => response.json());
  const files = Promise.all(page.parts.map((name) => partAt(app + name)));
  const core = () => partAt(`${app}cardlab.zip`);
  const coreFiles = stored.then((one) => (one ? null : core())); // a snapshot holds those modules
  const theirs = zipAt(`${app}site.zip`).then(unzipped);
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
  const all = [...toCome, ...(await files).flat()];
  // Packages go in afterwards, since Pyodide would read about each as it starts.
  const isPackage = ([path]) => path.startsWith("site-packages/");
  const fsInit = (system) => writeAll(system, all.filter((file) => !isPackage(file)));
  const options = { indexURL: runtime, createPyodideModule, lockFileContents: lock, fsInit, env: { PYTHONPATH: LIBRARY } };
  const snapshot = await kept;
  const resumed = snapshot && (await resume(snapshot, loadPyodide, options).catch(() => void snapshots.forget()));
  if (!resumed) all.push(...((await coreFiles) ?? (await core())));
  const python = resumed || (await loadPyodide({ ...options, _makeSnapshot: true }));
  self.fetch = plainFetch;
  writeAll(python.FS, all.filter(isPackage));
  if (!resumed) {
    python.runPython(warmUp(warm));
    snapshots.writeSoon(python);
  }
  python.pyimport("cardlab.hosts.pyodide").start_afresh();
  fetchWhenNeeded(python, page, { parts, lazy }, zips);
  writeAll(python.FS, [...(await theirs), [page.path, new TextEncoder().encode(JSON.stringify(page.notebook))]], SITE);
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
