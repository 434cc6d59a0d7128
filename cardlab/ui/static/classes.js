// Keeps a teacher's class files, in a database apart from any learner's work.
// results/term/in_browser.py sets one task at a time, and is told what is here.

import { sendFile } from "./input.js";

const STORES = ["abouts", "files"];
const LOOK_MS = 2000; // for what another tab has done
const AGAIN_MS = 15_000; // in case an answer is lost

/** `use` is given both stores. Resolves to the results of its requests, once all is safely done. */
function inStores(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cardlab classes", 1);
    opening.onupgradeneeded = () => STORES.map((name) => opening.result.createObjectStore(name));
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((database) => {
    const transaction = database.transaction(STORES, mode, { durability: "strict" });
    const requests = use(...STORES.map((name) => transaction.objectStore(name)));
    database.close();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(requests.map(({ result }) => result));
      transaction.onabort = reject;
    });
  });
}

const read = (key) => inStores("readonly", (abouts, files) => [abouts.get(key), files.get(key)]);

/** It does nothing unless the file is still the one that the `blocks` were worked out from. */
async function write({ write: key, over, about, size, blocks }) {
  const [, old] = await read(key);
  const bytes = new Uint8Array(size);
  if (old) bytes.set(old.bytes.subarray(0, size));
  for (const [at, block] of Object.entries(blocks)) {
    const text = atob(block);
    for (let n = 0; n < text.length; n++) bytes[+at + n] = text.charCodeAt(n);
  }
  // Chromium gives a large value a file of its own, and removes that when the value is replaced.
  // A small value or a Blob would stay on the disk, with any student who has been deleted from it.
  const padding = [0, 1].map(() => crypto.getRandomValues(new Uint8Array(65_536)));
  await inStores("readwrite", (abouts, files) => {
    abouts.get(key).onsuccess = ({ target }) => {
      if ((target.result?.stamp ?? "") !== over) return;
      abouts.put(about, key);
      files.put({ bytes, padding }, key);
    };
    return [];
  });
  if (!old) navigator.storage?.persist?.();
}

export function useClasses(root, tell) {
  const find = () => root.querySelector('[data-on~="classes"]');
  const send = (_, event, value) => find() && tell(find(), event, value);
  let [isBusy, answered, answeredAt, timer] = [false, null, 0, null];

  async function perform(task) {
    if (task.write) await write(task);
    if (task.remove) await inStores("readwrite", (...both) => both.map((each) => each.delete(task.remove)));
    const [about, file] = task.read ? await read(task.read) : [];
    if (file) await sendFile(new File([file.bytes], JSON.stringify({ ...about, id: task.id })), find(), send);
  }

  async function look() {
    if (isBusy || !find()) return;
    const task = JSON.parse(find().dataset.task);
    if (task.id && task.id === answered && Date.now() - answeredAt < AGAIN_MS) return;
    isBusy = true;
    const reply = { id: task.id };
    const fail = () => Object.assign(reply, { failed: true });
    await perform(task).catch(fail);
    await inStores("readonly", (abouts) => [abouts.getAllKeys(), abouts.getAll()]).then(([keys, all]) => {
      reply.classes = Object.fromEntries(keys.map((key, n) => [key, all[n]]));
    }, fail);
    [isBusy, answered, answeredAt] = [false, task.id, Date.now()];
    const known = find()?.dataset.known;
    const isNews = !known || (reply.classes && JSON.stringify(reply.classes) !== JSON.stringify(JSON.parse(known)));
    if (task.id || isNews) send(null, "classes", JSON.stringify(reply));
    if (find() && JSON.parse(find().dataset.task).id !== task.id) look();
  }

  const warn = (event) => root.querySelector("[data-unkept]") && event.preventDefault();

  return {
    drawn() {
      if (!find()) return;
      timer ??= setInterval(look, LOOK_MS);
      addEventListener("focus", look);
      addEventListener("beforeunload", warn);
      look();
    },

    stop() {
      clearInterval(timer);
      removeEventListener("focus", look);
      removeEventListener("beforeunload", warn);
    },
  };
}
