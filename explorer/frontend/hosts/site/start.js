// A classic script, after `SITE`. It makes modules of the sources that came with it, and runs them.

SITE.home = new URL("..", document.currentScript.src).href;
{
  const urlOf = (name, source) =>
    URL.createObjectURL(new Blob([source, `\n//# sourceURL=${name}`], { type: "text/javascript" }));
  const imports = Object.fromEntries(
    Object.entries(SITE.modules).map(([name, source]) => [name, urlOf(name, source)]),
  );
  const add = (tag, properties) =>
    document.head.append(Object.assign(document.createElement(tag), properties));
  if (window.Plotly) {
    add("style", { textContent: SITE.styles });
    add("script", { type: "importmap", textContent: JSON.stringify({ imports }) });
    add("script", { type: "module", textContent: 'import "hosts/site/index.js";' });
  } else window.failed();
}
