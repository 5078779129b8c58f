// The widget's own module, of which each widget has a copy. It fetches the rest from the kernel,
// once for the page.

const KEY = Symbol.for("ml-explorer");
globalThis[KEY] ??= {};
const loaded = globalThis[KEY]; // by version

const urlOf = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
const unpacked = (buffer) =>
  new Response(new Blob([buffer]).stream().pipeThrough(new DecompressionStream("deflate")));

/** Plotly's bundle as a module, which leaves the page's own Plotly and its AMD loader alone. */
const plotlyModule = (bundle) =>
  `const module = { exports: {} }, define = undefined, pagesOwn = window.Plotly;\n${bundle}
  window.Plotly = pagesOwn;
  export default module.exports;`;

async function load(names, buffers) {
  const { sources, plotly, ...fonts } = Object.fromEntries(
    names.map((name, index) => [name, unpacked(buffers[index])]),
  );
  for (const [family, file] of Object.entries(fonts)) {
    const font = new FontFace(family, await file.arrayBuffer(), { weight: "200 900" });
    document.fonts.add(await font.load());
  }
  const { modules, styles } = await sources.json();
  const plotlyUrl = urlOf(plotlyModule(await plotly.text()));
  const urls = {};
  for (const [name, source] of Object.entries(modules)) {
    const linked = source.replace(/(?<=from ")[\w/-]+\.js(?=")/g, (path) => urls[path]);
    urls[name] = urlOf(`import Plotly from "${plotlyUrl}";${linked}`);
  }
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return { sheet, ...(await import(Object.values(urls).at(-1))) };
}

function host(model) {
  const version = model.get("version");
  if (loaded[version]) return loaded[version];
  return new Promise((resolve) => {
    model.on("msg:custom", ({ kind, names }, buffers) => {
      if (kind !== "assets") return;
      loaded[version] ??= load(names, buffers);
      resolve(loaded[version]);
    });
    model.send({ kind: "assets" });
  });
}

export default {
  // It does not wait: with no kernel there is never an answer, and the snapshot remains.
  render({ model, el }) {
    let removed = false;
    let view = null;
    host(model).then(({ View, sheet }) => {
      if (!removed) view = new View(model, el, sheet);
    });
    return () => {
      removed = true;
      view?.dispose();
      view = null; // the notebook keeps this function
    };
  },
};
