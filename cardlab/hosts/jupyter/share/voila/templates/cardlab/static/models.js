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
