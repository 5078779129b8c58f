// What a problem gives: its statement, its table and its figure.

import { html, trusted } from "../common/dom.js";

function dataTable([head, ...rows]) {
  const row = ([name, ...cells], tag, attributes) =>
    html(
      "tr",
      {},
      trusted(name ? "th" : "td", name, { scope: name && "row" }),
      cells.map((cell) => trusted(tag, cell, attributes)),
    );
  const body = rows.map((cells) => row(cells, "td"));
  return html("table", {}, row(head, "th", { scope: "col" }), body);
}

export function givenOf({ statement, table }) {
  return [trusted("p", statement), ...(table.length ? [dataTable(table)] : [])];
}

/** The solution lies over the figure's lines, and under its points. */
export function withSolution(figure, { solution }) {
  const isMark = (trace) => trace.mode !== "lines";
  const lines = figure.data.filter((trace) => !isMark(trace));
  return { ...figure, data: [...lines, ...solution, ...figure.data.filter(isMark)] };
}
