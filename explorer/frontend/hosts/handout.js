// A handout's page: it shows the lesson on the stage and on paper.

import { button, html, trusted } from "../common/dom.js";
import { Stage } from "../stage/stage.js";
import { printProblem } from "./paper.js";
import { parts } from "./parts.js";
import { Replay } from "./replay.js";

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
  for (const [step, { title, question, answer, asks, slides }] of lesson.steps.entries()) {
    const [first, last] = [0, slides.length - 1].map((slide) => {
      reader.act({ kind: "go", step, slide });
      return reader.reply();
    });
    const article = html(
      "article",
      {},
      html("p", { class: "running" }, `${lesson.title} · ${first.status.title}`),
      html("h2", {}, `${step + 1}. ${title}`),
      trusted("p", question, { class: "question" }),
    );
    paper.append(article);
    const add = (reply, solved) => {
      const { practice, main } = reply.picture;
      const given = !solved || reply.key !== first.key;
      if (practice?.problem) printProblem(article, practice.problem, main, { solved, given });
      else if (given) article.append(stillOf(printer, reply));
    };
    const choices = asks?.choices.map((choice) => trusted("li", choice)) ?? [];
    if (choices.length) article.append(html("ol", { type: "A", class: "choices" }, choices));
    add(first, false);
    const { asked } = last.picture;
    const correct = choices.length
      ? "ABCDEF"[asks.correct]
      : asked && `${asked.label}: ${asked.text}`;
    article.append(
      html(
        "p",
        { class: "reveal" },
        correct && html("b", {}, `${correct}. `),
        trusted("span", answer),
      ),
    );
    add(last, true);
  }
  printer.dispose();
}

addEventListener("beforeprint", () => document.querySelector(".paper") ?? sheets());
