// Hosts a screen over the class's websocket. A message is kept, and sent again after a lost
// connection, until the server says that it has been saved.

import { mount } from "./screen.js";

const RETRY_MS = 1000;
const SILENCE_MS = 10_000; // with no answer for this long, the connection is taken to be dead
const role = { "/teacher": "teacher", "/projector": "projector" }[location.pathname] ?? "student";
const notice = document.getElementById("notice");
const root = document.getElementById("screen");

const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

/** Remembered in this browser, if it allows that. */
function kept(name, fresh, replace = false) {
  try {
    if (replace || !localStorage.getItem(name)) localStorage.setItem(name, fresh);
    return localStorage.getItem(name);
  } catch {
    return fresh;
  }
}

const hello = { role, page: random() };
if (role === "student") {
  hello.token = kept("cardlab student", random());
  hello.code = new URLSearchParams(location.search).get("code");
} else {
  hello.secret = kept("cardlab teacher", location.hash.slice(1), location.hash.length > 1);
  history.replaceState(null, "", location.pathname); // or the room could read it off the board
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
followTheme();
dark.addEventListener("change", followTheme);
document.body.dataset.role = role;

const art = {};
let unsaved = [];
let count = 0;
let socket, watchdog;
let refused = false;

const screen = mount(root, (message) => {
  message.number = ++count;
  const online = socket.readyState === WebSocket.OPEN;
  // A student's work must not be lost. A timer rings again by itself.
  if (role === "student" && message.event !== "timer") unsaved.push(message);
  if (online) transmit(message);
});

function transmit(message) {
  socket.send(JSON.stringify(message));
  watchdog ??= setTimeout(reconnect, SILENCE_MS);
}

function hear(reply) {
  clearTimeout(watchdog);
  watchdog = null;
  unsaved = unsaved.filter(({ number }) => number > (reply.heard ?? 0) && number !== reply.failed);
  notice.textContent = reply.refused ?? reply.notice ?? "";
  if (reply.refused) {
    refused = true;
    screen.stop();
    root.replaceChildren();
  }
  if (reply.description) {
    Object.assign(art, reply.description.art);
    screen.show({ ...reply.description, art });
  }
  if (reply.download) screen.download(reply.download);
}

function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onopen = () => [hello, ...unsaved].forEach(transmit);
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = reconnect;
}

function reconnect() {
  clearTimeout(watchdog);
  watchdog = null;
  socket.onclose = socket.onmessage = null;
  socket.close();
  if (refused) return;
  notice.textContent ||= "The connection is lost. Keep this page open: it will carry on by itself.";
  // Spread out, so that a whole room does not come back in the same instant.
  setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

connect();
