// Free this page's kernel when the page goes.
{
  const { baseUrl, kernelId } = JSON.parse(
    document.getElementById("jupyter-config-data").textContent,
  );

  // The server refuses a request that does not echo this cookie, and standalone Voila sets none.
  const token = () => {
    const existing = document.cookie.match(/(?:^|; )_xsrf=([^;]+)/);
    if (existing) return existing[1];
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${fresh}; path=${baseUrl}; SameSite=Lax`;
    return fresh;
  };
  token();

  // Voila asks on "beforeunload", but only once it has loaded, and phones skip that event.
  addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", token());
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });

  // The Back button can bring back a page whose kernel has gone.
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });
}
