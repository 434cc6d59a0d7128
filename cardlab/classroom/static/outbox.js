// A student's work that the server has not yet saved. It outlasts a reload or a closed tab.
// Each message has an entry of its own, so two tabs never overwrite each other's.

const PREFIX = "cardlab unsent ";
const keyOf = (message) => `${PREFIX}${message.page} ${message.number}`;

/** A browser may refuse storage. Work then lasts only as long as the page. */
export function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function remember(message) {
  inStorage((storage) => storage.setItem(keyOf(message), JSON.stringify(message)));
}

export function forget(message) {
  inStorage((storage) => storage.removeItem(keyOf(message)));
}

/** What is waiting for this class, from any page, in the order that it was done. */
export function leftFor(classId) {
  const all = inStorage((storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => JSON.parse(storage.getItem(key))),
  );
  return (all ?? [])
    .filter((message) => message.class === classId)
    .sort((a, b) => a.opened - b.opened || a.number - b.number);
}

/**
 * Where typing.js keeps what a student has typed and not yet checked. A personal code is not kept,
 * and nor is a written answer: each of its keystrokes is a message, and waits in the outbox.
 */
export function draftsFor(classId) {
  const isDraft = (name) => name.includes("/student ") && !name.endsWith("/answer form/answer");
  const keyFor = (name) => `cardlab class ${classId()} ${name}`;
  return {
    get: (name) => inStorage((storage) => JSON.parse(storage.getItem(keyFor(name)))),
    set: (name, draft) =>
      inStorage((storage) => {
        if (draft && isDraft(name)) storage.setItem(keyFor(name), JSON.stringify(draft));
        else storage.removeItem(keyFor(name));
      }),
  };
}
