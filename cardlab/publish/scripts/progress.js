// A student's progress in one attempt: {marks: {PAGE: {EXERCISE: [points, settled, earned]}}, facts}.
// A mark is a `Standing` of results/scorm.py, whose `earned` is left out if it is 0.
// The facts are those of kept work, by "PAGE NAME". One that was removed has the value null.

import "./merge.js";
import { orNull } from "./school-link.js";

export const blank = () => ({ marks: {}, facts: {} });

const earnedBy = ([points, settled, earned = 0]) => (settled ? points : earned);

/** A settled mark beats any other. What has been earned only grows, and what can be only shrinks. */
function better(one, other) {
  const earned = Math.max(earnedBy(one), earnedBy(other));
  if (one[1] || other[1]) return [earned, 1];
  return [Math.min(one[0], other[0]), 0, ...(earned ? [earned] : [])];
}

/** All that either knows. If a fact's times tie, it is as `one` has it. */
export function merged(one, other) {
  const marks = structuredClone(one.marks);
  for (const [page, standings] of Object.entries(other.marks)) {
    for (const [name, mark] of Object.entries(standings)) {
      if (mark[0] === 1 && !earnedBy(mark)) continue; // as if it had not been tried
      marks[page] ??= {};
      marks[page][name] = better(mark, marks[page][name] ?? [1, 0]);
    }
  }
  return { marks, facts: globalThis.cardlabMerge.facts(one.facts, other.facts) };
}

/** Among the marks, as if it were a page, once an attempt has had a mark in version 1. */
export const RELEASED = "released";

/** Such an attempt keeps its total: it is not asked what a lesson has gained, unless it has begun that. */
export function leftOut(course, { marks }, page) {
  const gained = (marks[RELEASED] && course.gained[page]) || [];
  return gained.some((name) => marks[page]?.[name]) ? [] : gained;
}

/** Every exercise that this attempt is asked, as {mark, weight}. */
const askedOf = (course, progress) =>
  Object.entries(course.lessons).flatMap(([page, names]) =>
    names
      .map((name, at) => ({ name, mark: progress.marks[page]?.[name] ?? [1, 0], weight: course.weights[page][at] }))
      .filter(({ name }) => !leftOut(course, progress, page).includes(name)),
  );

/** Out of 100, or null if the package has no exercise. */
export function scoreOf(course, progress) {
  const asked = askedOf(course, progress);
  const points = asked.reduce((sum, { mark, weight }) => sum + earnedBy(mark) * weight, 0);
  const most = asked.reduce((sum, { weight }) => sum + weight, 0);
  return most ? Math.round((100 * points) / most) : null;
}

export function isComplete(course, progress) {
  const asked = askedOf(course, progress);
  if (asked.length) return asked.every(({ mark: [, settled] }) => settled);
  const fact = (key) => progress.facts[key]?.value;
  const isDone = (summary) => summary && summary.done >= summary.tasks;
  return (
    course.games.every((page) => fact(`${page} learnt`)) &&
    Object.keys(course.lessons).every((page) => isDone(fact(`${page} page`)))
  );
}

/**
 * This browser's copy, which has what the school has not taken or has no room for.
 * It goes by the attempt's token, since the package's address changes with each upload.
 */
export class LocalCopy {
  #key;
  #scoredKey; // the same, except in a review
  #unsentKey; // for work in an attempt whose token the school may never have had
  #isUnsent;
  #replaced = []; // the keys of other copies, which go once this one holds their work
  #last = null; // the text that this tab last read or wrote

  constructor(student, { token, isNew }, isReview) {
    this.#scoredKey = `cardlab-school ${token} ${student}`;
    this.#key = isReview ? `cardlab-school review ${token} ${student}` : this.#scoredKey;
    this.#unsentKey = `cardlab-school unsent ${new URL(".", location.href).pathname} ${student}`;
    this.#isUnsent = Boolean(isNew && student && !isReview);
  }

  /** `progress`, with whatever this browser has. It holds the work of the copies at `oldKeys`. */
  open(progress, oldKeys) {
    if (this.#key === this.#scoredKey) this.#replaced = [this.#unsentKey, ...oldKeys];
    const copies = [this.#scoredKey, this.#unsentKey].map((key) => parsed(textAt(key)));
    return this.withNews(copies.reduce((all, copy) => merged(copy, all), progress));
  }

  /** Whether another tab has written. */
  hasNews() {
    return textAt(this.#key) !== this.#last;
  }

  withNews(progress) {
    this.#last = textAt(this.#key);
    return merged(parsed(this.#last), progress);
  }

  /** Returns whether the browser took it. */
  write(progress) {
    const text = JSON.stringify({ version: 2, ...progress });
    const put = () => {
      localStorage.setItem(this.#key, text);
      this.#last = text;
      for (const key of this.#replaced.splice(0)) localStorage.removeItem(key);
      if (this.#isUnsent) localStorage.setItem(this.#unsentKey, text);
      return true;
    };
    return Boolean(orNull(put));
  }

  /** The school has the token. */
  wasSent() {
    if (this.#isUnsent) orNull(() => localStorage.removeItem(this.#unsentKey));
    this.#isUnsent = false;
  }
}

const textAt = (key) => orNull(() => localStorage.getItem(key));

function parsed(text) {
  const stored = orNull(() => JSON.parse(text));
  return (stored?.version === 2 && orNull(() => merged(blank(), stored))) || blank();
}
