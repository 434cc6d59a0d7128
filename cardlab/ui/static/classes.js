// Keeps a teacher's class files, in a database apart from any learner's work. Each is a record of
// {key, about, file}. results/term/in_browser.py sets one task at a time, and is told what is here.

import { sendFile } from "./input.js";

const LOOK_MS = 2000; // for what another tab has done
const AGAIN_MS = 15_000; // in case an answer is lost

/** Resolves to the result of the request that `use` returns, once all is safely done. */
function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cardlab classes", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("classes", { keyPath: "key" });
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  }).then((database) => {
    const transaction = database.transaction("classes", mode, { durability: "strict" });
    const request = use(transaction.objectStore("classes"));
    database.close();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  });
}

const get = (key) => inStore("readonly", (store) => store.get(key));

/** It does nothing unless the file is still the one that the `blocks` were worked out from. */
async function write({ write: key, over, about, size, blocks }) {
  const isExpected = (record) => (record?.about.stamp ?? "") === over;
  const old = await get(key);
  if (!isExpected(old)) return;
  const bytes = new Uint8Array(size);
  if (old) bytes.set(new Uint8Array(await old.file.slice(0, size).arrayBuffer()));
  for (const [at, block] of Object.entries(blocks)) {
    const text = atob(block);
    for (let n = 0; n < text.length; n++) bytes[+at + n] = text.charCodeAt(n);
  }
  // A blob has a file to itself, which is removed with it. A plain value would linger in a log.
  await inStore("readwrite", (store) => {
    const now = store.get(key);
    now.onsuccess = () => isExpected(now.result) && store.put({ key, about, file: new Blob([bytes]) });
    return now;
  });
  if (!old) navigator.storage?.persist?.();
}

export function useClasses(root, tell) {
  const find = () => root.querySelector('[data-on~="classes"]');
  const send = (_, event, value) => find() && tell(find(), event, value);
  let [isBusy, answered, answeredAt, timer] = [false, null, 0, null];

  async function perform(task) {
    if (task.write) await write(task);
    if (task.remove) await inStore("readwrite", (store) => store.delete(task.remove));
    const record = task.read && (await get(task.read));
    if (!record) return;
    const name = JSON.stringify({ ...record.about, id: task.id });
    await sendFile(new File([await record.file.arrayBuffer()], name), find(), send);
  }

  async function look() {
    if (isBusy || !find()) return;
    const task = JSON.parse(find().dataset.task);
    if (task.id && task.id === answered && Date.now() - answeredAt < AGAIN_MS) return;
    isBusy = true;
    const reply = { id: task.id };
    const fail = () => Object.assign(reply, { failed: true });
    await perform(task).catch(fail);
    await inStore("readonly", (store) => store.getAll()).then((all) => {
      reply.classes = Object.fromEntries(all.map(({ key, about }) => [key, about]));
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
