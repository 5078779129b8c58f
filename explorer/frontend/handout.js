// A handout's page: it unpacks what the file holds, and shows the lesson on the stage and on paper.

import { bytesOf } from "./browser.js";
import { button, html, trusted } from "./dom.js";
import { Replay } from "./replay.js";
import { Stage } from "./stage.js";

function unpacked(packed) {
  return new Response(
    new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("deflate")),
  );
}

// All is unpacked now, because a browser that is about to print waits for nothing.
const parts = Object.fromEntries(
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
const styles = (parts["stage.css"] + parts["handout.css"]).replace(
  /url\("(.*?)"\)/g,
  (_, name) => `url("${parts[name]}")`,
);
document.head.append(html("style", {}, styles), html("script", {}, parts["plotly.min.js"]));
await Promise.all([...document.fonts].map((font) => font.load()));

const lesson = JSON.parse(parts.lesson);
const replay = new Replay(lesson, parts);
const contents = html(
  "select",
  {
    "aria-label": "Step",
    onchange: () => stage.act({ kind: "go", step: contents.selectedIndex, beat: 0 }),
  },
  lesson.steps.map(({ title }, index) => html("option", {}, `${index + 1}. ${title}`)),
);
const stage = new Stage({
  offline: true,
  extras: () => [button("Print", () => print())],
  onReply({ frame: { place } }) {
    contents.selectedIndex = place.step - 1;
    const hash = `#step=${place.step}&beat=${place.beat}`;
    if (location.hash !== hash) history.replaceState(null, "", hash);
  },
});
window.stage = stage; // for the browser's console and the tests
stage.heading.tries.after(
  html("div", { class: "row contents" }, html("b", {}, lesson.title), contents),
);
document.querySelector("main").replaceChildren(stage.root);

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => stage.setTheme(dark.matches ? "dark" : "light");
dark.onchange();

function askedPlace() {
  const asked = new URLSearchParams(location.hash.slice(1));
  return { kind: "go", step: Number(asked.get("step")) - 1, beat: Number(asked.get("beat")) };
}

replay.act(askedPlace());
addEventListener("hashchange", () => stage.act(askedPlace()));
stage.channel.connect((request) => setTimeout(() => stage.channel.receive(replay.reply(request))));

let stills = 0;

/** A copy of what a stage shows. Plotly clips by ids, which each copy needs its own of. */
function stillOf(printer, reply) {
  printer.receive(reply);
  for (const plot of [printer.main, printer.side]) if (plot.moving) plot.rest();
  stills += 1;
  const still = printer.root.cloneNode(true);
  for (const node of still.querySelectorAll("[id]")) node.id += `-${stills}`;
  for (const node of still.querySelectorAll("[clip-path]")) {
    node.setAttribute(
      "clip-path",
      node.getAttribute("clip-path").replace(/#[\w-]+/, `$&-${stills}`),
    );
  }
  for (const node of still.querySelectorAll("canvas, dialog, button:not(.card), input"))
    node.remove();
  return still;
}

/** A sheet for each step: the question over its picture, then the answer over its own. */
function sheets() {
  const paper = html("div", { class: "paper" });
  const printer = new Stage({ offline: true });
  const reader = new Replay(lesson, parts);
  printer.setTheme("light");
  paper.append(printer.root);
  document.body.append(paper);
  const pages = lesson.steps.map(({ title, question, answer, beats }, step) => {
    const [first, last] = [0, beats.length - 1].map((beat) => {
      reader.act({ kind: "go", step, beat });
      return reader.reply();
    });
    return html(
      "article",
      {},
      html("p", { class: "running" }, `${lesson.title} · ${first.frame.title}`),
      html("h2", {}, `${step + 1}. ${title}`),
      trusted("p", question, { class: "question" }),
      stillOf(printer, first),
      trusted("p", answer, { class: "reveal" }),
      last.key !== first.key && stillOf(printer, last),
    );
  });
  paper.replaceChildren(...pages);
}

addEventListener("beforeprint", () => document.querySelector(".paper") ?? sheets());
