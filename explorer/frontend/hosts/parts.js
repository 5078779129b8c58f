// Unpacks what a single file holds, and installs its styles, its fonts and Plotly.

import { bytesOf } from "../common/browser.js";
import { html } from "../common/dom.js";

function unpacked(packed) {
  return new Response(
    new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("deflate")),
  );
}

// All is unpacked now, because a browser that is about to print waits for nothing.
export const parts = Object.fromEntries(
  await Promise.all(
    Object.entries(JSON.parse(document.getElementById("parts").textContent)).map(
      async ([name, packed]) => [
        name,
        /\.(ttf|woff2)$/.test(name)
          ? URL.createObjectURL(await unpacked(packed).blob())
          : await unpacked(packed).text(),
      ],
    ),
  ),
);
const styles = Object.keys(parts)
  .filter((name) => name.endsWith(".css"))
  .map((name) => parts[name])
  .join("")
  .replace(/url\("(?:\.\.\/)?(.*?)"\)/g, (_, name) => `url("${parts[name]}")`);
document.head.append(html("style", {}, styles), html("script", {}, parts["plotly.min.js"]));
await Promise.all([...document.fonts].map((font) => font.load()));
