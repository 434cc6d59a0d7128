// Hosts a screen in anywidget. Python puts SOURCES, each module's text by name, above this.

// anywidget takes one module, so the others are loaded from memory rather than from a server.
const urls = {};
function urlOf(name) {
  const link = (_, how, other) => `${how}"${urlOf(other)}"`;
  urls[name] ??= URL.createObjectURL(
    new Blob([SOURCES[name].replace(/(from |import\()"\.\/([\w.-]+)"/g, link)], { type: "text/javascript" }),
  );
  return urls[name];
}

export default () => {
  const loading = Promise.all([import(urlOf("screen.js")), import(urlOf("changes.js"))]);
  const views = new Set(); // a widget can be shown twice
  let description;

  function show(latest) {
    if (!latest.root) return; // a private screen's is in no trait, since a notebook may save those
    description = latest;
    for (const view of views) view.show(description);
  }

  function initialize({ model }) {
    show(model.get("description"));
    model.on("change:description", () => show(model.get("description")));
    model.on("msg:custom", async ({ changes, whole, ...file }) => {
      const [, { withChanges }] = await loading;
      if (whole) show(whole);
      else if (!changes) [...views].find((view) => view.wasUsed())?.download(file); // one view alone saves it
      else if (changes.drawing === description?.drawing + 1) show(withChanges(description, changes));
      else model.send("all of it");
    });
  }

  async function render({ model, el }) {
    const [{ mount }] = await loading;
    el.classList.add("cl-host");
    const view = mount(el.appendChild(document.createElement("div")), (message) => {
      try {
        model.send(message);
      } catch (error) {
        console.warn(error); // a screen's timer may outlive its kernel, and the page says that has gone
      }
    });
    views.add(view);
    if (description) view.show(description);
    else model.send("all of it");
    return () => {
      views.delete(view);
      view.stop();
    };
  }

  return { initialize, render };
};
