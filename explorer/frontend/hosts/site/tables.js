// The site's Your data page: the tables that it has, and where one's own can be read.

import { html } from "../../common/dom.js";
import { pageLink } from "./menu.js";

const MAX_NAMES = 12;

function entry({ name, rows, columns, credit, pages }, open) {
  const more = columns.length > MAX_NAMES ? ` and ${columns.length - MAX_NAMES} more` : "";
  const links = pages.map(({ page, title, link }) =>
    pageLink(page, link, title, () => open(page, link)),
  );
  return html(
    "section",
    { "aria-label": name },
    html("h2", {}, name),
    html(
      "p",
      {},
      `${rows.toLocaleString("en")} rows: ${columns.slice(0, MAX_NAMES).join(", ")}${more}.`,
    ),
    credit && html("p", { class: "credit" }, credit),
    html("div", {}, links.length ? links : "No page can use this table."),
  );
}

export function tablesPage(tables, open) {
  return html(
    "div",
    { class: "tables" },
    html("h1", {}, "What does a real table look like to a model?"),
    html(
      "p",
      {},
      "This site has the tables below. Reading a file of your own needs the installed app: in a copy of ML Explorer, run ",
      html("code", {}, "python3 start.py"),
      " and open Your data there.",
    ),
    html(
      "div",
      {},
      tables.map((table) => entry(table, open)),
    ),
  );
}
