// Keeps a copy of Python's memory as it is once started, so that the next page need not start it.
// A host has only one, since each is 35 MB, and a school's system moves a site with every upload.
// IndexedDB is used because, unlike caches, it needs no HTTPS.

const KEY = "latest";
const PATIENCE_MS = 1500; // some browsers never answer when storage is blocked
const FIRST_CARD_MS = 1000; // storing 30 MB at once would hold up the first screen

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An idle worker collects no garbage, so give the buffer to a port that nobody listens to. */
export function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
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
    /** Resolves to the memory as a blob, or else to null. */
    async read() {
      const kept = await Promise.race([inStore("readonly", (store) => store.get(KEY)), pause(PATIENCE_MS)]);
      return kept?.version === version ? kept.memory : null;
    },
    async writeSoon(bytes) {
      await pause(FIRST_CARD_MS);
      const memory = new Blob([bytes]);
      free(bytes.buffer);
      await inStore("readwrite", (store) => {
        store.clear();
        return store.put({ version, memory }, KEY);
      });
    },
    forget: () => inStore("readwrite", (store) => store.clear()),
  };
}
