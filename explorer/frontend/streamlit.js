// The one module that knows Streamlit. A single stage outlives reruns and changes of page.

import { html } from "./dom.js";
import { Stage } from "./stage.js";

function load(tag, attribute, name, attributes = {}) {
  return new Promise((onload, onerror) => {
    const source = { [attribute]: new URL(name, import.meta.url).href };
    document.head.append(html(tag, { ...source, ...attributes, onload, onerror }));
  });
}

await Promise.all([load("link", "href", "stage.css", { rel: "stylesheet" }), load("script", "src", "plotly.min.js")]);

let home = null;
let leaving = null;

/** While presenting, the stage stands above Streamlit's page, and a change of page cannot blink it. */
function settle(present) {
  const parent = present ? document.body : home;
  if (stage.root.parentElement !== parent) parent.append(stage.root);
  document.body.classList.toggle("presenting", present);
  if (!present) document.body.classList.remove("with-controls");
}

const stage = new Stage({ onReply: (reply) => settle(reply.frame.present) });
window.stage = stage; // for the browser's console, the tests and the benchmarks

function themeOf(element) {
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384 ? "dark" : "light";
}

export default function render({ data, parentElement, setTriggerValue }) {
  clearTimeout(leaving);
  home = parentElement;
  if (stage.frame) settle(stage.frame.present);
  stage.setTheme(themeOf(parentElement));
  stage.channel.connect((request) => setTriggerValue("request", request));
  stage.channel.receive(JSON.parse(data.reply));
  return () => {
    if (home !== parentElement) return;
    stage.channel.detached = true;
    stage.slider.drop();
    // If no stage follows, the visitor has gone to a page without one.
    leaving = setTimeout(() => settle(false), 3000);
  };
}
