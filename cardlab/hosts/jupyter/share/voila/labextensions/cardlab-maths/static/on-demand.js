// Voila loads MathJax, a megabyte, on every page. Only a stock widget with a formula needs it.
// Voila calls each extension's `init` with the modules that they share, before it draws anything.
window._JUPYTERLAB["cardlab-maths"] = {
  async init(shared) {
    const FORMULA = /\$|\\[([]|\\(begin|ref|eqref)\s*\{/;
    for (const version of Object.values(shared["@jupyterlab/mathjax-extension"] ?? {})) {
      const { prototype } = (await version.get())().MathJaxTypesetter;
      const { typeset } = prototype;
      prototype.typeset = async function (node) {
        if (FORMULA.test(node.textContent)) await typeset.call(this, node);
      };
    }
  },
};
