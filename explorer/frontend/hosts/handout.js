// A handout's page: it unpacks what the file holds, and shows the lesson on the stage and on paper.

import { bytesOf } from "../common/browser.js";
import { button, html, trusted } from "../common/dom.js";
import { Stage } from "../stage/stage.js";
import { Replay } from "./replay.js";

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
const styles = Object.keys(parts)
  .filter((name) => name.endsWith(".css"))
  .map((name) => parts[name])
  .join("")
  .replace(/url\("(?:\.\.\/)?(.*?)"\)/g, (_, name) => `url("${parts[name]}")`);
document.head.append(html("style", {}, styles), html("script", {}, parts["plotly.min.js"]));
await Promise.all([...document.fonts].map((font) => font.load()));

const lesson = JSON.parse(parts.lesson);
const replay = new Replay(lesson, parts);
const contents = html(
  "select",
  {
    "aria-label": "Step",
    onchange: () => stage.act({ kind: "go", step: contents.selectedIndex, slide: 0 }),
  },
  lesson.steps.map(({ title }, index) => html("option", {}, `${index + 1}. ${title}`)),
);
const main = document.querySelector("main");
main.replaceChildren();
const transport = (request) => new Promise((done) => setTimeout(() => done(replay.reply(request))));
const stage = new Stage(main, transport, {
  recorded: true,
  ownsPage: true,
  extras: () => [button("Print", () => print())],
  onReply({ status: { position } }) {
    contents.selectedIndex = position.step - 1;
    const hash = `#step=${position.step}&beat=${position.slide}`;
    if (location.hash !== hash) history.replaceState(null, "", hash);
  },
});
stage.glossary.all = lesson.glossary;
window.explorer = {
  stage,
  get settled() {
    return stage.settled;
  },
}; // for the browser's console and the tests
stage.heading.tries.after(
  html("div", { class: "row contents" }, html("b", {}, lesson.title), contents),
);

function askedPosition() {
  const asked = new URLSearchParams(location.hash.slice(1));
  return { kind: "go", step: Number(asked.get("step")) - 1, slide: Number(asked.get("beat")) };
}

stage.act(askedPosition());
addEventListener("hashchange", () => stage.act(askedPosition()));

let stills = 0;

/** A copy of what a stage shows. Plotly clips by ids, which each copy needs its own of. */
function stillOf(printer, reply) {
  printer.receive(reply);
  printer.paint();
  for (const plot of [printer.main, printer.side]) if (plot.moving) plot.drawWithPlotly();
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
  const printer = new Stage(paper, null, { recorded: true, size: [1000, 605] });
  const reader = new Replay(lesson, parts);
  printer.setTheme("light");
  document.body.append(paper);
  const pages = lesson.steps.map(({ title, question, answer, slides }, step) => {
    const [first, last] = [0, slides.length - 1].map((slide) => {
      reader.act({ kind: "go", step, slide });
      return reader.reply();
    });
    return html(
      "article",
      {},
      html("p", { class: "running" }, `${lesson.title} · ${first.status.title}`),
      html("h2", {}, `${step + 1}. ${title}`),
      trusted("p", question, { class: "question" }),
      stillOf(printer, first),
      trusted("p", answer, { class: "reveal" }),
      last.key !== first.key && stillOf(printer, last),
    );
  });
  printer.dispose();
  paper.replaceChildren(...pages);
}

addEventListener("beforeprint", () => document.querySelector(".paper") ?? sheets());
