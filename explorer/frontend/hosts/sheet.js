// A practice sheet or its key, with a printed page for each problem.

import { button, html } from "../common/dom.js";
import { printProblem } from "./paper.js";
import { parts } from "./parts.js";

const { title, seed, isKey, problems } = JSON.parse(parts.sheet);
const sheet = html(
  "div",
  { class: "sheet", role: "main" },
  html(
    "header",
    {},
    html("h1", {}, title),
    button("Print", () => print()),
  ),
);
document.querySelector("main").replaceWith(sheet);
for (const [index, problem] of problems.entries()) {
  const link = html("span", {}, `/practice?problem=${problem.name}&seed=${seed}`);
  const name = html("span", { class: "name" }, "Name");
  const article = html(
    "article",
    {},
    html("p", { class: "running" }, `${title} · No. ${seed}`, isKey ? link : name),
    html("h2", {}, `Problem ${index + 1}. ${problem.title}`),
  );
  sheet.append(article);
  printProblem(article, problem, problem.figure, { solved: isKey });
}
