// The home page's cards. Their pictures are the pages' own figures, without the axes.

import { button, html, refresh } from "../common/dom.js";
import { paintTraces } from "../plot/canvas.js";

const [WIDTH, HEIGHT] = [480, 210];

function scaler({ range: [low, high], type }, from, to) {
  return (value) =>
    from + (((type === "log" ? Math.log10(value) : value) - low) / (high - low)) * (to - from);
}

function sketch({ data, layout }, theme) {
  const canvas = html("canvas");
  const [width, height] = [WIDTH * theme.scale, HEIGHT * theme.scale];
  const traces = data.filter((trace) => !trace.text).map((trace) => theme.styled(trace));
  const [xToPixel, yToPixel] = [scaler(layout.xaxis, 0, width), scaler(layout.yaxis, height, 0)];
  paintTraces(canvas, traces, { width, height, xToPixel, yToPixel, box: [0, 0, width, height] });
  return canvas;
}

/** A group for each menu. */
export function paintCards(node, cards, stage) {
  const card = ({ page, title }) =>
    button(
      [html("div"), html("b", {}, title), html("span")],
      () => stage.act({ kind: "visit", page }),
      { class: "card", "data-page": page },
    );
  const pages = cards.map(({ page }) => page);
  refresh(node, pages, () => {
    const menus = [...new Set(cards.map(({ menu }) => menu))];
    const groups = menus.map((menu) => cards.filter((own) => own.menu === menu));
    node.style.setProperty("--most", Math.max(1, ...groups.map(({ length }) => length)));
    return groups.map((own, k) => html("section", {}, html("h2", {}, menus[k]), own.map(card)));
  });
  for (const { page, figure, question } of cards) {
    const { firstChild, lastChild } = node.querySelector(`[data-page="${page}"]`);
    refresh(
      firstChild,
      [Boolean(figure), stage.theme.key],
      () => figure && sketch(figure, stage.theme),
    );
    refresh(lastChild, question, () => question);
  }
}
