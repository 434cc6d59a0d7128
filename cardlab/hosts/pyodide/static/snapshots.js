// Keeps a copy of Python's memory as it is once started, so that the next page need not start it.
// A host has only one, since each is 15 MB, and a school's system moves a site with every upload.
// IndexedDB is used because, unlike caches, it needs no HTTPS.
// Pyodide does not promise to keep the names here that start with _, so test them when its pin is raised.

import { free } from "./parts.js";

const KEY = "latest";
const PATIENCE_MS = 1500; // some browsers never answer when storage is blocked
const FIRST_CARD_MS = 1000; // storing it at once would hold up the first screen

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Half of the memory is the stack, and room to spare. Leaving those out saves time and memory. */
function taken(python) {
  const module = python._module;
  const [whole, heapAt] = [module.HEAP8, module._emscripten_stack_get_base()];
  module.HEAP8 = whole.subarray(0, module._emscripten_stack_get_end());
  const start = python.makeMemorySnapshot();
  module.HEAP8 = whole;
  return { start, heapAt, heap: whole.slice(heapAt, module._sbrk(0)) };
}

export async function resume({ memory, cut, heapAt }, loadPyodide, options) {
  const heap = new Int8Array(memory, cut);
  const createPyodideModule = async (settings) => {
    const module = await options.createPyodideModule(settings);
    module._sbrk(heapAt + heap.length - module._sbrk(0));
    module.HEAP8.set(heap, heapAt);
    return module;
  };
  const _loadSnapshot = new Uint8Array(memory, 0, cut);
  return loadPyodide({ ...options, createPyodideModule, _loadSnapshot }).finally(() => free(memory));
}

function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cardlab snapshots", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("sites");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("sites", mode);
      const request = use(transaction.objectStore("sites"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => null); // without it, Python just starts from the beginning
}

/** `app` and `runtime` are named after their content, so a copy never outlives its version. */
export function snapshotsOf({ app, runtime }) {
  const version = [app, runtime].map((folder) => folder.split("/").at(-2)).join(" ");
  return {
    /** Resolves to the snapshot, whose memory is a blob, or else to null. */
    async read() {
      const kept = await Promise.race([inStore("readonly", (store) => store.get(KEY)), pause(PATIENCE_MS)]);
      return kept?.version === version ? kept : null;
    },
    async writeSoon(python) {
      const { start, heapAt, heap } = taken(python);
      await pause(FIRST_CARD_MS);
      const snapshot = { version, memory: new Blob([start, heap]), cut: start.length, heapAt };
      for (const bytes of [start, heap]) free(bytes.buffer);
      await inStore("readwrite", (store) => {
        store.clear();
        return store.put(snapshot, KEY);
      });
    },
    forget: () => inStore("readwrite", (store) => store.clear()),
  };
}
