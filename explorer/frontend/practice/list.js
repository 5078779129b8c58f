// All the kinds of problem, by subject, with what has been solved of each.

import { button, html } from "../common/dom.js";
import { forgetProgress, progressOf } from "./progress.js";

export function tally(name) {
  const { solved, helped } = progressOf(name);
  const parts = [
    solved.length && `✓ ${solved.length} solved`,
    helped.length && `${helped.length} with the working`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** `open(name)` goes to a problem of that kind. */
export function problemList(subjects, open, onForget) {
  const names = subjects.flatMap(({ kinds }) => kinds.map(({ name }) => name));
  const solved = names.filter((name) => progressOf(name).solved.length).length;
  const forget = button("Clear my progress", (event) => {
    if (!forget.classList.replace("armed", "done")) {
      forget.classList.add("armed");
      forget.textContent = "Press again to clear it all";
    } else if (event.detail > 1) forget.classList.replace("done", "armed");
    else {
      names.forEach(forgetProgress);
      onForget();
    }
  });
  const entry = ({ name, title }) =>
    button([html("span", {}, title), html("small", {}, tally(name))], () => open(name), {
      "data-problem": name,
    });
  return [
    html(
      "div",
      { class: "subjects" },
      subjects.map(({ title, kinds }) => html("div", {}, html("h2", {}, title), kinds.map(entry))),
    ),
    html(
      "div",
      { class: "buttons" },
      html("span", {}, `You have solved ${solved} of the ${names.length} kinds.`),
      names.some((name) => progressOf(name).attempts.length) && forget,
    ),
  ];
}
