// Starts sw.js once the page has what it needs, and says when the site is ready to use offline,
// or has been published again.

const { siteVersion } = document.querySelector("script[data-site-version]").dataset;
const workers = navigator.serviceWorker; // there is none over plain HTTP

/** Until then, fetching the rest of the site would hold up the first card. */
function pythonHasArrived() {
  return new Promise((resolve) => {
    const look = () => {
      if (document.body.dataset.python === "starting") return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { attributeFilter: ["data-python"] });
    look();
  });
}

function offerReload() {
  if (document.querySelector(".cl-site-updated")) return;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = make("div", { className: "cl-work cl-work-notice cl-site-updated" });
  notice.setAttribute("role", "status");
  notice.append(
    make("p", { textContent: "This site has been updated. Reloading keeps your work." }),
    make("button", { type: "button", textContent: "Reload", onclick: () => location.reload() }),
    make("button", { type: "button", textContent: "Later", onclick: () => notice.remove() }),
  );
  document.querySelector(".cl-site-main").prepend(notice);
}

function sayReady() {
  if (document.documentElement.dataset.offline) return;
  document.documentElement.dataset.offline = "ready";
  const line = Object.assign(document.createElement("p"), { className: "cl-site-offline" });
  line.textContent = "This site is ready to use offline on this device.";
  document.querySelector(".cl-site-main").append(line); // at the end, so that nothing moves
}

async function start() {
  const ask = () => workers.controller?.postMessage(siteVersion);
  workers.onmessage = ({ data }) => {
    if (data === "kept") sayReady();
    if (data === "outdated") offerReload();
  };
  workers.oncontrollerchange = ask;
  ask();
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve));
  }
  await pythonHasArrived();
  const registration = await workers.register(new URL("sw.js", import.meta.url));
  await registration.update();
}

// It fails offline, and where the browser allows no storage. The page works all the same.
if (workers) start().catch(() => {});
