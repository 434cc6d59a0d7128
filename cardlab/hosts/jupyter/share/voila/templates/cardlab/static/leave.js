// Free this page's kernel when the page goes or lies idle, and say so once the kernel has gone.
{
  const IDLE_MS = 30 * 60_000;
  const CHECK_MS = 15_000;
  const { baseUrl, kernelId } = JSON.parse(
    document.getElementById("jupyter-config-data").textContent,
  );

  // Jupyter refuses a request that does not echo this cookie.
  const token = () => {
    const existing = document.cookie.match(/(?:^|; )_xsrf=([^;]+)/);
    if (existing) return existing[1];
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${fresh}; path=${baseUrl}; SameSite=Lax`;
    return fresh;
  };
  token();

  const leave = () => {
    const form = new FormData();
    form.append("_xsrf", token());
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  };
  // Voila asks on "beforeunload", but only once it has loaded, and phones skip that event.
  addEventListener("pagehide", leave);
  // It must not ask while only the kernel has a class's changes: the teacher may choose to stay.
  const isUnkept = () => document.querySelector("[data-unkept]");
  addEventListener("beforeunload", (event) => {
    if (gone || !isUnkept()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });

  // The Back button can bring back a page whose kernel has gone.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });

  const notice = document.querySelector(".cl-site-stopped");
  // For Safari before 15.4.
  notice.showModal ??= () => notice.setAttribute("open", "");
  notice.close ??= () => notice.removeAttribute("open");
  let [used, checked, gone] = [Date.now(), 0, false];

  const say = (reason) => {
    gone = reason !== "unreachable";
    for (const line of notice.querySelectorAll("[data-reason]")) {
      line.hidden = line.dataset.reason !== reason;
    }
    const atRisk = [...window.cardlabWork.troubles].some((trouble) => trouble !== "damaged");
    notice.toggleAttribute("data-at-risk", atRisk);
    const promise = notice.querySelector("[data-if-kept]");
    promise.hidden = !document.querySelector("[data-work-id]") || Boolean(document.querySelector("[data-private]"));
    promise.textContent = atRisk
      ? "Your work may not come back by itself, so download it first."
      : "Your work is kept, and will carry on where you left it.";
    if (!notice.open) notice.showModal();
  };

  const kernelStatus = () =>
    fetch(`${baseUrl}api/kernels/${kernelId}?no_track_activity=1`, {
      cache: "no-store",
      headers: { "X-XSRFToken": token() },
    }).then((reply) => reply.status, () => 0);

  const check = async () => {
    if (gone || document.querySelector(".cl-site-failed")) return; // which says why already
    checked = Date.now();
    if (checked - used > IDLE_MS && !isUnkept()) {
      leave();
      return say("idle");
    }
    const status = await kernelStatus();
    if (gone) return;
    if (status === 200) notice.close();
    else say(status === 404 ? "ended" : "unreachable");
  };

  setInterval(check, CHECK_MS);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    const use = (event) => {
      used = Date.now();
      const atWidget = name !== "wheel" && event.target.closest?.(".jupyter-widgets, .cl-host");
      if (atWidget && used - checked > 2000) check();
    };
    addEventListener(name, use, { capture: true, passive: true });
  }

  notice.addEventListener("cancel", (event) => event.preventDefault());
  // Reloading with no server would swap this page for the browser's own error.
  notice.querySelector("button").addEventListener("click", async () => {
    const status = await kernelStatus();
    if (status === 200 && !gone) notice.close();
    else if (status && status !== 502) location.reload();
    else notice.querySelector("[role=status]").textContent = "Still no answer. Try again soon.";
  });
}
