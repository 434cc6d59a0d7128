// Hosts a screen in anywidget. Python puts SOURCES, each module's text by name, above this.

// anywidget takes one module, so the others are loaded from memory rather than from a server.
const urls = {};
function urlOf(name) {
  const link = (_, other) => `from "${urlOf(other)}"`;
  urls[name] ??= URL.createObjectURL(
    new Blob([SOURCES[name].replace(/from "\.\/([\w.-]+)"/g, link)], { type: "text/javascript" }),
  );
  return urls[name];
}

async function render({ model, el }) {
  const { mount } = await import(urlOf("screen.js"));
  const root = el.appendChild(document.createElement("div"));
  el.classList.add("cl-host");

  // A widget can be shown twice, and only the copy that was used should save a file.
  let used = false;
  const screen = mount(root, (message) => {
    used ||= !["timer", "visit"].includes(message.event);
    model.send(message);
  });
  const show = () => screen.show(model.get("description"));
  const download = (file) => used && screen.download(file);
  model.on("change:description", show);
  model.on("msg:custom", download);
  show();
  return () => {
    model.off("change:description", show);
    model.off("msg:custom", download);
    screen.stop();
  };
}

export default { render };
