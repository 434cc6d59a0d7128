// Hosts a screen over the class's websocket. Messages go one at a time, and a student's are kept
// and sent again until the server says that they have been saved.

import { withChanges } from "./changes.js";
import { draftsFor, forget, inStorage, leftFor, remember } from "./outbox.js";
import { fit, startProjector } from "./projector.js";
import { mount } from "./screen.js";

const RETRY_MS = 1000;
const SAVE_AGAIN_MS = 3000;
const QUIET_MS = 2500; // after which the server is asked whether it is still there
const PATIENCE_MS = 3500; // with no answer for this long, the connection is taken to be dead
const MOST_PATIENCE_MS = 30_000;
const READING_MS = 10_000; // a notice stays this long, and then until the next thing is done
const MOMENT = 1; // seconds
const LONGEST = 250_000; // bytes. The server hangs up on a longer message.
const LOST = "The connection is lost. This page will carry on by itself.";
const role = /\/(teacher|projector|gradebook)$/.exec(location.pathname)?.[1] ?? "student";
const notice = document.querySelector("#notice p");
const dismiss = document.querySelector("#notice button");
const root = document.getElementById("screen");

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

/** Remembered in this browser, if it allows that. */
function kept(name, fresh, replace = false) {
  const stored = inStorage((storage) => {
    if (replace || !storage.getItem(name)) storage.setItem(name, fresh);
    return storage.getItem(name);
  });
  return stored ?? fresh;
}

const hello = { role, page: random(), changes: true };
if (role === "student") {
  hello.token = kept("cardlab student", random());
  hello.code = new URLSearchParams(location.search).get("code");
} else {
  // Classes behind one proxy share this browser's storage, each in a folder of its own.
  const folder = new URL(".", location.href).pathname;
  const name = folder === "/" ? "cardlab teacher" : `cardlab teacher ${folder}`;
  hello.secret = kept(name, location.hash.slice(1), location.hash.length > 1);
  history.replaceState(null, "", location.pathname); // or the room could read it off the board
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
followTheme();
dark.addEventListener("change", followTheme);
document.body.dataset.role = role;
document.body.dataset.piece = 0.7 * LONGEST; // of a file, before it is encoded

const art = {};
const opened = Date.now();
const notices = new Map(); // each one's words -> when it came
let waiting = []; // the first is on its way if `sending`
let count = 0;
let clockBehind = 0; // seconds by which this device's clock is behind the server's
let loadedAt = 0; // by the server's clock, so that setting this device's back gains no time
let classId, description, receipt, socket, watchdog, retry;
let patience = PATIENCE_MS;
let online = false;
let sending = false;
let refused = false;
let holdUp = ""; // why nothing is getting through just now

// A timer rings again by itself, and a teacher's click must not take effect minutes later.
const isWork = (message) => role === "student" && message.event !== "timer";
const inSameBox = (old, { event, key }) => event === "input" && old?.event === event && old.key === key;
// Only within a moment, since a test may have ended between two keys that are further apart.
const isTypedOver = (old, message) =>
  inSameBox(old, message) && message.made - old.made < MOMENT && !(sending && old === waiting[0]);
const isPaused = () => Boolean(root.querySelector(".cl-class-pause:not(:empty)"));

const screen = mount(root, send, draftsFor(() => classId));

function send(action) {
  const made = Math.max(Date.now() / 1000 + clockBehind, loadedAt + performance.now() / 1000);
  const message = { ...action, class: classId, page: hello.page, opened, made, number: ++count };
  if (!isWork(message) && (!online || retry)) return;
  if (new Blob([JSON.stringify(message)]).size > LONGEST) {
    notices.set("That is too long to send. Shorten it, and try again.", Date.now());
    return showNotices();
  }
  const before = waiting.filter((old) => inSameBox(old, message)).pop();
  if (before && before.value === message.value) {
    before.receipt = message.receipt; // it is only being sent again, and was typed back then
    return;
  }
  if (isTypedOver(waiting.at(-1), message)) {
    message.made = before.made;
    forget(waiting.pop());
  }
  if (isWork(message)) remember(message);
  waiting.push({ ...message, waited: Boolean(holdUp) });
  for (const [words, time] of notices) {
    if (action.event !== "timer" && Date.now() - time > READING_MS) notices.delete(words);
  }
  showNotices();
  sendNext();
}

function showNotices() {
  const unsent = holdUp && waiting.some(isWork) && "Your work is waiting to be sent.";
  const words = [holdUp, holdUp === LOST && unsent, ...notices.keys()].filter(Boolean).join(" ");
  if (notice.textContent !== words) notice.textContent = words;
  dismiss.hidden = !notices.size;
}

dismiss.addEventListener("click", () => {
  notices.clear();
  showNotices();
});

function sendNext() {
  document.body.dataset.busy = waiting.some(({ event }) => event === "click");
  if (!online || sending || retry || !waiting.length) return;
  sending = true;
  socket.send(JSON.stringify(waiting[0]));
}

/** A connection can go silent without closing, as when a phone leaves the Wi-Fi. */
function watch() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    const open = socket.readyState === WebSocket.OPEN;
    if (open) socket.send("ping");
    watchdog = setTimeout(() => {
      if (open) patience = Math.min(2 * patience, MOST_PATIENCE_MS); // a picture may be on its way
      reconnect();
    }, patience);
  }, QUIET_MS);
}

/** The server has said which class this is. Another may since have taken its address. */
function begin(id) {
  const own = waiting.filter((message) => message.page === hello.page && message.class === id);
  const isOwn = ({ page, number }) => page === hello.page && own.some((m) => m.number === number);
  const others = leftFor(id).filter((message) => !isOwn(message));
  const work = role === "student" ? [...others, ...own.filter(isWork)] : [];
  waiting = work.map((message) => ({ ...message, waited: true }));
  [classId, online, holdUp] = [id, true, ""];
}

function settle(reply) {
  sending = false;
  if (reply.again) {
    waiting[0].waited = true;
    retry = setTimeout(tryAgain, SAVE_AGAIN_MS);
  } else {
    receipt = waiting[0].receipt;
    forget(waiting.shift());
    holdUp = "";
  }
}

function tryAgain() {
  clearTimeout(retry);
  retry = null;
  sendNext();
}

function hear(reply) {
  watch();
  if (!Object.keys(reply).length) patience = PATIENCE_MS;
  if (reply.now) clockBehind = reply.now - Date.now() / 1000;
  if (reply.now) loadedAt = reply.now - performance.now() / 1000;
  if (reply.class) begin(reply.class);
  if (sending && (reply.heard ?? reply.failed) === waiting[0].number) settle(reply);
  if (reply.again) holdUp = reply.notice;
  else if (reply.notice) notices.set(reply.notice, Date.now());
  if (reply.refused) {
    [refused, online, holdUp] = [true, false, reply.refused];
    screen.stop();
    root.replaceChildren();
  }
  showNotices();
  if (reply.description || reply.changes) {
    const wasPaused = isPaused();
    description = reply.description ?? withChanges(description, reply.changes);
    Object.assign(art, description.art);
    screen.show({ ...description, art, receipt });
    if (wasPaused && !isPaused()) tryAgain();
    if (role === "projector") fit();
  }
  if (reply.download) screen.download(reply.download);
  sendNext();
}

function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => socket.send(JSON.stringify(hello));
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = reconnect;
  watch();
}

function reconnect() {
  clearTimeout(watchdog);
  socket.onclose = socket.onmessage = null;
  socket.close();
  if (refused) return;
  if (online || !holdUp) holdUp = LOST;
  online = sending = false;
  showNotices();
  // Spread out, so that a whole room does not come back in the same instant.
  setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

if (role === "projector") startProjector();
connect();
