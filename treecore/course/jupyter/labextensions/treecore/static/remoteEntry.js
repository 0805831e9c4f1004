// A JupyterLab and Notebook 7 extension, written out in the form that their bundler would give it.
// It adds polish to lessons, and nothing that a lesson needs.
(() => {
  const beside = (name) => new URL(name, here).href, here = document.currentScript.src;
  let shared;

  async function extension() {
    const [version] = Object.values(shared["@jupyterlab/notebook"]);
    const { INotebookTracker } = (await version.get())();
    const { dress } = await import(beside("lesson.js"));
    const plugin = {
      id: "treecore:lessons",
      autoStart: true,
      requires: [INotebookTracker],
      activate(app, notebooks) {
        document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside("lesson.css") }));
        notebooks.widgetAdded.connect((_, panel) => dress(panel));
        notebooks.forEach(dress);
      },
    };
    return () => ({ __esModule: true, default: plugin });
  }

  (window._JUPYTERLAB ??= {}).treecore = { init: (scope) => void (shared = scope), get: extension };
})();
