// Talks to the school's system through SCORM 1.2's API, and finds out what really arrived.
// docs/reference/platforms.md says what Moodle does that makes each precaution necessary.

// After this long, the student may have worked elsewhere, and the API would not tell.
const IDLE_MS = 120_000;
const HIDDEN_MS = 5000;
const PATIENCE_MS = 15_000;
const [SCORE, STATUS] = ["core.score.raw", "core.lesson_status"];
const INPUTS = ["pointerdown", "pointermove", "keydown", "input", "wheel"];

/** A window on another host, or blocked storage, throws. */
export function orNull(attempt) {
  try {
    return attempt() ?? null;
  } catch {
    return null;
  }
}

const agreed = (call) => String(orNull(call)) === "true";

/** The window that has the API: one around this one, or around the one that opened it. */
function findPlayer(around, openers = 3) {
  if (orNull(() => around.API.LMSInitialize)) return around;
  if (around.parent !== around) return findPlayer(around.parent, openers);
  return openers && around.opener ? findPlayer(around.opener, openers - 1) : null;
}

/**
 * Asks for this page afresh. A student who has been logged out is redirected, and is sent here once
 * they log in. So the address has the way `back`, to the page that the activity was opened from.
 */
async function reach(back) {
  const address = new URL(location.href);
  address.searchParams.set("back", back);
  const how = { method: "HEAD", cache: "no-store", redirect: "manual" };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const answer = await fetch(address, { ...how, signal }).catch(() => null);
  if (answer?.type === "opaqueredirect") return "out";
  return answer && answer.status < 500 ? "well" : "unsent";
}

/** If a student was sent here after logging in, the page of their school's to go back to. */
export function wayBack() {
  const back = new URLSearchParams(location.search).get("back");
  if (back === null) return null;
  return back.startsWith(`${location.origin}/`) ? back : "/";
}

/** Another value, which does no harm if it is the last to arrive. */
function nearly(name, value) {
  if (typeof value === "number") return value ? value - 0.001 : 0.001;
  if (name === STATUS) return value === "completed" ? "incomplete" : "browsed";
  return name === "suspend_data" ? `${value}.` : "";
}

export class SchoolLink {
  #player;
  #api;
  #began = Date.now();
  #sure; // that the school has every value that the API was given
  #isInterrupted = false; // by a blind sending
  #usedAt = 0;
  #onUse = null;
  #ended = null; // "out" or "finished"

  /** Null if there is no school. */
  static open() {
    const player = findPlayer(window);
    return player && agreed(() => player.API.LMSInitialize("")) ? new SchoolLink(player) : null;
  }

  constructor(player) {
    [this.#player, this.#api] = [player, player.API];
    // The time is kept on the API, whose values are as old as ever if only this frame is reloaded.
    this.#sure = !this.#api.cardlabFreshUntil;
    this.#api.cardlabFreshUntil ??= Date.now() + IDLE_MS;
    this.watch(window);
    document.addEventListener("visibilitychange", () => this.#freshFor(document.hidden ? HIDDEN_MS : IDLE_MS));
  }

  get(name) {
    return String(this.#api.LMSGetValue(`cmi.${name}`) ?? "");
  }

  /** Count what is done in a window as the student's being here. */
  watch(view) {
    const how = { capture: true, passive: true };
    for (const name of INPUTS) view.addEventListener(name, () => this.#used(), how);
  }

  #used() {
    this.#usedAt = Date.now();
    this.#freshFor(IDLE_MS);
    this.#onUse?.();
    this.#onUse = null;
  }

  #freshFor(ms) {
    if (!this.#wasLeft()) this.#api.cardlabFreshUntil = Date.now() + ms;
  }

  #wasLeft() {
    return Date.now() > this.#api.cardlabFreshUntil;
  }

  /** The only way to see what the school holds now. */
  reopen() {
    this.#player.location.reload();
  }

  /** Call `act` as soon as the student is here. */
  onceUsed(act) {
    this.#onUse = act;
    if (Date.now() - this.#usedAt < PATIENCE_MS) this.#used();
  }

  /** Gives "saved", or else why not: "unsent", "out" or "left". */
  async send(currentValues) {
    const before = await this.#reach();
    if (before !== "well") return before;
    if (this.#wasLeft()) return "left";
    this.#isInterrupted = false;
    let arrived = true;
    for (const values of this.#commitsFor(currentValues())) {
      arrived &&= !this.#isInterrupted && (await this.#arrives(values));
    }
    const after = await this.#reach();
    if (after !== "well") return after;
    this.#sure = arrived && !this.#isInterrupted;
    return this.#sure ? "saved" : "unsent";
  }

  /** For a page that is closing, and cannot wait to learn what came of it. */
  sendBlindly(values) {
    if (this.#ended || this.#wasLeft()) return;
    this.#isInterrupted = true;
    for (const each of this.#commitsFor(values)) this.#commit(each);
  }

  /** Some systems store every value again at the finish, so a page that was left does not finish. */
  finish() {
    if (this.#ended || this.#wasLeft()) return;
    this.#ended = "finished";
    const ms = Math.min(Math.max(Date.now() - this.#began, 0), 86_399_000);
    this.#set("core.session_time", new Date(ms).toISOString().slice(11, 19));
    this.#api.LMSFinish("");
  }

  async #reach() {
    const state = await reach(this.#player.document.referrer);
    if (state === "out") this.#ended = state; // logging in again does not revive this API
    return this.#ended ? "out" : state;
  }

  #set(name, value) {
    return agreed(() => this.#api.LMSSetValue(`cmi.${name}`, String(value)));
  }

  #commit(values) {
    this.#sure = false;
    const taken = Object.entries(values).map(([name, value]) => this.#set(name, value));
    return agreed(() => this.#api.LMSCommit("")) && !taken.includes(false);
  }

  /** The commits that deliver these values. Only what has changed is sent, even after a failure. */
  #commitsFor(values) {
    const other = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, nearly(name, value)]));
    if (!this.#sure) return [other, values];
    // If this score is written over a completed attempt's, the device with that one must be able to mend it.
    const isNewScore = String(values[SCORE] ?? "") !== this.get(SCORE);
    return isNewScore && values[STATUS] === "incomplete" ? [{ [STATUS]: other[STATUS] }, values] : [values];
  }

  /**
   * Whether a commit arrived. Where a player cannot wait for an answer, it sends a beacon and
   * reports success. So for the length of the call, a beacon is a request whose answer is heard.
   */
  async #arrives(values) {
    const player = this.#player;
    let request = null;
    player.navigator.sendBeacon = (url, body) => {
      const how = { method: "POST", body, keepalive: true, signal: AbortSignal.timeout(PATIENCE_MS) };
      request = player.fetch(url, how).catch(() => null);
      return true;
    };
    const taken = this.#commit(values);
    delete player.navigator.sendBeacon;
    if (!request) return taken && !document.hidden;
    const answer = await request;
    return Boolean(taken && answer?.ok && !answer.redirected);
  }
}
