// Reads what version 1 of the format left with the school, and in the browser.

import { blank, merged, RELEASED } from "./progress.js";
import { orNull } from "./school-link.js";

const PREFIX = "v1-"; // of the token of an attempt that began in version 1
const LATEST = 1000; // its facts came in order, with no times

function noted(marks) {
  const wasTried = Object.keys(merged(blank(), { marks, facts: {} }).marks).length;
  return wasTried ? { ...marks, [RELEASED]: { tried: [1, 1] } } : marks;
}

/** It had no token. Every device makes the same one, from the checksum that ends the body. */
export function fromVersion1(count, body, { marks, pages }) {
  const facts = Object.entries(pages).flatMap(([page, named], place) =>
    Object.entries(named).map(([name, value]) => [`${page} ${name}`, { version: 1, at: LATEST - place, value }]),
  );
  return { token: PREFIX + body.slice(-10), count: +count, marks: noted(marks), facts: Object.fromEntries(facts) };
}

/**
 * The browser's copies of this attempt, as {keys, progress}. They went by the package's address, which
 * has changed if it was uploaded again. Then a copy is known by the seeds of its exercises.
 */
export function copiesInVersion1(student, held) {
  const found = { keys: [], progress: blank() };
  const seedOf = (fact) => String(fact?.value).match(/^\[(\d+),|"seed":"(\d+)"/)?.slice(1).join("");
  for (const key of orNull(() => Object.keys(localStorage)) ?? []) {
    const [, folder, owner] = key.match(/^cardlab-school (\/\S*) (.*)$/s) ?? [];
    const copy = owner === student && orNull(() => read(key, held.count));
    if (!copy) continue;
    const isHere = folder === new URL(".", location.href).pathname;
    const shares = ([name, fact]) => seedOf(fact) && seedOf(fact) === seedOf(held.facts[name]);
    const began = held.token.startsWith(PREFIX);
    if (began ? isHere || Object.entries(copy.facts).some(shares) : held.isNew && isHere && !copy.sent) {
      found.keys.push(key);
      found.progress = merged(found.progress, copy);
    }
  }
  return found;
}

/** A copy whose count is behind the school's has the older facts. */
function read(key, schoolsCount = Infinity) {
  const { count, marks, facts, sent } = JSON.parse(localStorage.getItem(key));
  const age = count > schoolsCount ? {} : { at: 1 };
  const parsed = Object.entries(facts).map(([name, text]) => [name, { ...JSON.parse(text), ...age }]);
  return { sent, ...merged(blank(), { marks: noted(marks), facts: Object.fromEntries(parsed) }) };
}
