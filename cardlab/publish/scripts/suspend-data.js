// How a student's progress fits in SCORM's 4,096 characters. See docs/reference/formats.md.

import { blank, merged, RELEASED } from "./progress.js";
import { orNull } from "./school-link.js";
import { fromVersion1 } from "./version-1.js";

const VERSION = 2; // when the version of kept work rises, so must this
const ROOM = 4095; // school-link.js may add a character
const PLACES = ["step", "read", "learnt", "page"];
// What is given room first.
const ORDER = ["mark", "seed", "draft", "unsolved", "written", "solved", "place", "other", "game"];

const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));
const toText = (bytes) => btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
const toBytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

/** Marking an Attempt again puts back the words of its question, and each response and piece. */
function withoutWords([question, { events }]) {
  const bare = Object.entries(events).map(([id, event]) => [id, { ...event, response: undefined, pieces: undefined }]);
  return [question, { events: Object.fromEntries(bare) }];
}

/** No mark stands for an answer in an open test, so that needs room the most. */
function kindOf([, attempt]) {
  const events = Object.values(attempt.events);
  if (events.some(({ kind, verdict }) => verdict === "right" || kind === "end")) return "solved";
  return events.some(({ kind }) => kind === "draft") ? "draft" : "unsolved";
}

/** A fact in parts that can travel alone, each as [kind, part]. */
function partsOf(name, fact) {
  if (PLACES.includes(name)) return [["place", fact]];
  if (!name.startsWith("screen ")) return []; // such as a draft, or an open section
  const kept = JSON.parse(fact.value);
  if (Array.isArray(kept)) return [["solved", fact]]; // as version 1 kept tries and written answers
  if (!kept?.attempts) return [[kept?.setting ? "game" : "other", fact]];
  const attempts = Object.entries(kept.attempts).map(withoutWords);
  // As an object it is much shorter than as text.
  const part = (some) => ({ ...fact, value: undefined, kept: { ...kept, attempts: Object.fromEntries(some) } });
  if (!kept.showing) return [[Object.keys(kept).length > 1 ? "other" : "written", part(attempts)]];
  return [["seed", part([])], ...attempts.map((each) => [kindOf(each), part([each])])];
}

/** All that may travel, as {kind, at, path, value}: the most needed first, and the latest among equals. */
function piecesOf({ marks, facts }, course) {
  const pieces = [];
  for (const [page, standings] of Object.entries(marks)) {
    for (const [name, value] of Object.entries(standings)) {
      const kind = page === RELEASED || course.lessons[page]?.includes(name) ? "mark" : "other"; // from an earlier package
      pieces.push({ kind, at: 0, path: ["marks", page, name], value });
    }
  }
  for (const [key, fact] of Object.entries(facts)) {
    const [, page, name] = key.match(/^(\S*) ?(.*)$/s);
    for (const [kind, value] of orNull(() => partsOf(name, fact)) ?? []) {
      pieces.push({ kind, at: fact.at, path: ["pages", page, name], value });
    }
  }
  return pieces.sort((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind) || other.at - one.at);
}

async function written(token, pieces) {
  const body = { marks: {}, pages: {} };
  for (const { path, value } of pieces) {
    const [part, page, name] = path;
    body[part][page] ??= {};
    const earlier = body[part][page][name]?.kept.attempts;
    const kept = earlier && { ...value.kept, attempts: { ...earlier, ...value.kept.attempts } };
    body[part][page][name] = kept ? { ...value, kept } : value;
  }
  const packed = await through(new CompressionStream("deflate"), JSON.stringify(body)).arrayBuffer();
  return packed.byteLength > ROOM ? null : `CARDLAB-${VERSION}.${token}.${toText(new Uint8Array(packed))}`;
}

/** All the marks, and as much else as fits. */
export async function encode(token, progress, course) {
  const all = piecesOf(progress, course);
  let [kept, text] = [[], await written(token, [])];
  const add = async (some) => {
    const longer = await written(token, [...kept, ...some]);
    if (longer && longer.length <= ROOM) [kept, text] = [[...kept, ...some], longer];
    else if (some.length > 1 && text.length < ROOM - 40) {
      await add(some.slice(0, some.length >> 1));
      await add(some.slice(some.length >> 1));
    }
  };
  await add(all);
  return { text, whole: kept.length === all.length };
}

function factsIn(pages) {
  const facts = Object.entries(pages).flatMap(([page, named]) =>
    Object.entries(named).map(([name, { kept, ...fact }]) => [
      `${page} ${name}`,
      kept ? { ...fact, value: JSON.stringify(kept) } : fact,
    ]),
  );
  return Object.fromEntries(facts);
}

/** Progress, with its attempt's `token`, which `isNew` if there was none. It may have a `trouble`. */
export async function decode(text) {
  const [, version, label, body] = text.match(/^CARDLAB-(\d+)\.([\w-]*)\.?([\w-]*)/) ?? [];
  const token = version === String(VERSION) && label;
  const empty = { ...blank(), token: token || toText(crypto.getRandomValues(new Uint8Array(9))), isNew: !token };
  if (version > VERSION) return { ...empty, trouble: "newer" };
  if (!text) return empty;
  try {
    const data = await through(new DecompressionStream("deflate"), toBytes(body)).json();
    const read = token ? { token, marks: data.marks, facts: factsIn(data.pages) } : fromVersion1(label, body, data);
    return { ...read, ...merged(blank(), read) };
  } catch {
    return { ...empty, trouble: "damaged" };
  }
}
