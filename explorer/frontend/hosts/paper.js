// A practice problem on paper: with room for the answers, or with the answers and their working.

import { html, trusted } from "../common/dom.js";
import { Plot } from "../plot/plot.js";
import { Theme } from "../plot/theme.js";
import { givenOf, withSolution } from "../practice/given.js";
import { written } from "../practice/numbers.js";

function fields({ blanks, choice }, solved) {
  if (blanks) {
    return blanks.map(({ label, value }) =>
      html("span", {}, trusted("span", label), html("b", {}, solved && written(value))),
    );
  }
  return choice.options.map(({ label }, k) =>
    html(
      "span",
      {},
      html("i", {}, solved && choice.right.includes(k) && "✓"),
      trusted("span", label),
    ),
  );
}

function stepOnPaper(step, solved) {
  const how = step.choice && (step.choice.several ? " Tick all that apply." : " Tick one.");
  return html(
    "li",
    {},
    html("p", {}, trusted("span", step.question, { class: "asked" }), !solved && how),
    html("div", { class: "boxes" }, fields(step, solved)),
    solved &&
      html(
        "div",
        { class: "worked" },
        step.working.map((line) => trusted("p", line)),
      ),
  );
}

/** Appends it to `parent`, which must be in the document for the plot to have a size. */
export function printProblem(parent, problem, figure, { solved = false, given = true } = {}) {
  const plot = new Plot("main");
  const root = html(
    "div",
    { class: solved ? "stage on-paper solved" : "stage on-paper" },
    html(
      "div",
      { class: "setting" },
      given && html("div", { class: "given" }, givenOf(problem)),
      plot.root,
    ),
    !solved && html("p", { class: "notes" }, problem.rounding),
    html(
      "ol",
      { class: "steps" },
      problem.steps.map((step) => stepOnPaper(step, solved)),
    ),
  );
  parent.append(root);
  const shown = figure && solved ? withSolution(figure, problem) : figure;
  plot.draw(shown, new Theme(root, false), `The plot of “${problem.title}”.`);
}
