// What stands beside the plots: the numbers, a worked answer, the formula.

import { html, refresh, trusted } from "../common/dom.js";

export function paintNumbers(node, { numbers, pinnedOn }, theme) {
  refresh(node, [numbers, pinnedOn, theme.key], () =>
    numbers.map(({ label, text, color, pinned }) =>
      html(
        "div",
        {},
        html("dt", {}, label),
        html("dd", { style: color && `color:${theme.color(color)}` }, text),
        pinned && html("dd", { class: "pinned" }, `${pinnedOn || "pinned"} ${pinned}`),
      ),
    ),
  );
}

export function paintAnswer(node, answer, theme) {
  node.hidden = !answer;
  refresh(node, [answer, theme.key], () => {
    if (!answer) return [];
    const row = (label, working, text, bar) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, label),
        html("td", { class: "working" }, working),
        html("td", {}, text),
        html("td", { class: "bar" }, bar),
      );
    const rows = answer.parts.map(({ label, working, text, share, color }) =>
      row(
        label,
        working,
        text,
        html("i", { style: `width:${100 * share}%;background:${theme.color(color)}` }),
      ),
    );
    const total = answer.total && html("tfoot", {}, row(answer.total[0], "", answer.total[1], ""));
    return [html("table", {}, html("tbody", {}, rows), total), html("p", {}, answer.verdict)];
  });
}

export function paintFormula(node, formula, theme) {
  const changed = refresh(node, [formula, theme.key, node.clientWidth], () =>
    trusted("span", formula),
  );
  if (!changed) return;
  // A line that is too long shrinks to fit; on a phone it scrolls once it would be too small.
  // Indices have a least size, so one pass may not be enough.
  for (let pass = 0, size = 1; pass < 3 && node.firstChild.offsetWidth > node.clientWidth; pass++) {
    size = Math.max(0.6, (0.99 * size * node.clientWidth) / node.firstChild.offsetWidth);
    node.firstChild.style.fontSize = `${size}em`;
  }
}
