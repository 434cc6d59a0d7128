// Sees that a page's screens start, however slow the network or the device is.

// anywidget gives a widget two seconds to start, and for good ignores its kernel if it is later.
{
  const timeout = AbortSignal.timeout?.bind(AbortSignal);
  AbortSignal.timeout = (ms) => (ms === 2000 ? new AbortController().signal : timeout(ms));
}

// Each widget gets the module that draws screens from here: see hosts/jupyter/scripts.py.
{
  const PATIENCE_MS = 4000;
  const notice = Object.assign(document.createElement("p"), { className: "cl-work cl-work-notice" });
  notice.setAttribute("role", "status");
  notice.textContent = "The games and questions have not arrived yet. This page will keep trying.";

  const fetched = (address) =>
    new Promise((resolve) => {
      let timer;
      const attempt = (number) => {
        if (number) document.querySelector(".cl-site-main").prepend(notice);
        timer = setTimeout(attempt, PATIENCE_MS * Math.min(number + 1, 8), number + 1);
        const arrived = (module) => {
          clearTimeout(timer);
          notice.remove();
          resolve(module);
        };
        // A browser remembers that an address failed. An earlier attempt may still be the first.
        import(number ? `${address}&try=${number}` : address).then(arrived, () => {});
      };
      attempt(0);
    });

  let screens;
  window.cardlabScreens = (address) => {
    screens ??= fetched(address);
    return screens;
  };
}

// Jupyter's widget manager polls two seconds for a widget's model, and gives up after its last
// pause without looking again. A busy browser stretches that pause, the model arrives during it,
// and the page says "model not found" for good. So look once more.
{
  const lookAgain = (manager) => {
    const find = manager.get_model.bind(manager);
    manager.get_model = (id) =>
      find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
  };
  // Voila sets this just before the first widget asks for its model.
  let app;
  Object.defineProperty(window, "jupyterapp", {
    get: () => app,
    set: (started) => {
      app = started;
      if (app.widgetManager) lookAgain(app.widgetManager);
    },
  });
}
