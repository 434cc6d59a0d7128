// A student's progress, and how it fits in SCORM's 4,096 characters. docs/scorm.md has the format.
// Progress is {count, marks: {PAGE: {EXERCISE: [points, settled]}}, facts: {"PAGE NAME": text}},
// where a fact's text is as work.js stores it, and `count` rises with each change.

const VERSION = 1;
const FACT_VERSION = 1; // of what work.js keeps. When that rises, so must VERSION.
const ROOM = 4096;

export const blank = () => ({ count: 0, marks: {}, facts: {} });

/** A mark that is settled stays, and no later try can earn more than was still possible. */
export function addMarks(marks, page, standings) {
  for (const [name, [points, settled]] of Object.entries(standings)) {
    const [most, wasSettled] = marks[page]?.[name] ?? [1, false];
    if (wasSettled || (points === 1 && !settled)) continue;
    marks[page] = { ...marks[page], [name]: [Math.min(most, points), +settled] };
  }
}

/** What two devices know. Where both have a fact, the one that has gone further wins. */
export function merged(one, other) {
  const [behind, ahead] = other.count > one.count ? [one, other] : [other, one];
  const marks = structuredClone(ahead.marks);
  for (const [page, standings] of Object.entries(behind.marks)) addMarks(marks, page, standings);
  return { count: ahead.count, marks, facts: { ...behind.facts, ...ahead.facts } };
}

/** The lowest is kept first. What has no rank stays on this device. */
function rankOf(name, value) {
  if (["step", "read", "learnt", "page"].includes(name)) return 3;
  if (!name.startsWith("screen ")) return null;
  const kept = JSON.parse(value) ?? {};
  // questions/attempt.py has this shape, and results/migrations/kept_work.py the next two.
  if (kept.attempts) return kept.seed ? +!Object.keys(kept.attempts).length : 2;
  if (kept.length === 3 && kept[2]?.constructor === Object) {
    return Object.keys(kept[2]).length ? 0 : 1; // exercises that were tried, or only seen
  }
  if (kept.length === 2 && typeof kept[1] === "string") return 2;
  return kept.setting ? 5 : 4; // a game has one. Walk-throughs and experiments come first.
}

/** The facts that are worth the room, the most needed first, and the latest among equals. */
export function worthKeeping(facts) {
  const ranked = Object.entries(facts).flatMap(([key, text]) => {
    try {
      const [, page, name] = key.match(/^(\S*) (.*)$/s);
      const { at, value } = JSON.parse(text);
      const rank = rankOf(name, value);
      return rank === null ? [] : [{ page, name, value, at, rank }];
    } catch {
      return []; // it is damaged, which work.js reports
    }
  });
  return ranked.sort((one, other) => one.rank - other.rank || other.at - one.at);
}

const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));

async function written(count, marks, facts) {
  const pages = {};
  for (const { page, name, value } of facts.toSorted((one, other) => other.at - one.at)) {
    pages[page] = { ...pages[page], [name]: value };
  }
  const packed = through(new CompressionStream("deflate"), JSON.stringify({ marks, pages }));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const body = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `CARDLAB-${VERSION}.${count}.${body}`;
}

/** All the marks, and as many whole facts as fit. */
export async function encode({ count, marks, facts }) {
  const all = worthKeeping(facts);
  let [kept, text] = [[], await written(count, marks, [])];
  const add = async (some) => {
    const longer = await written(count, marks, [...kept, ...some]);
    if (longer.length <= ROOM) [kept, text] = [[...kept, ...some], longer];
    else if (some.length > 1 && text.length < ROOM - 40) {
      await add(some.slice(0, some.length >> 1));
      await add(some.slice(some.length >> 1));
    }
  };
  await add(all);
  return { text, whole: kept.length === all.length };
}

/** Progress, or else a `trouble`: "newer" or "damaged". */
export async function decode(text) {
  if (!text) return blank();
  try {
    const [, version, count, body] = text.match(/^CARDLAB-(\d+)\.(\d*)\.?(.*)$/s);
    if (version > VERSION) return { trouble: "newer" };
    const base64 = body.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const { marks, pages } = await through(new DecompressionStream("deflate"), bytes).json();
    const now = Date.now();
    const facts = Object.entries(pages).flatMap(([page, named], place) =>
      Object.entries(named).map(([name, value]) => [
        `${page} ${name}`,
        JSON.stringify({ version: FACT_VERSION, at: now - place, value }),
      ]),
    );
    return { count: +count, marks: { ...marks }, facts: Object.fromEntries(facts) };
  } catch {
    return { trouble: "damaged" };
  }
}
