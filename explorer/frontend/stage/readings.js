// What stands beside the plots: the numbers and a worked answer.

import { html, refresh } from "../common/dom.js";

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
